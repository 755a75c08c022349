-- The mentions that get an edge. They are most of the graph, and so most of the time it takes to publish.

-- Words that a third of all companies use (資産, 顧客, 管理), unless they spell an event (円安, 増収) or a place.
CREATE TEMP TABLE everyday_terms AS
SELECT term FROM vocabulary JOIN term_weights USING (term)
WHERE getvariable('fewest') > 1 AND 3 * df > getvariable('companies')
  AND NOT regexp_full_match(text, getvariable('places'))
  AND text NOT IN (SELECT s.term FROM spellings s JOIN events ON name = event WHERE role <> 'empty')
  AND text NOT IN (SELECT item FROM events WHERE role <> 'empty' AND 20 * companies > getvariable('companies'));

-- An everyday word counts only where it is part of what happened, and not where it is said in passing.
CREATE TEMP TABLE kept_mentions AS
SELECT m.*, v.text
FROM mentions m JOIN vocabulary v USING (term) JOIN statements s USING (pair)
LEFT JOIN (
    SELECT hash(id) AS pair, in_cause, string_agg(item, ' ') AS items FROM about GROUP BY ALL
) USING (pair, in_cause)
WHERE in_graph AND (in_cause OR s.kind <> 'bookkeeping')
  AND (term NOT IN (FROM everyday_terms) OR (s.kind <> 'bookkeeping' AND contains(items, v.text)));

-- Done with: this frees its memory.
DROP TABLE mentions;
