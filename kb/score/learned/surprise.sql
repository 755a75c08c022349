CREATE OR REPLACE TEMP TABLE surprise (pair UBIGINT, term UBIGINT, chance DOUBLE);

-- All that is known of an effect alone, for the quarter of pairs that are worth the work.
CREATE OR REPLACE TEMP TABLE concrete_pairs AS
SELECT hash(id) AS pair, e.*, after_effect, confidence, cause_text, cause_events, impact, listed(cause_text) AS listed,
       array_to_string([each.name FOR each IN effect_events], ' ') AS outcomes, context
FROM concreteness_examples e JOIN concreteness USING (id) JOIN wordings USING (id)
JOIN (SELECT id, sentence[:200] AS context FROM pairs) USING (id)
WHERE chance > 0.5 AND length(cause_text) <= 200;

CREATE OR REPLACE TEMP TABLE surprise_examples AS
SELECT pair, term, text AS keyword, company, impact, keyword_score, ss
FROM kept_mentions JOIN concrete_pairs USING (pair) JOIN expectedness USING (pair, term)
WHERE in_cause;

CREATE OR REPLACE TEMP MACRO surprise_features(slices, slice) AS TABLE
WITH some_keywords AS (FROM surprise_examples WHERE term % slices = slice),
citing AS (SELECT term, count(DISTINCT company) AS companies FROM some_keywords GROUP BY term),
agreeing AS (SELECT term, impact, count(DISTINCT company) AS agreeing FROM some_keywords GROUP BY ALL),
repeating AS (SELECT term, company, count(*) AS repeats FROM some_keywords GROUP BY ALL),
placed AS (
    SELECT *, rtrim(keyword, '↑↓') AS item, place_of(item, cause_text) AS place, following(item, cause_text, place) AS rest
    FROM some_keywords JOIN concrete_pairs USING (pair, impact)
    JOIN citing USING (term) JOIN agreeing USING (term, impact) JOIN repeating USING (term, company)
)
-- Every column but the model's keys is a feature.
SELECT * EXCLUDE (cause_text, cause_events, impact, keyword_score, ss, companies, agreeing, repeats, item, place, rest),
       -- Does the keyword drive it?
       rest[:12] AS next_words, rest[:60] AS rest_of_cause,
       contains(cause_text, item) AS literal, lies_behind(rest) AS lies_behind,
       ln(1 + place) AS lead, ln(1 + length(rest)) AS tail, ln(length(cause_text)) AS cause_length, ln(1 + len(cause_events)) AS causes,
       len([e FOR e IN cause_events IF e.name = keyword OR (contains(e.item, keyword) AND e.direction <> 'down')]) > 0 AS is_cause,
       len([e FOR e IN cause_events IF contains(e.item, keyword) AND e.direction = 'down']) > 0 AS falls,
       ln(repeats) AS repeats, sqrt(keyword_score) AS keyword_score,
       -- Is it the usual story?
       ln(companies) AS companies, agreeing / companies AS agreeing, ln(ss + 0.01) AS expectedness,
       contains(effect_text, item) AS restates
FROM placed ORDER BY term, pair;
