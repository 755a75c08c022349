-- How far each link can be trusted, and how surprising it is.

CREATE TEMP TABLE signed_links AS
SELECT cause, effect, stating, a.citing, a.role AS cause_role, b.role, b.subject,
       -- Many a sentence on the economy ends in 景気↑, whatever it began with: a link must beat that chance.
       stating / sum(stating) OVER (PARTITION BY cause) / (sum(stating) OVER (PARTITION BY effect) / sum(stating) OVER ())
           AS lift,
       -- What is nearly always a cause (a war, a virus) is seldom rightly read as an effect.
       least(1, 8 * b.explaining / greatest(b.citing, 1)) AS explicable,
       -- One small cause among hundreds (an egg shortage, of 原材料価格↑) does not bring about all that follows.
       least(1, sqrt(20 * stating / b.explaining)) AS sway,
       a.item AS cause_item, a.direction = 'down' AS cause_falls,
       b.item AS effect_item, b.direction = 'down' AS effect_falls
FROM (SELECT cause, effect, count(DISTINCT company) AS stating FROM stated GROUP BY ALL)
JOIN events a ON a.name = cause
JOIN events b ON b.name = effect;

-- A link is doubted where more companies give its items the opposite sign: "recovery from the pandemic"
-- misread as 新型コロナウイルス → 人流↑. A company's own figure may rightly go either way, so there only the
-- opposite cause counts against it.
CREATE TEMP TABLE links AS
WITH signs AS (
    SELECT *,
           sum(stating) OVER (PARTITION BY cause_item, effect_item, if(role = 'topic', NULL, effect_falls)) AS everyone,
           sum(stating) OVER (
               PARTITION BY cause_item, effect_item, if(role = 'topic', NULL, effect_falls), cause_falls = effect_falls
           ) AS agreeing
    FROM signed_links
)
SELECT cause, effect, cause_role, role,
       round(least(1, 2 * agreeing / everyone) ** 2 * if(role = 'topic', least(1, lift / 2) * explicable * sway, 1), 1) AS trust,
       log2((citing + 1) / stating) AS rarity,
       -- A rare link surprises if it leads somewhere concrete, and more if a second company bears it out.
       rarity * CASE WHEN subject <> '' THEN 1 WHEN role = 'topic' THEN 0.7 ELSE 0.1 END * if(stating > 1, 1, 0.7) AS novelty,
       -- How far the effect is the company's own, rather than a remark on the economy.
       CASE WHEN role = 'figure' THEN 1 WHEN subject = '' THEN 0 WHEN effect LIKE '%需要_' THEN 0.8 ELSE 0.4 END AS ownness
FROM signs;

-- `evidence` is the pair's id behind a letter for its weight, so that max() picks a link's best statement.
CREATE TEMP TABLE scored_statements AS
SELECT cause, effect, id, chr(65 + floor(directness * 25)::INTEGER) || id AS evidence, code, filed, sector, kind, impact,
       greatest(round(directness ** 2 * trust, 2), 0.01) AS weight,
       round(directness * trust * ownness, 2) AS stake,
       greatest(two_digits(weight * novelty), 0.01) AS surprise
FROM stated JOIN links USING (cause, effect);

-- What has happened or is expected, pooled by link. The ranks let a walk pass over a hub's weak links.
CREATE TEMP TABLE leads_to AS
WITH happening AS (FROM scored_statements WHERE kind <> 'risk'),
pooled AS (
    SELECT cause, effect, count(*) AS count, count(DISTINCT code) AS companies,
           max(evidence) AS evidence, max(weight) AS weight, max(surprise) AS surprise
    FROM happening GROUP BY ALL
)
SELECT p.*, two_digits(count / statements) AS probability, two_digits(rarity) AS rarity,
       least(
           100,
           row_number() OVER (PARTITION BY cause, role ORDER BY companies * weight DESC, effect),
           row_number() OVER (PARTITION BY cause, role ORDER BY surprise DESC, effect)
       ) AS rank_out,
       least(
           100,
           row_number() OVER (PARTITION BY effect, cause_role ORDER BY companies * weight DESC, cause),
           row_number() OVER (PARTITION BY effect, cause_role ORDER BY surprise DESC, cause)
       ) AS rank_in
FROM pooled p JOIN links USING (cause, effect)
JOIN (SELECT cause, count(DISTINCT id) AS statements FROM happening GROUP BY cause) USING (cause);
