// Keywords worth trying: the events that lead to the most others.
// :param {limit: 12}
MATCH (e:Event)-[:LEADS_TO]->(:Event)
RETURN e.name AS keyword, count(*) AS effects
ORDER BY effects DESC, keyword LIMIT $limit
