{% from "_parts.cypher" import FILTERS, filtered %}
// How often a keyword is cited as a cause, by month of filing.
// :param {keyword: "猛暑", {{ FILTERS }}}
MATCH (:Ngram {text: $keyword})<-[:MENTIONS]-(cause:Cause)
WHERE {{ filtered("cause") }}
WITH left(cause.filed, 7) AS month, cause.code AS firm, count(*) AS said
RETURN month, sum(said) AS statements, count(*) AS companies
ORDER BY month
