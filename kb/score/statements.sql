-- One row a pair, with who stated it and when.

-- Sums of doubles depend on the order of rows; these do not, so every build gives the same graph.
CREATE TEMP MACRO exact_sum(x) AS sum((x * 1e9)::BIGINT)::DOUBLE / 1e9;

-- A new filing shifts nearly every score a little. Rounded, few change, and Neo4j's update stays small.
CREATE TEMP MACRO two_digits(x) AS
    CASE WHEN x > 0 THEN round(x, 1 - floor(log10(x))::INTEGER) ELSE 0 END;

CREATE TEMP TABLE filers AS
SELECT f.id AS report, code, hash(code) AS company, f.filed::VARCHAR AS filed, c.sector
FROM filings f JOIN companies c USING (code);

CREATE TEMP TABLE statements AS
SELECT p.id, hash(p.id) AS pair, code, company, filed, sector, p.kind, p.impact,
       len(p.cause_events) AS causes,
       len(p.effect_events) AS effects
FROM pairs p JOIN filers USING (report);

SET VARIABLE companies = (SELECT count(*) FROM companies);

-- A large graph leaves out what was seen too seldom to matter; a small one keeps all.
SET VARIABLE fewest = (SELECT CASE WHEN count(*) < 20000 THEN 1 ELSE 3 END FROM statements);
