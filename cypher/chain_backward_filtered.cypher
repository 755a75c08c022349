// Causal chains that end in a keyword, of one to five hops, within filters.
// :param {keyword: "値上げ", hops: 3, to: "", rare: false, limit: 10, beam: 40, branch: 4, kinds: ["fact", "outlook"], since: "", until: "", sector: ""}
// One row a link. A chain's score is sqrt(hops) / sum(1 / each link's value), so its weakest link rules it.
// Each hop takes the `branch` best steps from each chain and keeps the `beam` best chains; one that
// cannot go on is carried along. Tiers come before scores: 0 has reached `to`, and 2 is a poor second.
// A link of weight under 0.1 is shown alone, but never joined to another.
// Links are counted afresh from their statements, which is slower than reading LEADS_TO.
OPTIONAL MATCH (:Ngram {text: $to})-[:NAMES]->(goal:Event)
WITH collect(coalesce(goal.name, '')) AS goals
MATCH (:Ngram {text: $keyword})-[:NAMES]->(first:Event)
WITH goals, collect({tip: first.name, path: first.name, events: [first.name], items: '|' + first.item + '|',
  supports: [0], proofs: [''], cost: 0.0, score: 0.0, tier: 1}) AS beam

// Hop 1
UNWIND beam AS chain1
WITH goals, chain1, chain1.tip AS tip1
MATCH (a1:Event {name: tip1})
OPTIONAL MATCH (a1)<-[l1:STATED]-(b1:Event)
WHERE 1 <= $hops AND b1.role = 'topic' AND l1.kind IN $kinds AND ($since = '' OR l1.filed >= $since) AND ($until = '' OR l1.filed <= $until)
  AND ($sector = '' OR l1.sector = $sector)
WITH chain1.path AS so_far1, b1.name AS name1, b1.item AS item1, b1.role AS role1,
  collect(goals) AS all_goals1, collect(chain1) AS copies1, max(l1.evidence) AS proof1,
  max(l1.weight) AS weight1, max(l1.surprise) AS surprise1, count(DISTINCT l1.code) AS support1
WITH all_goals1[-1] AS goals, copies1[-1] AS chain1, name1, item1, role1, proof1, weight1, surprise1, support1
WITH goals, chain1, name1, item1, role1, proof1, support1,
  CASE WHEN name1 IS NULL THEN 3
    WHEN chain1.tier <> 1 OR chain1.items CONTAINS ('|' + item1 + '|') THEN 3
    WHEN name1 IN goals THEN 0
    WHEN (role1 <> 'topic' OR weight1 < 0.1) AND $hops > 1 THEN 2 ELSE 1 END AS tier1,
  CASE WHEN $rare THEN surprise1 ELSE support1 * weight1 END AS value1
ORDER BY tier1, value1 * CASE WHEN role1 = 'topic' OR 1 = $hops THEN 1.0 ELSE 0.25 END DESC, name1 LIMIT 100000000
WITH goals, chain1, min(tier1) AS best1, collect({name: name1, item: item1, proof: proof1,
  support: support1, value: value1, tier: tier1}) AS steps1
UNWIND steps1[..CASE WHEN best1 = 3 THEN 1 ELSE $beam END] AS step1
WITH goals, chain1, best1, step1,
  CASE WHEN best1 = 3 THEN chain1.tier ELSE step1.tier END AS next_tier1,
  CASE WHEN best1 = 3 THEN chain1.score ELSE 1.0 / (chain1.cost + 1.0 / step1.value) END AS score1,
  CASE WHEN best1 = 3 THEN chain1.path ELSE chain1.path + '|' + step1.name END AS path1
ORDER BY next_tier1, score1 DESC, path1 LIMIT $beam
WHERE best1 < 3 AND next_tier1 < 3
WITH goals, collect({path: path1, score: score1, tier: next_tier1,
  tip: CASE WHEN best1 = 3 THEN chain1.tip ELSE step1.name END,
  events: CASE WHEN best1 = 3 THEN chain1.events ELSE chain1.events + [step1.name] END,
  items: chain1.items + coalesce(step1.item, '') + '|', cost: chain1.cost + 1.0 / coalesce(step1.value, 1.0),
  supports: chain1.supports + [coalesce(step1.support, 0)], proofs: chain1.proofs + [coalesce(step1.proof, '')]}) AS beam

