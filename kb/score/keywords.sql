-- Company keywords:  W = TF · (1 + H) · log2((N + 1) / df),  K = W / the company's highest W.
-- The paper has no "1 +", which leaves a company with one report (H = 0) without keywords.
-- Here df, like N, counts companies, so the logarithm is always positive.

CREATE TEMP TABLE company_terms AS
SELECT company, hash(t.term) AS term,
       sum(count) * (1 + log2(sum(count)) - exact_sum(count * log2(count)) / sum(count)) AS spread_frequency
FROM terms t JOIN filers USING (report)
GROUP BY ALL;

CREATE TEMP TABLE term_weights AS
SELECT term, count(*) AS df, log2((getvariable('companies') + 1) / count(*)) AS idf
FROM company_terms GROUP BY term;

CREATE TEMP VIEW weighted_terms AS
SELECT company, term, spread_frequency * idf AS weight FROM company_terms JOIN term_weights USING (term);

CREATE TEMP TABLE heaviest AS
SELECT company, max({weight: weight, term: term}, 30) AS keywords FROM weighted_terms GROUP BY company;

CREATE TEMP VIEW keywords AS
SELECT company, term, weight / top AS score
FROM weighted_terms JOIN (SELECT company, keywords[1].weight AS top FROM heaviest) USING (company);

CREATE TEMP TABLE top_keywords AS
SELECT company, keyword.term, keyword.weight / top AS score
FROM (SELECT company, unnest(keywords) AS keyword, keywords[1].weight AS top FROM heaviest);
