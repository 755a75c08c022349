-- Who a report is from is worked out afresh each time, so the order of ingests cannot matter.

CREATE OR REPLACE TEMP VIEW securities_codes AS
SELECT edinet_code, arg_max(code, (stated, code)) AS code
FROM (
    SELECT edinet_code, code, filed AS stated FROM reports
    UNION ALL
    SELECT edinet_code, code, DATE '0001-01-01' FROM listings
)
WHERE edinet_code <> '' AND code <> edinet_code
GROUP BY edinet_code;

CREATE OR REPLACE TEMP VIEW filings AS
SELECT r.* REPLACE (coalesce(s.code, r.code) AS code), r.company <> r.code AS named
FROM reports r LEFT JOIN securities_codes s ON s.edinet_code = r.code;

CREATE OR REPLACE TEMP VIEW companies AS
WITH stated AS (
    SELECT code,
           arg_max(company, (filed, id)) FILTER (named) AS name,
           arg_max(sector, (filed, id)) FILTER (sector <> '') AS sector,
           max(edinet_code) AS edinet_code
    FROM filings GROUP BY code
)
SELECT code,
       coalesce(s.name, l.name, code) AS name,
       coalesce(nullif(l.sector, ''), s.sector, '') AS sector,
       coalesce(nullif(s.edinet_code, ''), l.edinet_code, '') AS edinet_code
FROM stated s LEFT JOIN listings l USING (code);
