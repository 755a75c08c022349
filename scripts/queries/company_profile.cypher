{% from "_parts.cypher" import ALL, STATEMENT_COLUMNS, filtered, statement %}
// A company's profile: the events that it says drive it, and those that it names as risks.
// :param {code: "0001", limit: 10, kinds: ["fact", "outlook", "risk"], since: "", until: "", sector: ""}
MATCH (:Company {code: $code})-[:FILED]->(:Report)-[:STATES]->(cause:Cause)-[:ABOUT]->(event:Event)
WHERE {{ filtered("cause") }}
  AND (event.role = 'topic' OR event.subject <> '' OR cause.kind = 'bookkeeping')
// A statement says most about the company when it names an outcome that is good or bad for it.
WITH CASE WHEN cause.kind = 'risk' THEN 'risk' ELSE 'driver' END AS side, event.name AS driver, cause.id AS key,
  cause.confidence * CASE WHEN cause.impact = 'neutral' THEN 0.3 ELSE 1.0 END
    * CASE WHEN event.role = 'topic' THEN 1.0 ELSE 0.6 END AS telling
ORDER BY telling DESC, key {{ ALL }}
WITH side, driver, collect(key) AS keys, count(*) AS times, max(telling) AS best
UNWIND keys[..1] AS best_key
WITH side, driver, best_key, times, floor(100 * best * times + 0.5) / 100 AS weight
ORDER BY weight DESC, driver {{ ALL }}
WITH side, collect({name: driver, key: best_key, times: times, weight: weight}) AS drivers
UNWIND drivers[..$limit] AS shown
WITH side, shown, shown.key AS chosen
{{ statement("chosen", "side, shown") }}
RETURN side AS role, shown.name AS name, shown.weight AS score, shown.times AS count,
  {{ STATEMENT_COLUMNS }}
ORDER BY role, score DESC, name
