CREATE OR REPLACE TEMP TABLE concreteness (id VARCHAR, chance DOUBLE);

CREATE OR REPLACE TEMP VIEW concreteness_examples AS
SELECT id, words, effect_text[:120] AS effect_text, effect_text[-6:] AS ending, rarest, ln(1 + mass) AS mass,
       ln(length(effect_text)) AS effect_length, ln(1 + len(effect_events)) AS effects, split_effect, two_sentences,
       kind = 'fact' AS is_fact, kind = 'risk' AS is_risk, impact = 'neutral' AS is_neutral, impact = 'positive' AS is_positive,
       len([e FOR e IN effect_events IF e.subject <> '']) > 0 AS has_subject,
       len([e FOR e IN effect_events IF e.role = 'topic']) > 0 AS has_topic
FROM subjects JOIN wordings USING (id);

CREATE OR REPLACE TEMP MACRO concreteness_features(slices, slice) AS TABLE
FROM concreteness_examples WHERE hash(id) % slices = slice;
