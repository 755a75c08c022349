// How often a keyword is cited as a cause, by month of filing.
// :param {keyword: "猛暑", kinds: ["fact", "outlook"], since: "", until: "", sector: ""}
MATCH (:Ngram {text: $keyword})<-[:MENTIONS]-(cause:Cause)
WHERE cause.kind IN $kinds AND ($since = '' OR cause.filed >= $since) AND ($until = '' OR cause.filed <= $until)
  AND ($sector = '' OR cause.sector = $sector)
WITH left(cause.filed, 7) AS month, cause.code AS firm, count(*) AS said
RETURN month, sum(said) AS statements, count(*) AS companies
ORDER BY month