// Hop 2
UNWIND beam AS chain2
WITH goals, chain2, chain2.tip AS tip2
MATCH (a2:Event {name: tip2})
OPTIONAL MATCH (a2)<-[l2:STATED]-(b2:Event)
WHERE 2 <= $hops AND b2.role = 'topic' AND l2.kind IN $kinds AND ($since = '' OR l2.filed >= $since) AND ($until = '' OR l2.filed <= $until)
  AND ($sector = '' OR l2.sector = $sector)
WITH chain2.path AS so_far2, b2.name AS name2, b2.item AS item2, b2.role AS role2,
  collect(goals) AS all_goals2, collect(chain2) AS copies2, max(l2.evidence) AS proof2,
  max(l2.weight) AS weight2, max(l2.surprise) AS surprise2, count(DISTINCT l2.code) AS support2
WITH all_goals2[-1] AS goals, copies2[-1] AS chain2, name2, item2, role2, proof2, weight2, surprise2, support2
WITH goals, chain2, name2, item2, role2, proof2, support2,
  CASE WHEN name2 IS NULL THEN 3
    WHEN chain2.tier <> 1 OR chain2.items CONTAINS ('|' + item2 + '|') OR weight2 < 0.1 THEN 3
    WHEN name2 IN goals THEN 0
    WHEN role2 <> 'topic' AND $to <> '' THEN 2 ELSE 1 END AS tier2,
  CASE WHEN $rare THEN surprise2 ELSE support2 * weight2 END AS value2
ORDER BY tier2, value2 * CASE WHEN role2 = 'topic' OR 2 = $hops THEN 1.0 ELSE 0.25 END DESC, name2 LIMIT 100000000
WITH goals, chain2, min(tier2) AS best2, collect({name: name2, item: item2, proof: proof2,
  support: support2, value: value2, tier: tier2}) AS steps2
UNWIND steps2[..CASE WHEN best2 = 3 THEN 1 ELSE $branch END] AS step2
WITH goals, chain2, best2, step2,
  CASE WHEN best2 = 3 THEN chain2.tier ELSE step2.tier END AS next_tier2,
  CASE WHEN best2 = 3 THEN chain2.score ELSE 1.41 / (chain2.cost + 1.0 / step2.value) END AS score2,
  CASE WHEN best2 = 3 THEN chain2.path ELSE chain2.path + '|' + step2.name END AS path2
ORDER BY next_tier2, score2 DESC, path2 LIMIT $beam
WHERE next_tier2 < 3
WITH goals, collect({path: path2, score: score2, tier: next_tier2,
  tip: CASE WHEN best2 = 3 THEN chain2.tip ELSE step2.name END,
  events: CASE WHEN best2 = 3 THEN chain2.events ELSE chain2.events + [step2.name] END,
  items: chain2.items + coalesce(step2.item, '') + '|', cost: chain2.cost + 1.0 / coalesce(step2.value, 1.0),
  supports: chain2.supports + [coalesce(step2.support, 0)], proofs: chain2.proofs + [coalesce(step2.proof, '')]}) AS beam

// Hop 3
UNWIND beam AS chain3
WITH goals, chain3, chain3.tip AS tip3
MATCH (a3:Event {name: tip3})
OPTIONAL MATCH (a3)<-[l3:STATED]-(b3:Event)
WHERE 3 <= $hops AND b3.role = 'topic' AND l3.kind IN $kinds AND ($since = '' OR l3.filed >= $since) AND ($until = '' OR l3.filed <= $until)
  AND ($sector = '' OR l3.sector = $sector)
