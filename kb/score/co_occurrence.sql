-- For one slice of the cause terms w:
--   P(e | w) = pairs with w in the cause and e in the effect / pairs with w in the cause
--   Ss       = the sum of P(e | w) over the n-grams e of a pair's effect

CREATE OR REPLACE TEMP TABLE together AS
SELECT pair, w.term AS cause, e.term AS effect
FROM (
    SELECT pair, term FROM mentions JOIN vocabulary USING (term)
    WHERE in_cause AND in_graph AND term % getvariable('slice').slices = getvariable('slice').number
) w
JOIN (SELECT pair, term FROM mentions WHERE NOT in_cause) e USING (pair);

CREATE OR REPLACE TEMP TABLE repeated AS
SELECT cause, effect, count(*) AS count FROM together GROUP BY ALL HAVING count(*) >= least(2, getvariable('fewest'));

INSERT INTO expectedness
SELECT pair, term, total / as_cause
FROM (
    SELECT pair, cause AS term, sum(coalesce(count, 1)) AS total
    FROM together LEFT JOIN repeated USING (cause, effect) GROUP BY ALL
) JOIN vocabulary USING (term);

INSERT INTO co_occurs
SELECT cause, effect, count, count / w.as_cause
FROM repeated JOIN vocabulary w ON w.term = cause JOIN vocabulary e ON e.term = effect
WHERE count >= getvariable('fewest') AND e.in_graph
QUALIFY row_number() OVER (PARTITION BY cause ORDER BY count DESC, e.text) <= 50;
