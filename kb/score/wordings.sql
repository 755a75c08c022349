-- How each pair is worded, for the learned scores.

CREATE TEMP TABLE wordings AS
SELECT id, clue, effect AS effect_text, cause_events, effect_events, confidence, kind, impact,
       pattern IN ('D', 'E') AS two_sentences, pattern = 'B' AS split_effect, section = 'results' AS in_results,
       sentence[effect_spans[-1][2] - sentence_start + 1 :][:5] AS after_effect,
       -- As keywords are spelled, so that they can be found in it.
       upper(CASE WHEN regexp_matches(cause, '[０-ｚ]') THEN translate(cause, getvariable('wide'), getvariable('narrow')) ELSE cause END)
           AS cause_text
FROM pairs WHERE id IN (SELECT id FROM subjects UNION ALL SELECT id FROM stated);

-- Where a keyword or an event's item stands in a text, from 1. Worded otherwise, it often begins the same.
CREATE TEMP MACRO place_of(item, text) AS coalesce(nullif(instr(text, item), 0), instr(text, item[:2]));
CREATE TEMP MACRO following(item, text, place) AS if(place > 0, text[place + if(contains(text, item), length(item), 2) :], '');
-- 猛暑による品薄: it lies behind the cause, at one remove from the effect.
CREATE TEMP MACRO lies_behind(rest) AS regexp_matches(rest, '^[^、]{0,8}(によ[るり]|に伴|を背景|に起因|を受け)');
CREATE TEMP MACRO listed(text) AS ln(1 + len(regexp_extract_all(text, '、|や|及び|および|加え')));