WITH chain3.path AS so_far3, b3.name AS name3, b3.item AS item3, b3.role AS role3,
  collect(goals) AS all_goals3, collect(chain3) AS copies3, max(l3.evidence) AS proof3,
  max(l3.weight) AS weight3, max(l3.surprise) AS surprise3, count(DISTINCT l3.code) AS support3
WITH all_goals3[-1] AS goals, copies3[-1] AS chain3, name3, item3, role3, proof3, weight3, surprise3, support3
WITH goals, chain3, name3, item3, role3, proof3, support3,
  CASE WHEN name3 IS NULL THEN 3
    WHEN chain3.tier <> 1 OR chain3.items CONTAINS ('|' + item3 + '|') OR weight3 < 0.1 THEN 3
    WHEN name3 IN goals THEN 0
    WHEN role3 <> 'topic' AND $to <> '' THEN 2 ELSE 1 END AS tier3,
  CASE WHEN $rare THEN surprise3 ELSE support3 * weight3 END AS value3
ORDER BY tier3, value3 * CASE WHEN role3 = 'topic' OR 3 = $hops THEN 1.0 ELSE 0.25 END DESC, name3 LIMIT 100000000
WITH goals, chain3, min(tier3) AS best3, collect({name: name3, item: item3, proof: proof3,
  support: support3, value: value3, tier: tier3}) AS steps3
UNWIND steps3[..CASE WHEN best3 = 3 THEN 1 ELSE $branch END] AS step3
WITH goals, chain3, best3, step3,
  CASE WHEN best3 = 3 THEN chain3.tier ELSE step3.tier END AS next_tier3,
  CASE WHEN best3 = 3 THEN chain3.score ELSE 1.73 / (chain3.cost + 1.0 / step3.value) END AS score3,
  CASE WHEN best3 = 3 THEN chain3.path ELSE chain3.path + '|' + step3.name END AS path3
ORDER BY next_tier3, score3 DESC, path3 LIMIT $beam
WHERE next_tier3 < 3
WITH goals, collect({path: path3, score: score3, tier: next_tier3,
  tip: CASE WHEN best3 = 3 THEN chain3.tip ELSE step3.name END,
  events: CASE WHEN best3 = 3 THEN chain3.events ELSE chain3.events + [step3.name] END,
  items: chain3.items + coalesce(step3.item, '') + '|', cost: chain3.cost + 1.0 / coalesce(step3.value, 1.0),
  supports: chain3.supports + [coalesce(step3.support, 0)], proofs: chain3.proofs + [coalesce(step3.proof, '')]}) AS beam

// Hop 4
UNWIND beam AS chain4
WITH goals, chain4, chain4.tip AS tip4
MATCH (a4:Event {name: tip4})
OPTIONAL MATCH (a4)<-[l4:STATED]-(b4:Event)
WHERE 4 <= $hops AND b4.role = 'topic' AND l4.kind IN $kinds AND ($since = '' OR l4.filed >= $since) AND ($until = '' OR l4.filed <= $until)
  AND ($sector = '' OR l4.sector = $sector)
WITH chain4.path AS so_far4, b4.name AS name4, b4.item AS item4, b4.role AS role4,
  collect(goals) AS all_goals4, collect(chain4) AS copies4, max(l4.evidence) AS proof4,
  max(l4.weight) AS weight4, max(l4.surprise) AS surprise4, count(DISTINCT l4.code) AS support4
WITH all_goals4[-1] AS goals, copies4[-1] AS chain4, name4, item4, role4, proof4, weight4, surprise4, support4
WITH goals, chain4, name4, item4, role4, proof4, support4,
  CASE WHEN name4 IS NULL THEN 3
    WHEN chain4.tier <> 1 OR chain4.items CONTAINS ('|' + item4 + '|') OR weight4 < 0.1 THEN 3
    WHEN name4 IN goals THEN 0
    WHEN role4 <> 'topic' AND $to <> '' THEN 2 ELSE 1 END AS tier4,
  CASE WHEN $rare THEN surprise4 ELSE support4 * weight4 END AS value4
