{% from "_parts.cypher" import FILTERS, STATEMENT_COLUMNS, filtered, statement %}
// {{ purpose }}
// :param {keyword: "猛暑", limit: 20, {{ FILTERS }}}
MATCH (:Ngram {text: $keyword})<-[m:MENTIONS]-(cause:Cause)
WHERE {{ filtered("cause") }}
WITH cause.id AS chosen, {{ score }} AS score ORDER BY score DESC, chosen LIMIT $limit
{{ statement("chosen", "score") }}
RETURN {{ columns }}{{ STATEMENT_COLUMNS }}
ORDER BY {{ order }} DESC, id
