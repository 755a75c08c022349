-- Events, and each pair as links between them.

-- Done with: this frees their memory.
DROP TABLE together;
DROP TABLE cause_terms;
DROP TABLE company_terms;

-- An empty cause (花粉症, 新製品発売) is kept so that a chain can start from it. Nothing ever leads to one.
CREATE TEMP TABLE about AS
SELECT id, in_cause, unnest(event)
FROM (
    SELECT id, true AS in_cause, unnest(cause_events) AS event FROM pairs
    UNION ALL
    SELECT id, false, unnest(effect_events) FROM pairs
)
WHERE in_cause OR event.role <> 'empty';

CREATE TEMP TABLE events AS
SELECT name, min(item) AS item, min(direction) AS direction, min(role) AS role, min(subject) AS subject,
       count(DISTINCT company) AS companies,
       count(DISTINCT company) FILTER (in_cause) AS citing,
       count(DISTINCT company) FILTER (NOT in_cause) AS explaining
FROM about JOIN statements USING (id) GROUP BY name;

-- Nothing follows from a company's own figure: one firm's sales are not another's cause.
CREATE TEMP TABLE stated AS
SELECT a.name AS cause, b.name AS effect, s.*
FROM about a JOIN about b USING (id) JOIN statements s USING (id)
JOIN events e ON e.name = a.name
WHERE a.in_cause AND NOT b.in_cause AND e.role <> 'figure' AND a.item <> b.item AND s.kind <> 'bookkeeping'
  AND NOT (b.name = '自然災害' AND regexp_full_match(a.name, getvariable('disasters')));

CREATE TEMP VIEW common_terms AS
SELECT text FROM vocabulary
WHERE in_graph AND companies >= getvariable('fewest') AND text NOT IN (SELECT name FROM events WHERE direction <> '');