ORDER BY tier4, value4 * CASE WHEN role4 = 'topic' OR 4 = $hops THEN 1.0 ELSE 0.25 END DESC, name4 LIMIT 100000000
WITH goals, chain4, min(tier4) AS best4, collect({name: name4, item: item4, proof: proof4,
  support: support4, value: value4, tier: tier4}) AS steps4
UNWIND steps4[..CASE WHEN best4 = 3 THEN 1 ELSE $branch END] AS step4
WITH goals, chain4, best4, step4,
  CASE WHEN best4 = 3 THEN chain4.tier ELSE step4.tier END AS next_tier4,
  CASE WHEN best4 = 3 THEN chain4.score ELSE 2.0 / (chain4.cost + 1.0 / step4.value) END AS score4,
  CASE WHEN best4 = 3 THEN chain4.path ELSE chain4.path + '|' + step4.name END AS path4
ORDER BY next_tier4, score4 DESC, path4 LIMIT $beam
WHERE next_tier4 < 3
WITH goals, collect({path: path4, score: score4, tier: next_tier4,
  tip: CASE WHEN best4 = 3 THEN chain4.tip ELSE step4.name END,
  events: CASE WHEN best4 = 3 THEN chain4.events ELSE chain4.events + [step4.name] END,
  items: chain4.items + coalesce(step4.item, '') + '|', cost: chain4.cost + 1.0 / coalesce(step4.value, 1.0),
  supports: chain4.supports + [coalesce(step4.support, 0)], proofs: chain4.proofs + [coalesce(step4.proof, '')]}) AS beam

// Hop 5
UNWIND beam AS chain5
WITH goals, chain5, chain5.tip AS tip5
MATCH (a5:Event {name: tip5})
OPTIONAL MATCH (a5)<-[l5:STATED]-(b5:Event)
WHERE 5 <= $hops AND b5.role = 'topic' AND l5.kind IN $kinds AND ($since = '' OR l5.filed >= $since) AND ($until = '' OR l5.filed <= $until)
  AND ($sector = '' OR l5.sector = $sector)
WITH chain5.path AS so_far5, b5.name AS name5, b5.item AS item5, b5.role AS role5,
  collect(goals) AS all_goals5, collect(chain5) AS copies5, max(l5.evidence) AS proof5,
  max(l5.weight) AS weight5, max(l5.surprise) AS surprise5, count(DISTINCT l5.code) AS support5
WITH all_goals5[-1] AS goals, copies5[-1] AS chain5, name5, item5, role5, proof5, weight5, surprise5, support5
WITH goals, chain5, name5, item5, role5, proof5, support5,
  CASE WHEN name5 IS NULL THEN 3
    WHEN chain5.tier <> 1 OR chain5.items CONTAINS ('|' + item5 + '|') OR weight5 < 0.1 THEN 3
    WHEN name5 IN goals THEN 0
    WHEN role5 <> 'topic' AND $to <> '' THEN 2 ELSE 1 END AS tier5,
  CASE WHEN $rare THEN surprise5 ELSE support5 * weight5 END AS value5
ORDER BY tier5, value5 * CASE WHEN role5 = 'topic' OR 5 = $hops THEN 1.0 ELSE 0.25 END DESC, name5 LIMIT 100000000
WITH goals, chain5, min(tier5) AS best5, collect({name: name5, item: item5, proof: proof5,
  support: support5, value: value5, tier: tier5}) AS steps5
UNWIND steps5[..CASE WHEN best5 = 3 THEN 1 ELSE $branch END] AS step5
WITH goals, chain5, best5, step5,
  CASE WHEN best5 = 3 THEN chain5.tier ELSE step5.tier END AS next_tier5,
  CASE WHEN best5 = 3 THEN chain5.score ELSE 2.24 / (chain5.cost + 1.0 / step5.value) END AS score5,
  CASE WHEN best5 = 3 THEN chain5.path ELSE chain5.path + '|' + step5.name END AS path5
