// The terms that mark a company's reports out from all the others.
// :param {code: "0001", limit: 10}
MATCH (:Company {code: $code})-[k:KEYWORD]->(n:Ngram)
RETURN n.text AS keyword, k.score AS score
ORDER BY score DESC, keyword LIMIT $limit
