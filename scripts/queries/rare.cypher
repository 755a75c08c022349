{% from "_parts.cypher" import FILTERS, ALL, STATEMENT_COLUMNS, filtered, statement %}
// Rare knowledge: the least obvious effects of a keyword.
// :param {keyword: "猛暑", limit: 20, {{ FILTERS }}}
MATCH (:Ngram {text: $keyword})<-[m:MENTIONS]-(cause:Cause)
WHERE m.surprise > 0 AND {{ filtered("cause") }}
WITH cause.code AS firm, cause.subject AS subject, cause.id AS key, cause.filed AS day, m.surprise AS surprise
ORDER BY surprise DESC, day DESC, key {{ ALL }}
// What a company says of one subject, year after year, is one answer.
WITH firm, subject, collect(key) AS keys, max(surprise) AS best, count(*) AS repeats
UNWIND keys[..1] AS best_key
WITH firm, best_key, best, repeats ORDER BY best DESC, best_key {{ ALL }}
// At most two answers a company.
WITH firm, collect({key: best_key, score: best, repeats: repeats}) AS answers
UNWIND answers[..2] AS answer
WITH answer.key AS chosen, answer.score AS score, answer.repeats AS times
ORDER BY score DESC, chosen LIMIT $limit
{{ statement("chosen", "score, times") }}
RETURN score AS rarity, times AS count, {{ STATEMENT_COLUMNS }}
ORDER BY rarity DESC, id
