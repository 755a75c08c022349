// Every company.
MATCH (c:Company)
RETURN c.code AS code, c.name AS company, c.sector AS sector, c.edinet_code AS edinet_code
ORDER BY code
