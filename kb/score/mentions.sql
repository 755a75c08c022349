-- The terms of each cause and effect. Terms and pairs are joined by their 64-bit hashes, for speed.

-- A cause also mentions the names of its events, so that 半導体不足 finds 半導体の供給不足; and those of any pair
-- that lies within it, so that it finds 半導体の供給不足による減産 too.
CREATE TEMP TABLE event_names AS
SELECT DISTINCT whole.id, report,
       unnest([e.name FOR e IN part.cause_events IF e.role = 'topic' AND NOT list_contains(whole.cause_ngrams, e.name)]) AS text
FROM pairs whole JOIN pairs part USING (report, section, sentence_start)
WHERE part.id = whole.id
   OR (part.cause_spans[1][1] >= whole.cause_spans[1][1] AND part.effect_spans[-1][2] <= whole.cause_spans[-1][2]
       AND part.cause_spans[-1][2] <= whole.cause_spans[-1][2]);

CREATE TEMP VIEW mentioned AS
SELECT id, report, true AS in_cause, true AS is_ngram, unnest(cause_ngrams) AS text FROM pairs
UNION ALL
SELECT id, report, false, true, unnest(effect_ngrams) FROM pairs
UNION ALL
SELECT id, report, true, false, text FROM event_names;

CREATE TEMP TABLE mentions AS
SELECT m.*, coalesce(k.score, 0) AS keyword_score
FROM (SELECT hash(id) AS pair, company, in_cause, is_ngram, hash(text) AS term FROM mentioned JOIN filers USING (report)) m
LEFT JOIN keywords k USING (company, term);

CREATE TEMP TABLE vocabulary AS
SELECT term, text, coalesce(companies, 0) AS companies, coalesce(as_cause, 0) AS as_cause,
       coalesce(as_effect, 0) AS as_effect,
       NOT regexp_full_match(text, getvariable('boilerplate')) AS in_graph
FROM (
    SELECT hash(text) AS term, text FROM mentioned
    UNION
    SELECT hash(term), term FROM terms WHERE hash(term) IN (SELECT term FROM top_keywords)
)
LEFT JOIN (
    SELECT term, count(DISTINCT company) FILTER (in_cause) AS companies,
           count(*) FILTER (in_cause) AS as_cause, count(*) FILTER (NOT in_cause) AS as_effect
    FROM mentions GROUP BY term
) USING (term);

-- Sh = 2xy / (x + y), where x is the number of the cause's company keywords times the sum of their scores.
CREATE TEMP TABLE keyword_harmony AS
SELECT pair, 2 * x * y / (x + y) AS sh
FROM (
    SELECT pair,
           count(*) FILTER (in_cause) * exact_sum(if(in_cause, keyword_score, 0)) AS x,
           count(*) FILTER (NOT in_cause) * exact_sum(if(in_cause, 0, keyword_score)) AS y
    FROM mentions WHERE is_ngram AND keyword_score > 0 GROUP BY pair
)
WHERE x + y > 0;

-- Laid out for co_occurrence.sql, so that a slice reads its own cause terms and one row a pair.
CREATE TEMP TABLE cause_terms AS
SELECT term % getvariable('slices') AS slice, pair, term, as_cause FROM mentions JOIN vocabulary USING (term)
WHERE in_cause AND in_graph ORDER BY slice;

CREATE TEMP TABLE effect_terms AS SELECT hash(id) AS pair, [hash(each) FOR each IN effect_ngrams] AS terms FROM pairs;

CREATE TEMP TABLE co_occurs (cause UBIGINT, effect UBIGINT, count BIGINT, probability DOUBLE);
CREATE TEMP TABLE expectedness (pair UBIGINT, term UBIGINT, ss DOUBLE);
