// Draw a keyword's least obvious effects, each with the report and the company that state it.
// :param {keyword: "猛暑", limit: 6}
MATCH mention = (:Ngram {text: $keyword})<-[m:MENTIONS]-(cause:Cause)
WHERE m.surprise > 0 AND cause.kind IN ['fact', 'outlook']
WITH mention, cause, m.surprise AS surprise ORDER BY surprise DESC, cause.id LIMIT $limit
MATCH path = (:Company)-[:FILED]->(:Report)-[:STATES]->(cause)-[:CAUSES]->(:Effect)
RETURN mention, path
ORDER BY surprise DESC, cause.id
