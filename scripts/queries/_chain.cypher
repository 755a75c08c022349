{% from "_parts.cypher" import FILTERS, ALL, STATEMENT_COLUMNS, filtered, statement, nth %}
{# Every step has names of its own: LadybugDB sorts by a name's old value where one is used again. #}
// Causal chains that {{ "end in" if backward else "start from" }} a keyword, of one to five hops{{ ", within filters" if filters else "" }}.
// :param {keyword: "{{ "値上げ" if backward else "猛暑" }}", hops: 3, to: "", rare: false, limit: 10, beam: 40, branch: 4{{ ", " + FILTERS if filters else "" }}}
// One row a link. A chain's score is sqrt(hops) / sum(1 / each link's value), so its weakest link rules it.
// Each hop takes the `branch` best steps from each chain and keeps the `beam` best chains; one that
// cannot go on is carried along. Tiers come before scores: 0 has reached `to`, and 2 is a poor second.
// A link of weight under {{ FIRM }} is shown alone, but never joined to another.
{% if filters %}
// Links are counted afresh from their statements, which is slower than reading LEADS_TO.
{% endif %}
OPTIONAL MATCH (:Ngram {text: $to})-[:NAMES]->(goal:Event)
WITH collect(coalesce(goal.name, '')) AS goals
MATCH (:Ngram {text: $keyword})-[:NAMES]->(first:Event)
WITH goals, collect({tip: first.name, path: first.name, events: [first.name], items: '|' + first.item + '|',
  supports: [0], proofs: [''], cost: 0.0, score: 0.0, tier: 1}) AS beam
{% for n in range(1, 6) %}
{% set chain, l, b, step = "chain%d" % n, "l%d" % n, "b%d" % n, "step%d" % n %}
{% set edge = "[%s:%s]" % (l, "STATED" if filters else "LEADS_TO") %}
{% set open = "%d <= $hops" % n + (" AND %s.role = 'topic'" % b if backward else "") %}
{% set rank = "rank_in" if backward else "rank_out" %}
{% set width = "$beam" if n == 1 else "$branch" %}

// Hop {{ n }}
UNWIND beam AS {{ chain }}
WITH goals, {{ chain }}, {{ chain }}.tip AS tip{{ n }}
MATCH (a{{ n }}:Event {name: tip{{ n }}})
OPTIONAL MATCH (a{{ n }}){{ "<-" + edge + "-" if backward else "-" + edge + "->" }}({{ b }}:Event)
{% if filters %}
WHERE {{ open }} AND {{ filtered(l) }}
{# Grouping thousands of statements by a map with lists in it takes LadybugDB three times as long as collecting it. #}
WITH {{ chain }}.path AS so_far{{ n }}, {{ b }}.name AS name{{ n }}, {{ b }}.item AS item{{ n }}, {{ b }}.role AS role{{ n }},
  collect(goals) AS all_goals{{ n }}, collect({{ chain }}) AS copies{{ n }}, max({{ l }}.evidence) AS proof{{ n }},
  max({{ l }}.weight) AS weight{{ n }}, max({{ l }}.surprise) AS surprise{{ n }}, count(DISTINCT {{ l }}.code) AS support{{ n }}
WITH all_goals{{ n }}[-1] AS goals, copies{{ n }}[-1] AS {{ chain }}, name{{ n }}, item{{ n }}, role{{ n }}, proof{{ n }}, weight{{ n }}, surprise{{ n }}, support{{ n }}
{% else %}
WHERE {{ open }} AND ({{ l }}.{{ rank }} <= {{ width }} + 8 OR $to <> '')
WITH goals, {{ chain }}, {{ b }}.name AS name{{ n }}, {{ b }}.item AS item{{ n }}, {{ b }}.role AS role{{ n }}, {{ l }}.evidence AS proof{{ n }},
  {{ l }}.weight AS weight{{ n }}, {{ l }}.surprise AS surprise{{ n }}, {{ l }}.companies AS support{{ n }}, {{ l }}.{{ rank }} AS rank{{ n }}
WHERE name{{ n }} IS NULL OR rank{{ n }} <= {{ width }} + 8 OR name{{ n }} IN goals
{% endif %}
WITH goals, {{ chain }}, name{{ n }}, item{{ n }}, role{{ n }}, proof{{ n }}, support{{ n }},
  CASE WHEN name{{ n }} IS NULL THEN 3
    WHEN {{ chain }}.tier <> 1 OR {{ chain }}.items CONTAINS ('|' + item{{ n }} + '|'){{ " OR weight%d < %s" % (n, FIRM) if n > 1 else "" }} THEN 3
    WHEN name{{ n }} IN goals THEN 0
    WHEN {{ "(role1 <> 'topic' OR weight1 < %s) AND $hops > 1" % FIRM if n == 1 else "role%d <> 'topic' AND $to <> ''" % n }} THEN 2 ELSE 1 END AS tier{{ n }},
  CASE WHEN $rare THEN surprise{{ n }} ELSE support{{ n }} * weight{{ n }} END AS value{{ n }}
ORDER BY tier{{ n }}, value{{ n }} * CASE WHEN role{{ n }} = 'topic' OR {{ n }} = $hops THEN 1.0 ELSE 0.25 END DESC, name{{ n }} {{ ALL }}
WITH goals, {{ chain }}, min(tier{{ n }}) AS best{{ n }}, collect({name: name{{ n }}, item: item{{ n }}, proof: proof{{ n }},
  support: support{{ n }}, value: value{{ n }}, tier: tier{{ n }}}) AS steps{{ n }}
UNWIND steps{{ n }}[..CASE WHEN best{{ n }} = 3 THEN 1 ELSE {{ width }} END] AS {{ step }}
WITH goals, {{ chain }}, best{{ n }}, {{ step }},
  CASE WHEN best{{ n }} = 3 THEN {{ chain }}.tier ELSE {{ step }}.tier END AS next_tier{{ n }},
  CASE WHEN best{{ n }} = 3 THEN {{ chain }}.score ELSE {{ (n ** 0.5) | round(2) }} / ({{ chain }}.cost + 1.0 / {{ step }}.value) END AS score{{ n }},
  CASE WHEN best{{ n }} = 3 THEN {{ chain }}.path ELSE {{ chain }}.path + '|' + {{ step }}.name END AS path{{ n }}
ORDER BY next_tier{{ n }}, score{{ n }} DESC, path{{ n }} LIMIT $beam
WHERE {{ "best1 < 3 AND " if n == 1 else "" }}next_tier{{ n }} < 3
{# Without a grouping key such as `goals`, LadybugDB drops the ORDER BY before an aggregate. #}
WITH goals, collect({path: path{{ n }}, score: score{{ n }}, tier: next_tier{{ n }},
  tip: CASE WHEN best{{ n }} = 3 THEN {{ chain }}.tip ELSE {{ step }}.name END,
  events: CASE WHEN best{{ n }} = 3 THEN {{ chain }}.events ELSE {{ chain }}.events + [{{ step }}.name] END,
  items: {{ chain }}.items + coalesce({{ step }}.item, '') + '|', cost: {{ chain }}.cost + 1.0 / coalesce({{ step }}.value, 1.0),
  supports: {{ chain }}.supports + [coalesce({{ step }}.support, 0)], proofs: {{ chain }}.proofs + [coalesce({{ step }}.proof, '')]}) AS beam
{% endfor %}

// Variety: the second chain to share a beginning or an end counts half, the third a third, and so on.
UNWIND beam AS found0
WITH found0, found0.score AS merit0,
  CASE WHEN $to = '' AND size(found0.events) = 2 THEN 2 ELSE found0.tier END AS tier
WHERE $to = '' OR tier = 0
{% for shared in ("events[..2]", "events[..size(FOUND.events) - 1]", "tip") %}
{% set n, p = loop.index, loop.index0 %}
WITH found{{ p }}, merit{{ p }}, tier ORDER BY merit{{ p }} DESC, found{{ p }}.path {{ ALL }}
WITH tier, found{{ p }}.{{ shared | replace("FOUND", "found%d" % p) }} AS shared{{ n }}, collect({chain: found{{ p }}, merit: merit{{ p }}}) AS alike{{ n }}
UNWIND range(1, size(alike{{ n }})) AS place{{ n }}
WITH tier, place{{ n }}, {{ nth("alike%d" % n, "place%d" % n) }} AS entry{{ n }}
WITH tier, entry{{ n }}.chain AS found{{ n }}, entry{{ n }}.merit / CASE WHEN tier = 1 THEN place{{ n }} ELSE 1 END AS merit{{ n }}
{% endfor %}

// The best chains, each link with its clearest statement.
WITH found3.path AS path, found3.events AS names, found3.supports AS supports, found3.proofs AS proofs, tier, merit3
ORDER BY tier, merit3 DESC, path LIMIT $limit
UNWIND range(2, size(names)) AS at
WITH path, tier, merit3, {{ "size(names) - at + 1" if backward else "at - 1" }} AS step_number,
  {{ nth("names", "at" if backward else "at - 1") }} AS earlier, {{ nth("names", "at - 1" if backward else "at") }} AS later,
  {{ nth("supports", "at") }} AS support, right({{ nth("proofs", "at") }}, 11) AS chosen
{{ statement("chosen", "path, tier, merit3, step_number, earlier, later, support") }}
RETURN path AS chain, merit3 AS score, step_number AS step, earlier AS from_event, later AS to_event,
  support AS companies, {{ STATEMENT_COLUMNS }}
ORDER BY tier, merit3 DESC, chain, step
