{% from "_parts.cypher" import FILTERS, STATEMENT_COLUMNS, filtered, statement %}
// The causes of a keyword: statements whose effect mentions it, the surest first.
// :param {keyword: "飲料", limit: 20, {{ FILTERS }}}
MATCH (:Ngram {text: $keyword})<-[:MENTIONS]-(outcome:Effect)
WITH outcome.id AS key
MATCH (cause:Cause {id: key})
WHERE {{ filtered("cause") }}
WITH cause.id AS chosen, cause.confidence AS score ORDER BY score DESC, chosen LIMIT $limit
{{ statement("chosen", "score") }}
RETURN {{ STATEMENT_COLUMNS }}
ORDER BY confidence DESC, id
