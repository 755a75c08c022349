// The effect n-grams that go with a keyword in the cause, and P(n-gram | keyword).
// :param {keyword: "猛暑", limit: 20}
MATCH (:Ngram {text: $keyword})-[r:CO_OCCURS]->(n:Ngram)
RETURN n.text AS ngram, r.count AS count, r.probability AS probability
ORDER BY count DESC, ngram LIMIT $limit
