{% from "_parts.cypher" import ALL, STATEMENT_COLUMNS, filtered, statement %}
// A company's profile: the events that it says drive it, and those that it names as risks.
// :param {code: "0001", limit: 10, kinds: ["fact", "outlook", "risk"], since: "", until: "", sector: ""}
MATCH (:Company {code: $code})-[:FILED]->(:Report)-[:STATES]->(cause:Cause)-[about:ABOUT]->(event:Event)
WHERE {{ filtered("cause") }}
  // A remark on the economy drives nothing, and a product's fall explains no gain.
  AND (cause.kind = 'bookkeeping'
    OR (event.role = 'topic' AND (about.stake > 0 OR (cause.kind = 'risk' AND cause.impact = 'negative')))
    OR (event.role <> 'topic' AND event.subject <> ''
      AND cause.impact = CASE WHEN event.direction = 'up' THEN 'positive' ELSE 'negative' END))
// No stake is worked out for the company's own figures.
WITH CASE WHEN cause.kind = 'risk' THEN 'risk' ELSE 'driver' END AS side, event.name AS driver, cause.id AS key,
  floor(100 * cause.confidence * CASE WHEN event.role = 'figure' THEN 0.4 ELSE 0.1 + 0.9 * about.stake END) AS telling
ORDER BY telling DESC, key {{ ALL }}
WITH side, driver, collect(key) AS keys, count(*) AS times, sum(telling) / 100 AS weight
UNWIND keys[..1] AS best_key
WITH side, driver, best_key, times, weight
ORDER BY weight DESC, driver {{ ALL }}
WITH side, collect({name: driver, key: best_key, times: times, weight: weight}) AS drivers
UNWIND drivers[..$limit] AS shown
WITH side, shown, shown.key AS chosen
{{ statement("chosen", "side, shown") }}
RETURN side AS role, shown.name AS name, shown.weight AS score, shown.times AS count,
  {{ STATEMENT_COLUMNS }}
ORDER BY role, score DESC, name
