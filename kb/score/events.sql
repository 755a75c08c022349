-- Events, and the links between them that chains run over.

CREATE TEMP TABLE about AS
SELECT id, in_cause, unnest(event)
FROM (
    SELECT id, true AS in_cause, unnest(cause_events) AS event FROM pairs
    UNION ALL
    SELECT id, false, unnest(effect_events) FROM pairs
)
WHERE event.role <> 'empty';

CREATE TEMP TABLE events AS
SELECT name, min(item) AS item, min(direction) AS direction, min(role) AS role, min(about.subject) AS subject,
       count(DISTINCT company) AS companies,
       count(DISTINCT company) FILTER (in_cause) AS citing
FROM about JOIN statements s USING (id) GROUP BY name;

-- Nothing follows from a company's own figure: one firm's sales are not another's cause.
CREATE TEMP TABLE stated AS
SELECT a.name AS cause, b.name AS effect, s.*,
       -- How far the pair can be trusted to join just these two events.
       s.confidence * if(s.pattern IN ('D', 'E'), 0.5, 1) / sqrt(sqrt(s.causes * s.effects * s.effects))
           / (1 + (s.cause_length + s.effect_length) / 400) AS weight,
       -- How far the effect is the company's own, rather than a remark on the economy.
       weight * CASE WHEN b.role = 'figure' THEN 1 WHEN b.subject <> '' THEN 0.6 ELSE 0 END AS stake
FROM about a JOIN about b USING (id) JOIN statements s USING (id)
JOIN events e ON e.name = a.name
WHERE a.in_cause AND NOT b.in_cause AND e.role = 'topic' AND a.item <> b.item AND s.kind <> 'bookkeeping';

-- A rare link surprises if it leads somewhere concrete, and more if a second company bears it out.
CREATE TEMP TABLE links AS
SELECT cause, effect, b.role, log2((a.citing + 1) / stating) AS rarity,
       rarity * CASE WHEN b.subject <> '' THEN 1 WHEN b.role = 'topic' THEN 0.7 ELSE 0.1 END
           * if(stating > 1, 1, 0.7) AS novelty
FROM (SELECT cause, effect, count(DISTINCT company) AS stating FROM stated GROUP BY ALL)
JOIN events a ON a.name = cause
JOIN events b ON b.name = effect;

-- `evidence` is the pair's id behind a letter for its weight, so that max() picks a link's best statement.
CREATE TEMP TABLE scored_statements AS
SELECT cause, effect, id, chr(65 + floor(s.weight * 25)::INTEGER) || id AS evidence, code, filed, sector, kind, impact,
       greatest(round(s.weight, 2), 0.01) AS weight, round(stake, 2) AS stake,
       greatest(two_digits(s.weight * s.weight * novelty), 0.01) AS surprise
FROM stated s JOIN links USING (cause, effect);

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
           row_number() OVER (PARTITION BY effect ORDER BY companies * weight DESC, cause),
           row_number() OVER (PARTITION BY effect ORDER BY surprise DESC, cause)
       ) AS rank_in
FROM pooled p JOIN links USING (cause, effect)
JOIN (SELECT cause, count(DISTINCT id) AS statements FROM happening GROUP BY cause) USING (cause);

CREATE TEMP VIEW common_terms AS
SELECT text FROM vocabulary
WHERE in_graph AND companies >= getvariable('fewest') AND text NOT IN (SELECT name FROM events WHERE direction <> '');
