-- `first_chance` is that the event does either; `chance`, that it does the company good.
CREATE OR REPLACE TEMP TABLE stake (cause VARCHAR, id VARCHAR, first_chance DOUBLE, chance DOUBLE);

CREATE OR REPLACE TEMP TABLE stake_examples AS
SELECT cause, id, impact, max(chance) AS soundness,
       string_agg(effect, ' ' ORDER BY effect) AS outcomes, max(effect) AS outcome, max(same_sign) AS same_sign,
       bool_or(role = 'figure') AS is_figure, bool_or(links.subject <> '') AS has_subject, bool_or(effect LIKE '%需要_') AS is_demand
FROM stated JOIN soundness USING (cause, effect, id) JOIN links USING (cause, effect)
WHERE impact <> 'neutral' GROUP BY ALL;

CREATE OR REPLACE TEMP MACRO stake_features(slices, slice) AS TABLE
SELECT cause, id, outcome, outcomes, effect_text[:120] AS effect_text, effect_text[-8:] AS ending,
       following(item, cause_text, place_of(item, cause_text))[:40] AS rest_of_cause, ln(length(cause_text)) AS cause_length,
       soundness, ln(soundness + 0.01) AS log_soundness, same_sign, confidence, two_sentences, kind = 'risk' AS is_risk,
       is_figure, has_subject, is_demand, leaning,
       impact = 'positive' AS is_positive, if(is_positive, leaning, 1 - leaning) AS cause_welcome
FROM stake_examples JOIN wordings USING (id, impact) JOIN leanings USING (cause, impact) JOIN events ON name = cause
WHERE hash(id) % slices = slice;
