CREATE OR REPLACE TEMP TABLE soundness (cause VARCHAR, effect VARCHAR, id VARCHAR, chance DOUBLE);

CREATE OR REPLACE TEMP VIEW soundness_examples AS FROM stated;

CREATE OR REPLACE TEMP TABLE leanings AS
SELECT cause, impact, (count(DISTINCT company) + 1) / (sum(count(DISTINCT company)) OVER (PARTITION BY cause) + 2) AS leaning
FROM stated GROUP BY cause, impact;

CREATE OR REPLACE TEMP MACRO soundness_features(slices, slice) AS TABLE
WITH placed AS (
    SELECT *, place_of(cause_item, cause_text) AS place, following(cause_item, cause_text, place) AS rest,
           place_of(effect_item, effect_text) AS effect_place
    FROM soundness_examples JOIN links USING (cause, effect) JOIN wordings USING (id, kind, impact) JOIN leanings USING (cause, impact)
    WHERE hash(effect) % slices = slice
)
SELECT id, cause, effect,
       -- Does the sentence say it?
       rest[:12] AS next_words, rest[:60] AS rest_of_cause, clue, effect_text[:120] AS effect_text, after_effect,
       following(effect_item, effect_text, effect_place)[:20] AS rest_of_effect,
       confidence, two_sentences, split_effect, in_results, kind = 'fact' AS is_fact,
       contains(cause_text, cause_item) AS cause_literal, place > 0 AS cause_found, lies_behind(rest) AS lies_behind,
       contains(effect_text, effect_item) AS effect_literal, effect_place > 0 AS effect_found,
       ln(1 + place) AS lead, ln(1 + length(rest)) AS tail, ln(1 + effect_place) AS effect_lead,
       listed(cause_text) AS listed, ln(causes) AS causes, ln(effects) AS effects,
       ln(length(cause_text)) AS cause_length, ln(length(effect_text)) AS effect_length,
       -- Are the events well named?
       ln(length(cause)) AS cause_name, ln(length(effect)) AS effect_name, ln(citing) AS citing, ln(explaining) AS explaining,
       explaining = 1 AS unheard_of, cause_role = 'topic' AS cause_is_topic, role = 'topic' AS is_topic,
       cause_subject <> '' AS cause_has_subject, subject <> '' AS has_subject,
       cause_direction = 'down' AS cause_falls, effect_direction = '' AS stands_still,
       -- Does it agree with what others say?
       ln(stating) AS stating, stating = 1 AS alone, ln(lift) AS lift, least(lift, 2) AS beats_chance, explicable, same_sign,
       leaning, impact = 'neutral' AS is_neutral, impact = 'positive' AS is_positive,
       contains(effect_item, cause_item) OR contains(cause_item, effect_item) AS overlaps_cause
FROM placed;
