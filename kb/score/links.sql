-- What all companies together say of each link.

CREATE TEMP TABLE links AS
WITH counted AS (
    SELECT cause, effect, stating, a.citing, b.explaining, a.role AS cause_role, b.role, b.subject, a.subject AS cause_subject,
           -- Many a sentence on the economy ends in 景気↑, whatever it began with: a link must beat that chance.
           stating / sum(stating) OVER (PARTITION BY cause) / (sum(stating) OVER (PARTITION BY effect) / sum(stating) OVER ())
               AS lift,
           -- What is nearly always a cause (a war, a virus) is seldom rightly read as an effect.
           least(1, 8 * b.explaining / greatest(b.citing, 1)) AS explicable,
           a.item AS cause_item, a.direction AS cause_direction, b.item AS effect_item, b.direction AS effect_direction
    FROM (SELECT cause, effect, count(DISTINCT company) AS stating FROM stated GROUP BY ALL)
    JOIN events a ON a.name = cause
    JOIN events b ON b.name = effect
)
-- "Recovery from the pandemic" may be misread as 新型コロナウイルス → 人流↑, but more companies give the opposite sign.
SELECT *,
       sum(stating) OVER (PARTITION BY cause_item, effect_item, (cause_direction = 'down') = (effect_direction = 'down'))
           / sum(stating) OVER (PARTITION BY cause_item, effect_item) AS same_sign
FROM counted;
