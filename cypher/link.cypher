// The statements behind one link of a chain, the clearest first.
// :param {cause: "円安", effect: "原材料価格↑", limit: 20, kinds: ["fact", "outlook"], since: "", until: "", sector: ""}
MATCH (:Event {name: $cause})-[s:STATED]->(b:Event)
WHERE b.name = $effect AND s.kind IN $kinds AND ($since = '' OR s.filed >= $since) AND ($until = '' OR s.filed <= $until)
  AND ($sector = '' OR s.sector = $sector)
WITH s.evidence AS proof, right(s.evidence, 11) AS chosen ORDER BY proof DESC LIMIT $limit
MATCH (c:Cause {id: chosen})
WITH proof, chosen, c.code AS stating,
  {id: c.id, text: c.text, clue: c.clue, filed: c.filed, kind: c.kind, impact: c.impact,
   confidence: c.confidence, report: c.report, page: c.page, sentence: c.sentence, marks: c.marks} AS said
MATCH (e:Effect {id: chosen})
WITH proof, stating, said, e.text AS effect_text
MATCH (company:Company {code: stating})
RETURN said.text AS cause, effect_text AS effect, company.code AS code, company.name AS company,
  company.sector AS sector, said.filed AS filed, said.impact AS impact, said.kind AS kind,
  said.confidence AS confidence, said.sentence AS sentence, said.page AS page, said.report AS report,
  said.id AS id, said.clue AS clue, said.marks AS marks
ORDER BY proof DESC
