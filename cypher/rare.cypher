// Rare knowledge: the least obvious effects of a keyword.
// :param {keyword: "猛暑", limit: 20, kinds: ["fact", "outlook"], since: "", until: "", sector: ""}
MATCH (:Ngram {text: $keyword})<-[m:MENTIONS]-(cause:Cause)
WHERE m.surprise > 0 AND cause.kind IN $kinds AND ($since = '' OR cause.filed >= $since) AND ($until = '' OR cause.filed <= $until)
  AND ($sector = '' OR cause.sector = $sector)
WITH cause.code AS firm, cause.subject AS subject, cause.id AS key, cause.filed AS day, m.surprise AS surprise
ORDER BY surprise DESC, day DESC, key LIMIT 100000000
// What a company says of one subject, year after year, is one answer.
WITH firm, subject, collect(key) AS keys, max(surprise) AS best, count(*) AS repeats
UNWIND keys[..1] AS best_key
WITH firm, best_key, best, repeats ORDER BY best DESC, best_key LIMIT 100000000
// At most two answers a company.
WITH firm, collect({key: best_key, score: best, repeats: repeats}) AS answers
UNWIND answers[..2] AS answer
WITH answer.key AS chosen, answer.score AS score, answer.repeats AS times
ORDER BY score DESC, chosen LIMIT $limit
MATCH (c:Cause {id: chosen})
WITH score, times, chosen, c.code AS stating,
  {id: c.id, text: c.text, clue: c.clue, filed: c.filed, kind: c.kind, impact: c.impact,
   confidence: c.confidence, report: c.report, page: c.page, sentence: c.sentence, marks: c.marks} AS said
MATCH (e:Effect {id: chosen})
WITH score, times, stating, said, e.text AS effect_text
MATCH (company:Company {code: stating})
RETURN score AS rarity, times AS count, said.text AS cause, effect_text AS effect, company.code AS code, company.name AS company,
  company.sector AS sector, said.filed AS filed, said.impact AS impact, said.kind AS kind,
  said.confidence AS confidence, said.sentence AS sentence, said.page AS page, said.report AS report,
  said.id AS id, said.clue AS clue, said.marks AS marks
ORDER BY rarity DESC, id
