CREATE TEMP TABLE surprise AS
SELECT m.pair, m.term, s.confidence / s.causes / count(*) OVER (PARTITION BY m.term, s.subject) AS score
FROM mentions m JOIN statements s USING (pair) WHERE in_cause AND s.subject <> '' AND s.causes > 0;
