// The events that a keyword stands for, and how many companies cite it as a cause.
// :param {keyword: "猛暑"}
MATCH (n:Ngram {text: $keyword})
OPTIONAL MATCH (n)-[:NAMES]->(e:Event)
RETURN n.companies AS companies, e.name AS event
ORDER BY event
