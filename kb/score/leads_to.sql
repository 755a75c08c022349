-- The weights that chains and ideas go by.

CREATE TEMP TABLE link_values AS
SELECT cause, effect, cause_role, role, log2((citing + 1) / stating) AS rarity,
       -- One small cause among hundreds (an egg shortage, of 原材料価格↑) does not bring about all that follows.
       CASE WHEN role <> 'topic' THEN 1
            -- Which way a rate moves the yen depends on whose rate it is.
            WHEN cause_item IN ('金利', '金融引き締め', '利下げ') AND effect_item IN ('円安', '円高') THEN 0
            ELSE round(least(1, 20 * stating / explaining), 2) END AS sway,
       -- May an idea go on through the effect? Not from a part to its whole (米国金利, 金利), nor on one stray word.
       role = 'topic' AND NOT list_contains(getvariable('catch_alls'), effect_item) AND NOT suffix(cause_item, effect_item)
           AND (stating > 1 OR explaining <= 10 OR getvariable('fewest') = 1) AS passes_on,
       -- A rare link surprises if it leads somewhere concrete, and more if a second company bears it out.
       rarity * CASE WHEN subject <> '' THEN 1 WHEN role = 'topic' THEN 0.7 ELSE 0.1 END * if(stating > 1, 1, 0.7) AS novelty
FROM links;

-- How much likelier than not the event is as good, or as bad, for the company as `impact` says.
CREATE TEMP TABLE stakes AS
SELECT cause, id, round(greatest(2 * if(impact = 'positive', chance, first_chance - chance) - 1, 0), 2) AS stake
FROM stake JOIN statements USING (id);

-- `evidence` is the pair's id behind a letter for its soundness, so that max() picks a link's best statement.
CREATE TEMP TABLE scored_statements AS
SELECT cause, effect, id, chr(65 + floor(soundness * 25)::INTEGER) || id AS evidence, code, filed, sector, kind, impact,
       -- In a small graph few links have a second witness, so no statement is doubted enough to break a chain.
       greatest(round(greatest(soundness ** 3, if(getvariable('fewest') = 1, getvariable('firm'), 0)) * sway, 2), 0.01) AS weight,
       coalesce(stake, 0) AS stake, if(passes_on AND weight >= getvariable('firm'), weight, NULL) AS reach,
       greatest(two_digits(weight * novelty), 0.01) AS surprise
FROM stated JOIN (SELECT *, chance AS soundness FROM soundness) USING (cause, effect, id) JOIN link_values USING (cause, effect)
LEFT JOIN stakes USING (cause, id);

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
FROM pooled p JOIN link_values USING (cause, effect)
JOIN (SELECT cause, count(DISTINCT id) AS statements FROM happening GROUP BY cause) USING (cause);
