{% from "_parts.cypher" import FILTERS, ALL, STATEMENT_COLUMNS, dated, filtered, statement, nth %}
// The companies that gain from a keyword and those that it hurts, directly or down a chain of up to three hops.
// :param {keyword: "円安", hops: 2, limit: 20, {{ FILTERS }}}
// The sector chooses the companies; the links that lead to them may be anyone's.
MATCH (:Ngram {text: $keyword})-[:NAMES]->(first:Event)
WITH first.name AS event0, first.name AS tip0, '|' + first.item + '|' AS items0, 1.0 AS reach0
{% for n in (1, 2) %}
{% set p = n - 1 %}
{% set state = "%s, tip%d, items%d, reach%d" % ("event0" if n == 1 else "event0, event1", p, p, p) %}

// Go on to the strongest events {{ "one link" if n == 1 else "two links" }} away, keeping those found so far.
MATCH (a{{ n }}:Event {name: tip{{ p }}})
OPTIONAL MATCH (a{{ n }})-[s{{ n }}:STATED]->(b{{ n }}:Event)
WHERE {{ n }} < $hops AND b{{ n }}.role = 'topic' AND {{ dated("s%d" % n) }}
WITH {{ state }}, coalesce(b{{ n }}.name, '') AS name{{ n }}, coalesce(b{{ n }}.item, '') AS item{{ n }},
  coalesce(max(s{{ n }}.reach), 0.0) AS weight{{ n }}, count(DISTINCT s{{ n }}.code) AS support{{ n }}
UNWIND [0, 1] AS moves{{ n }}
WITH {{ state }}, name{{ n }}, item{{ n }}, weight{{ n }}, support{{ n }},
  moves{{ n }} = 0 OR name{{ n }} = '' OR weight{{ n }} = 0{{ " OR event1 = ''" if n == 2 else "" }} OR items{{ p }} CONTAINS ('|' + item{{ n }} + '|') AS stays{{ n }}
WITH DISTINCT {{ "event0" if n == 1 else "event0, event1" }},
  CASE WHEN stays{{ n }} THEN '' ELSE name{{ n }} END AS event{{ n }},
  CASE WHEN stays{{ n }} THEN tip{{ p }} ELSE name{{ n }} END AS tip{{ n }},
  CASE WHEN stays{{ n }} THEN items{{ p }} ELSE items{{ p }} + item{{ n }} + '|' END AS items{{ n }},
  CASE WHEN stays{{ n }} THEN reach{{ p }} ELSE reach{{ p }} * 0.6 * weight{{ n }} * support{{ n }} / (support{{ n }} + 3) END AS reach{{ n }}
ORDER BY reach{{ n }} DESC, event0, event1{{ ", event2" if n == 2 else "" }} LIMIT {{ 8 * n }}
{% endfor %}

// What each company says that those events do to it. Saying so again and again counts up to double.
MATCH (a:Event {name: tip2})
OPTIONAL MATCH (a)-[s:STATED]->(:Event)
WHERE s.stake > 0 AND {{ filtered("s") }}
WITH event0, event1, event2, reach2, s.code AS firm, s.impact AS way, right(s.evidence, 11) AS key,
  max(s.stake) AS clarity, max(s.weight) AS firmness
WHERE event1 = '' OR (firmness >= {{ FIRM }} AND clarity >= 0.5)
WITH event0, event1, event2, reach2, firm, way, key, clarity
ORDER BY clarity DESC, key {{ ALL }}
WITH event0, event1, event2, reach2, firm, way, collect(key) AS keys, max(clarity) AS stake, count(*) AS said_so
WHERE firm IS NOT NULL
UNWIND keys[..1] AS proof
WITH event0, event1, event2, firm, way, proof, reach2 * stake * (2 - 2.0 / (said_so + 1)) AS value
ORDER BY value DESC, proof DESC, event0, event1, event2 {{ ALL }}

// A company goes on the side of its best evidence, less half of the best against it.
WITH firm, collect({event0: event0, event1: event1, event2: event2, proof: proof, way: way}) AS claims,
  max(CASE WHEN way = 'positive' THEN value ELSE 0.0 END) AS gain,
  max(CASE WHEN way = 'negative' THEN value ELSE 0.0 END) AS harm
UNWIND claims[..1] AS claim
WITH firm, claim, CASE WHEN gain > harm THEN gain - harm / 2 ELSE harm - gain / 2 END AS net
ORDER BY net DESC, firm {{ ALL }}

// The two sides share the limit.
WITH claim.way AS side, collect({claim: claim, net: net}) AS ranked
WITH side, ranked[..$limit] AS leading
UNWIND range(1, size(leading)) AS place
WITH side, place, {{ nth("leading", "place") }} AS idea ORDER BY place, side DESC LIMIT $limit
WITH side, place, idea, idea.claim.proof AS chosen
{{ statement("chosen", "side, place, idea") }}
RETURN idea.net AS score,
  CASE WHEN idea.claim.event1 = '' THEN [idea.claim.event0]
    WHEN idea.claim.event2 = '' THEN [idea.claim.event0, idea.claim.event1]
    ELSE [idea.claim.event0, idea.claim.event1, idea.claim.event2] END AS events,
  {{ STATEMENT_COLUMNS }}
ORDER BY side DESC, place
