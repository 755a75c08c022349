// The companies that gain from a keyword and those that it hurts, directly or down a chain of up to three hops.
// :param {keyword: "円安", hops: 2, limit: 20, kinds: ["fact", "outlook"], since: "", until: "", sector: ""}
// The sector chooses the companies; the links that lead to them may be anyone's.
MATCH (:Ngram {text: $keyword})-[:NAMES]->(first:Event)
WITH first.name AS event0, first.name AS tip0, '|' + first.item + '|' AS items0, 1.0 AS reach0

// Go on to the strongest events one link away, keeping those found so far.
MATCH (a1:Event {name: tip0})
OPTIONAL MATCH (a1)-[s1:STATED]->(b1:Event)
WHERE 1 < $hops AND b1.role = 'topic' AND s1.kind IN $kinds AND ($since = '' OR s1.filed >= $since) AND ($until = '' OR s1.filed <= $until)
WITH event0, tip0, items0, reach0, coalesce(b1.name, '') AS name1, coalesce(b1.item, '') AS item1,
  coalesce(max(s1.reach), 0.0) AS weight1, count(DISTINCT s1.code) AS support1
UNWIND [0, 1] AS moves1
WITH event0, tip0, items0, reach0, name1, item1, weight1, support1,
  moves1 = 0 OR name1 = '' OR weight1 = 0 OR items0 CONTAINS ('|' + item1 + '|') AS stays1
WITH DISTINCT event0,
  CASE WHEN stays1 THEN '' ELSE name1 END AS event1,
  CASE WHEN stays1 THEN tip0 ELSE name1 END AS tip1,
  CASE WHEN stays1 THEN items0 ELSE items0 + item1 + '|' END AS items1,
  CASE WHEN stays1 THEN reach0 ELSE reach0 * 0.6 * weight1 * support1 / (support1 + 3) END AS reach1
ORDER BY reach1 DESC, event0, event1 LIMIT 8

// Go on to the strongest events two links away, keeping those found so far.
MATCH (a2:Event {name: tip1})
OPTIONAL MATCH (a2)-[s2:STATED]->(b2:Event)
WHERE 2 < $hops AND b2.role = 'topic' AND s2.kind IN $kinds AND ($since = '' OR s2.filed >= $since) AND ($until = '' OR s2.filed <= $until)
WITH event0, event1, tip1, items1, reach1, coalesce(b2.name, '') AS name2, coalesce(b2.item, '') AS item2,
  coalesce(max(s2.reach), 0.0) AS weight2, count(DISTINCT s2.code) AS support2
UNWIND [0, 1] AS moves2
WITH event0, event1, tip1, items1, reach1, name2, item2, weight2, support2,
  moves2 = 0 OR name2 = '' OR weight2 = 0 OR event1 = '' OR items1 CONTAINS ('|' + item2 + '|') AS stays2
WITH DISTINCT event0, event1,
  CASE WHEN stays2 THEN '' ELSE name2 END AS event2,
  CASE WHEN stays2 THEN tip1 ELSE name2 END AS tip2,
  CASE WHEN stays2 THEN items1 ELSE items1 + item2 + '|' END AS items2,
  CASE WHEN stays2 THEN reach1 ELSE reach1 * 0.6 * weight2 * support2 / (support2 + 3) END AS reach2
ORDER BY reach2 DESC, event0, event1, event2 LIMIT 16

// What each company says that those events do to it. Saying so again and again counts up to double.
MATCH (a:Event {name: tip2})
OPTIONAL MATCH (a)-[s:STATED]->(:Event)
WHERE s.stake > 0 AND s.kind IN $kinds AND ($since = '' OR s.filed >= $since) AND ($until = '' OR s.filed <= $until)
  AND ($sector = '' OR s.sector = $sector)
WITH event0, event1, event2, reach2, s.code AS firm, s.impact AS way, right(s.evidence, 11) AS key,
  max(s.stake) AS clarity, max(s.weight) AS firmness
WHERE event1 = '' OR (firmness >= 0.1 AND clarity >= 0.5)
WITH event0, event1, event2, reach2, firm, way, key, clarity
ORDER BY clarity DESC, key LIMIT 100000000
WITH event0, event1, event2, reach2, firm, way, collect(key) AS keys, max(clarity) AS stake, count(*) AS said_so
WHERE firm IS NOT NULL
UNWIND keys[..1] AS proof
WITH event0, event1, event2, firm, way, proof, reach2 * stake * (2 - 2.0 / (said_so + 1)) AS value
ORDER BY value DESC, proof DESC, event0, event1, event2 LIMIT 100000000

// A company goes on the side of its best evidence, less half of the best against it.
WITH firm, collect({event0: event0, event1: event1, event2: event2, proof: proof, way: way}) AS claims,
  max(CASE WHEN way = 'positive' THEN value ELSE 0.0 END) AS gain,
  max(CASE WHEN way = 'negative' THEN value ELSE 0.0 END) AS harm
UNWIND claims[..1] AS claim
WITH firm, claim, CASE WHEN gain > harm THEN gain - harm / 2 ELSE harm - gain / 2 END AS net
ORDER BY net DESC, firm LIMIT 100000000

// The two sides share the limit.
WITH claim.way AS side, collect({claim: claim, net: net}) AS ranked
WITH side, ranked[..$limit] AS leading
UNWIND range(1, size(leading)) AS place
WITH side, place, leading[place - 1 - size(leading)] AS idea ORDER BY place, side DESC LIMIT $limit
WITH side, place, idea, idea.claim.proof AS chosen
MATCH (c:Cause {id: chosen})
WITH side, place, idea, chosen, c.code AS stating,
  {id: c.id, text: c.text, clue: c.clue, filed: c.filed, kind: c.kind, impact: c.impact,
   confidence: c.confidence, report: c.report, page: c.page, sentence: c.sentence, marks: c.marks} AS said
MATCH (e:Effect {id: chosen})
WITH side, place, idea, stating, said, e.text AS effect_text
MATCH (company:Company {code: stating})
RETURN idea.net AS score,
  CASE WHEN idea.claim.event1 = '' THEN [idea.claim.event0]
    WHEN idea.claim.event2 = '' THEN [idea.claim.event0, idea.claim.event1]
    ELSE [idea.claim.event0, idea.claim.event1, idea.claim.event2] END AS events,
  said.text AS cause, effect_text AS effect, company.code AS code, company.name AS company,
  company.sector AS sector, said.filed AS filed, said.impact AS impact, said.kind AS kind,
  said.confidence AS confidence, said.sentence AS sentence, said.page AS page, said.report AS report,
  said.id AS id, said.clue AS clue, said.marks AS marks
ORDER BY side DESC, place
