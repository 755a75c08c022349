-- The concrete thing that each pair's effect is about, and how concrete it is.

-- A term that under 1% of companies use is fully specific, and one that half of them use is not at all.
CREATE TEMP MACRO specificity(df) AS
    least(1, greatest(0.1, log2(greatest(getvariable('companies'), 200) / coalesce(df, 1) / 2) / log2(50)));

-- What sells or is made says more than a segment's takings, and far more than its profit.
CREATE TEMP TABLE named_subjects AS
SELECT id, event.subject,
       CASE WHEN regexp_matches(event.item, '(需要|販売|受注|出荷|生産|輸出|量|数)$') THEN 1
            WHEN regexp_matches(event.item, '(利益|業績|収益|損益|採算)$') THEN 0.4
            WHEN regexp_matches(event.item, '(売上高|価格|不足)$') THEN 0.8
            ELSE 0.8 * sqrt(specificity(df)) END  -- with no measure, a common word is seldom a product
           * if(event.direction = '' AND event.item NOT LIKE '%不足', 0.5, 1) * sqrt(specificity(df)) AS concreteness
FROM (SELECT id, unnest(effect_events) AS event FROM pairs)
LEFT JOIN term_weights ON term = hash(event.subject)
WHERE event.subject <> '';

-- An effect worded so that it gives no event (てん菜が低糖分となり) goes by its most specific term.
CREATE TEMP TABLE guessed_subjects AS
SELECT id, text AS subject, 0.3 AS concreteness
FROM (SELECT id, unnest(effect_ngrams) AS text FROM pairs WHERE len(effect_events) = 0 OR kind = 'bookkeeping')
JOIN term_weights ON term = hash(text)
WHERE specificity(df) = 1 AND df > 1 AND NOT regexp_matches(text, '[ぁ-ん]$|量$|最大|制限');

CREATE TEMP TABLE subjects AS
SELECT id, unnest(max({concreteness: concreteness::DOUBLE, subject: subject}))
FROM (FROM named_subjects UNION ALL FROM guessed_subjects) GROUP BY id;
