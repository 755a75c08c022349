-- A view for each table of kb/graph/schema.py.

CREATE TEMP VIEW graph_Company AS
FROM companies;

CREATE TEMP VIEW graph_Report AS
SELECT id, kind, filed, source FROM filings;

-- `marks` places the parts in the sentence: "cause 0 2,clue 2 5,effect 6 14".
CREATE TEMP MACRO marked(part, spans, origin) AS
    [concat_ws(' ', part, span[1] - origin, span[2] - origin) FOR span IN spans];

CREATE TEMP VIEW graph_Cause AS
SELECT p.*, cause AS text, code, filed, sector, coalesce(subject, '') AS subject,
       array_to_string(
           marked('cause', cause_spans, sentence_start) || marked('clue', [clue_span], sentence_start)
               || marked('effect', effect_spans, sentence_start),
           ','
       ) AS marks
FROM pairs p JOIN statements USING (id) LEFT JOIN subjects USING (id);

CREATE TEMP VIEW graph_Effect AS
SELECT id, effect AS text FROM pairs;

CREATE TEMP VIEW graph_Event AS
FROM events;

CREATE TEMP VIEW graph_Company_FILED_Report AS
SELECT code AS start, id AS "end" FROM filings;

CREATE TEMP VIEW graph_Report_STATES_Cause AS
SELECT report AS start, id AS "end" FROM pairs;

CREATE TEMP VIEW graph_Cause_CAUSES_Effect AS
SELECT id AS start, id AS "end", * FROM pairs;

CREATE TEMP VIEW graph_mentions AS
SELECT id AS start, text AS "end", pair, term, in_cause, round(keyword_score, 2) AS keyword_score
FROM kept_mentions JOIN statements USING (pair);

CREATE TEMP VIEW graph_Cause_MENTIONS_Ngram AS
SELECT m.*, two_digits(sh / ss) AS rarity, two_digits(1 / ss) AS baseline, nullif(round(s.chance, 2), 0) AS surprise
FROM graph_mentions m
LEFT JOIN expectedness USING (pair, term) LEFT JOIN keyword_harmony USING (pair) LEFT JOIN surprise s USING (pair, term)
WHERE in_cause;

CREATE TEMP VIEW graph_Effect_MENTIONS_Ngram AS
FROM graph_mentions WHERE NOT in_cause;

CREATE TEMP VIEW graph_Ngram AS
SELECT text, coalesce(companies, 0) AS companies
FROM (SELECT text, companies FROM vocabulary WHERE in_graph) FULL JOIN (SELECT DISTINCT term AS text FROM names) USING (text);

CREATE TEMP VIEW graph_Ngram_CO_OCCURS_Ngram AS
SELECT w.text AS start, e.text AS "end", count, round(probability, 3) AS probability
FROM co_occurs JOIN vocabulary w ON w.term = cause JOIN vocabulary e ON e.term = effect;

CREATE TEMP VIEW graph_Company_KEYWORD_Ngram AS
SELECT code AS start, text AS "end", round(score, 2) AS score
FROM top_keywords JOIN vocabulary USING (term) JOIN companies c ON hash(c.code) = company
WHERE in_graph;

CREATE TEMP VIEW graph_Cause_ABOUT_Event AS
SELECT a.id AS start, name AS "end", round(coalesce(stake, 0), 1) AS stake
FROM (FROM about WHERE in_cause) a LEFT JOIN stakes s ON s.cause = a.name AND s.id = a.id;

CREATE TEMP VIEW graph_Effect_ABOUT_Event AS
SELECT id AS start, name AS "end" FROM about WHERE NOT in_cause;

CREATE TEMP VIEW graph_Ngram_NAMES_Event AS
SELECT term AS start, event AS "end" FROM names;

CREATE TEMP VIEW graph_Event_STATED_Event AS
SELECT cause AS start, effect AS "end", * FROM scored_statements;

CREATE TEMP VIEW graph_Event_LEADS_TO_Event AS
SELECT cause AS start, effect AS "end", * FROM leads_to;
