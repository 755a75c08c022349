// Keywords that hold a text, the most cited first.
// :param {text: "猛", limit: 10}
MATCH (n:Ngram)
WHERE n.companies > 0 AND n.text CONTAINS $text
RETURN n.text AS keyword, n.companies AS companies
ORDER BY companies DESC, keyword LIMIT $limit
