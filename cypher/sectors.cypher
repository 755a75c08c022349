// The sectors, and how many companies each has.
MATCH (c:Company) WHERE c.sector <> ''
RETURN c.sector AS sector, count(*) AS companies
ORDER BY sector
