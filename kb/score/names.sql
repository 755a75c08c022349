-- The events that a keyword stands for, where chains and ideas start.

CREATE TEMP TABLE name_candidates AS
SELECT term, event, bool_or(exact) AS exact
FROM (
    SELECT name AS term, name AS event, true AS exact FROM events
    UNION ALL
    SELECT term, event, true FROM spellings WHERE term NOT IN (SELECT name FROM events WHERE direction <> '')
    UNION ALL
    SELECT item, name, false FROM events
    UNION ALL
    SELECT term, name, false FROM spellings JOIN events ON item = event  -- 電気代 holds 電気料金↑
    UNION ALL
    SELECT unnest([ngram FOR ngram IN ngrams IF contains(event.item, ngram)]), event.name, false
    FROM (
        SELECT cause_ngrams AS ngrams, unnest(cause_events) AS event FROM pairs
        UNION ALL
        SELECT effect_ngrams, unnest(effect_events) FROM pairs
    )
)
WHERE NOT regexp_full_match(term, getvariable('boilerplate'))
GROUP BY ALL;

-- A keyword names the event that it spells (円安), unless that is rare beside those that hold it (半導体).
-- A bare keyword means more of the thing, so a fall counts only where there is nothing else.
CREATE TEMP TABLE names AS
WITH candidates AS (
    SELECT term, event, companies,
           CASE WHEN exact AND role <> 'empty' AND 3 * companies >= max(companies) OVER (PARTITION BY term) THEN 1
                WHEN role = 'topic' AND direction <> 'down' THEN 2
                WHEN role = 'topic' THEN 3
                WHEN role = 'empty' AND exact THEN 4
                WHEN role = 'empty' THEN 5
                ELSE 6 END AS tier
    FROM name_candidates JOIN events ON name = event
)
SELECT term, event FROM candidates
WINDOW best AS (PARTITION BY term ORDER BY tier, companies DESC, event)
QUALIFY tier = first(tier) OVER best AND 10 * companies >= first(companies) OVER best AND row_number() OVER best <= 5;
