// Draw the events that a keyword leads to, two links deep.
// :param {keyword: "猛暑", branch: 2, limit: 16}
// `branch` is how many links count as an event's best, by strength and by surprise.
MATCH (:Ngram {text: $keyword})-[:NAMES]->(a:Event)
MATCH path = (a)-[near:LEADS_TO]->(b:Event)-[far:LEADS_TO]->(c:Event)
WHERE near.rank_out <= 4 * $branch AND far.rank_out <= $branch AND c.name <> a.name
RETURN path
ORDER BY far.rank_out, near.companies DESC, far.companies DESC, a.name, b.name, c.name LIMIT $limit
