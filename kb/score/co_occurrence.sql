-- For one slice of the cause terms w:
--   P(e | w) = pairs with w in the cause and e in the effect / pairs with w in the cause
--   Ss       = the sum of P(e | w) over the n-grams e of a pair's effect

CREATE OR REPLACE TEMP TABLE together AS
SELECT pair, term AS cause, as_cause, unnest(terms) AS effect
FROM cause_terms JOIN effect_terms USING (pair) WHERE slice = getvariable('slice');

CREATE OR REPLACE TEMP TABLE repeated AS
SELECT cause, effect, as_cause, count(*) AS count FROM together
GROUP BY ALL HAVING count(*) >= least(2, getvariable('fewest'));

INSERT INTO expectedness
SELECT pair, cause, sum(coalesce(count, 1)) / t.as_cause
FROM together t LEFT JOIN repeated USING (cause, effect) GROUP BY pair, cause, t.as_cause;

INSERT INTO co_occurs
SELECT cause, effect, count, count / r.as_cause
FROM repeated r JOIN vocabulary e ON e.term = effect
WHERE count >= getvariable('fewest') AND e.in_graph
QUALIFY row_number() OVER (PARTITION BY cause ORDER BY count DESC, e.text) <= 50;