ORDER BY next_tier5, score5 DESC, path5 LIMIT $beam
WHERE next_tier5 < 3
WITH goals, collect({path: path5, score: score5, tier: next_tier5,
  tip: CASE WHEN best5 = 3 THEN chain5.tip ELSE step5.name END,
  events: CASE WHEN best5 = 3 THEN chain5.events ELSE chain5.events + [step5.name] END,
  items: chain5.items + coalesce(step5.item, '') + '|', cost: chain5.cost + 1.0 / coalesce(step5.value, 1.0),
  supports: chain5.supports + [coalesce(step5.support, 0)], proofs: chain5.proofs + [coalesce(step5.proof, '')]}) AS beam

// Variety: the second chain to share a beginning or an end counts half, the third a third, and so on.
UNWIND beam AS found0
WITH found0, found0.score AS merit0,
  CASE WHEN $to = '' AND size(found0.events) = 2 THEN 2 ELSE found0.tier END AS tier
WHERE $to = '' OR tier = 0
WITH found0, merit0, tier ORDER BY merit0 DESC, found0.path LIMIT 100000000
WITH tier, found0.events[..2] AS shared1, collect({chain: found0, merit: merit0}) AS alike1
UNWIND range(1, size(alike1)) AS place1
WITH tier, place1, alike1[place1 - 1 - size(alike1)] AS entry1
WITH tier, entry1.chain AS found1, entry1.merit / CASE WHEN tier = 1 THEN place1 ELSE 1 END AS merit1
WITH found1, merit1, tier ORDER BY merit1 DESC, found1.path LIMIT 100000000
WITH tier, found1.events[..size(found1.events) - 1] AS shared2, collect({chain: found1, merit: merit1}) AS alike2
UNWIND range(1, size(alike2)) AS place2
WITH tier, place2, alike2[place2 - 1 - size(alike2)] AS entry2
WITH tier, entry2.chain AS found2, entry2.merit / CASE WHEN tier = 1 THEN place2 ELSE 1 END AS merit2
WITH found2, merit2, tier ORDER BY merit2 DESC, found2.path LIMIT 100000000
WITH tier, found2.tip AS shared3, collect({chain: found2, merit: merit2}) AS alike3
UNWIND range(1, size(alike3)) AS place3
WITH tier, place3, alike3[place3 - 1 - size(alike3)] AS entry3
WITH tier, entry3.chain AS found3, entry3.merit / CASE WHEN tier = 1 THEN place3 ELSE 1 END AS merit3

// The best chains, each link with its clearest statement.
WITH found3.path AS path, found3.events AS names, found3.supports AS supports, found3.proofs AS proofs, tier, merit3
ORDER BY tier, merit3 DESC, path LIMIT $limit
UNWIND range(2, size(names)) AS at
WITH path, tier, merit3, size(names) - at + 1 AS step_number,
  names[at - 1 - size(names)] AS earlier, names[at - 1 - 1 - size(names)] AS later,
  supports[at - 1 - size(supports)] AS support, right(proofs[at - 1 - size(proofs)], 11) AS chosen
MATCH (c:Cause {id: chosen})
WITH path, tier, merit3, step_number, earlier, later, support, chosen, c.code AS stating,
  {id: c.id, text: c.text, clue: c.clue, filed: c.filed, kind: c.kind, impact: c.impact,
   confidence: c.confidence, report: c.report, page: c.page, sentence: c.sentence, marks: c.marks} AS said
MATCH (e:Effect {id: chosen})
WITH path, tier, merit3, step_number, earlier, later, support, stating, said, e.text AS effect_text
MATCH (company:Company {code: stating})
RETURN path AS chain, merit3 AS score, step_number AS step, earlier AS from_event, later AS to_event,
  support AS companies, said.text AS cause, effect_text AS effect, company.code AS code, company.name AS company,
  company.sector AS sector, said.filed AS filed, said.impact AS impact, said.kind AS kind,
  said.confidence AS confidence, said.sentence AS sentence, said.page AS page, said.report AS report,
  said.id AS id, said.clue AS clue, said.marks AS marks
ORDER BY tier, merit3 DESC, chain, step
