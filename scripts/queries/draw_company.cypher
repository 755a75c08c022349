// Draw what a company says helped or hurt it, and the events that those causes are about.
// :param {code: "0001", limit: 12}
MATCH source = (:Company {code: $code})-[:FILED]->(:Report)-[:STATES]->(cause:Cause)
WHERE cause.kind = 'fact' AND cause.impact <> 'neutral'
MATCH path = (event:Event)<-[:ABOUT]-(cause)-[:CAUSES]->(:Effect)
WHERE event.role = 'topic'
RETURN source, path
ORDER BY cause.confidence DESC, cause.id, event.name LIMIT $limit
