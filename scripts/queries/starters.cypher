// Keywords worth trying: the events that lead to the most others.
// :param {limit: 12}
MATCH (e:Event)-[:LEADS_TO]->(:Event) WHERE e.role = 'topic'
RETURN e.name AS keyword, count(*) AS effects
ORDER BY effects DESC, keyword LIMIT $limit
