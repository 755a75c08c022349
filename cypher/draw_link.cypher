// Draw the statements behind one link of a chain, with the companies that made them.
// :param {cause: "円安", effect: "原材料価格↑", limit: 6}
MATCH (a:Event {name: $cause})-[s:STATED]->(b:Event {name: $effect})
WITH a, b, s.evidence AS proof, right(s.evidence, 11) AS chosen ORDER BY proof DESC LIMIT $limit
MATCH (cause:Cause {id: chosen})
MATCH path = (a)<-[:ABOUT]-(cause)-[:CAUSES]->(:Effect)-[:ABOUT]->(b)
MATCH source = (:Company)-[:FILED]->(:Report)-[:STATES]->(cause)
RETURN path, source
ORDER BY proof DESC
