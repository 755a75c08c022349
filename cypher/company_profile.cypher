// A company's profile: the events that it says drive it, and those that it names as risks.
// :param {code: "0001", limit: 10, kinds: ["fact", "outlook", "risk"], since: "", until: "", sector: ""}
MATCH (:Company {code: $code})-[:FILED]->(:Report)-[:STATES]->(cause:Cause)-[about:ABOUT]->(event:Event)
WHERE cause.kind IN $kinds AND ($since = '' OR cause.filed >= $since) AND ($until = '' OR cause.filed <= $until)
  AND ($sector = '' OR cause.sector = $sector)
  // A remark on the economy drives nothing, and a product's fall explains no gain.
  AND (cause.kind = 'bookkeeping'
    OR (event.role = 'topic' AND (about.stake > 0 OR (cause.kind = 'risk' AND cause.impact = 'negative')))
    OR (event.role <> 'topic' AND event.subject <> ''
      AND cause.impact = CASE WHEN event.direction = 'up' THEN 'positive' ELSE 'negative' END))
// No stake is worked out for the company's own figures.
WITH CASE WHEN cause.kind = 'risk' THEN 'risk' ELSE 'driver' END AS side, event.name AS driver, cause.id AS key,
  floor(100 * cause.confidence * CASE WHEN event.role = 'figure' THEN 0.4 ELSE 0.1 + 0.9 * about.stake END) AS telling
ORDER BY telling DESC, key LIMIT 100000000
WITH side, driver, collect(key) AS keys, count(*) AS times, sum(telling) / 100 AS weight
UNWIND keys[..1] AS best_key
WITH side, driver, best_key, times, weight
ORDER BY weight DESC, driver LIMIT 100000000
WITH side, collect({name: driver, key: best_key, times: times, weight: weight}) AS drivers
UNWIND drivers[..$limit] AS shown
WITH side, shown, shown.key AS chosen
MATCH (c:Cause {id: chosen})
WITH side, shown, chosen, c.code AS stating,
  {id: c.id, text: c.text, clue: c.clue, filed: c.filed, kind: c.kind, impact: c.impact,
   confidence: c.confidence, report: c.report, page: c.page, sentence: c.sentence, marks: c.marks} AS said
MATCH (e:Effect {id: chosen})
WITH side, shown, stating, said, e.text AS effect_text
MATCH (company:Company {code: stating})
RETURN side AS role, shown.name AS name, shown.weight AS score, shown.times AS count,
  said.text AS cause, effect_text AS effect, company.code AS code, company.name AS company,
  company.sector AS sector, said.filed AS filed, said.impact AS impact, said.kind AS kind,
  said.confidence AS confidence, said.sentence AS sentence, said.page AS page, said.report AS report,
  said.id AS id, said.clue AS clue, said.marks AS marks
ORDER BY role, score DESC, name
