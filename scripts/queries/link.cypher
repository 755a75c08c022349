{% from "_parts.cypher" import FILTERS, STATEMENT_COLUMNS, filtered, statement %}
// The statements behind one link of a chain, the clearest first.
// :param {cause: "円安", effect: "原材料価格↑", limit: 20, {{ FILTERS }}}
MATCH (:Event {name: $cause})-[s:STATED]->(b:Event)
WHERE b.name = $effect AND {{ filtered("s") }}
WITH s.evidence AS proof, right(s.evidence, 11) AS chosen ORDER BY proof DESC LIMIT $limit
{{ statement("chosen", "proof") }}
RETURN {{ STATEMENT_COLUMNS }}
ORDER BY proof DESC
