-- The default ranking of rare knowledge. For a keyword and a pair whose cause mentions it:
--   surprise = clarity · drive · concreteness / obviousness

CREATE TEMP TABLE candidates AS
SELECT pair, term, text AS keyword, company, subject
FROM kept_mentions JOIN (SELECT hash(id) AS pair, subject FROM subjects) USING (pair)
WHERE in_cause;

-- Subjects are compared by their kanji and their runs of three characters: 冬物, 秋冬商品 and 冬タイヤ meet.
CREATE TEMP TABLE pieces AS
SELECT subject, unnest(list_distinct(
           regexp_extract_all(subject, '\p{Han}') || [subject[i : i + 2] FOR i IN range(1, greatest(2, length(subject) - 1))]
       )) AS piece
FROM (SELECT DISTINCT subject FROM subjects);

CREATE TEMP TABLE keyword_subjects AS SELECT DISTINCT term, company, subject FROM candidates;

-- An effect is obvious when other companies, too, tie such things to the keyword, and to little else.
CREATE TEMP TABLE crowds AS
WITH tied AS (
    SELECT term, piece, count(DISTINCT company) AS companies
    FROM keyword_subjects JOIN pieces USING (subject) GROUP BY ALL HAVING companies > 1
),
used AS (
    SELECT piece, count(DISTINCT company) AS companies
    FROM (SELECT DISTINCT company, subject FROM keyword_subjects) JOIN pieces USING (subject) GROUP BY piece
)
SELECT term, subject, any_value(same) AS same, coalesce(max((t.companies - 1) * t.companies / u.companies), 0) AS alike
FROM (SELECT term, subject, count(*) AS same FROM keyword_subjects GROUP BY ALL)
JOIN pieces USING (subject) JOIN used u USING (piece) LEFT JOIN tied t USING (term, piece)
GROUP BY term, subject;

-- Or when its subject holds a term that often follows the keyword, whatever part it plays there.
CREATE TEMP TABLE habits AS
SELECT s.term, subject, max(greatest(count - 2, 0) * count / e.as_effect) AS usual
FROM (SELECT DISTINCT term, subject FROM keyword_subjects) s
JOIN (
    SELECT DISTINCT subject, hash(unnest([ngram FOR ngram IN effect_ngrams IF contains(subject, ngram)])) AS effect
    FROM subjects JOIN pairs USING (id)
) USING (subject)
JOIN (SELECT cause AS term, effect, count FROM co_occurs) USING (term, effect)
JOIN vocabulary e ON e.term = effect
GROUP BY ALL;

-- An effect that goes against the keyword's usual one is less expected: a hot summer that hurts, a mild winter that helps.
CREATE TEMP TABLE leanings AS
SELECT term, impact, (count(*) + 1) / (sum(count(*)) OVER (PARTITION BY term) + 2) AS share
FROM (SELECT DISTINCT term, c.company, impact FROM candidates c JOIN statements USING (pair) WHERE kind <> 'risk' AND impact <> 'neutral')
GROUP BY term, impact;

CREATE TEMP TABLE surprise AS
SELECT pair, c.term,
       clarity * if(s.impact = 'neutral', 0.4, 1 - 0.6 * coalesce(share, 0.5)) * concreteness
       -- Drive: the keyword is a cause, with few rivals. An effect at one remove (猛暑による品薄) is harder to guess.
       * CASE WHEN len([e FOR e IN cause_events IF e.name = keyword OR (contains(e.item, keyword) AND e.direction <> 'down')]) > 0 THEN 0.7
              WHEN regexp_matches(split_part(cause, keyword, 2), '^[^、]{0,8}(によ[るり]|に伴|を背景|に起因|を受け)') THEN 1
              WHEN len([e FOR e IN cause_events IF contains(e.item, keyword)]) > 0 THEN 0.4
              ELSE 0.25 END
       / sqrt(greatest(causes, 1)) / (1 + length(cause) / 120)
       -- Obviousness: the crowd, and a subject that shares the keyword's own kanji (暖冬, 暖房).
       / sqrt(sqrt(same) * (1 + greatest(alike, coalesce(usual, 0))))
       / if(contains(c.subject, keyword) OR list_has_any(regexp_extract_all(keyword, '\p{Han}'), split(c.subject, '')), 2, 1)
       AS score
FROM candidates c
JOIN crowds USING (term, subject) LEFT JOIN habits USING (term, subject)
JOIN statements s USING (pair) JOIN subjects USING (id) JOIN pairs USING (id)
LEFT JOIN leanings l ON l.term = c.term AND l.impact = s.impact;
