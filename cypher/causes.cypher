// The causes of a keyword: statements whose effect mentions it, the surest first.
// :param {keyword: "飲料", limit: 20, kinds: ["fact", "outlook"], since: "", until: "", sector: ""}
MATCH (:Ngram {text: $keyword})<-[:MENTIONS]-(outcome:Effect)
WITH outcome.id AS key
MATCH (cause:Cause {id: key})
WHERE cause.kind IN $kinds AND ($since = '' OR cause.filed >= $since) AND ($until = '' OR cause.filed <= $until)
  AND ($sector = '' OR cause.sector = $sector)
WITH cause.id AS chosen, cause.confidence AS score ORDER BY score DESC, chosen LIMIT $limit
MATCH (c:Cause {id: chosen})
WITH score, chosen, c.code AS stating,
  {id: c.id, text: c.text, clue: c.clue, filed: c.filed, kind: c.kind, impact: c.impact,
   confidence: c.confidence, report: c.report, page: c.page, sentence: c.sentence, marks: c.marks} AS said
MATCH (e:Effect {id: chosen})
WITH score, stating, said, e.text AS effect_text
MATCH (company:Company {code: stating})
RETURN said.text AS cause, effect_text AS effect, company.code AS code, company.name AS company,
  company.sector AS sector, said.filed AS filed, said.impact AS impact, said.kind AS kind,
  said.confidence AS confidence, said.sentence AS sentence, said.page AS page, said.report AS report,
  said.id AS id, said.clue AS clue, said.marks AS marks
ORDER BY confidence DESC, id
