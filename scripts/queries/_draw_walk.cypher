{% set rank = "rank_in" if backward else "rank_out" %}
{% macro step(link) %}{{ "<-[%s:LEADS_TO]-" % link if backward else "-[%s:LEADS_TO]->" % link }}{% endmacro %}
// Draw the events that {{ "lead to a keyword" if backward else "a keyword leads to" }}, two links deep.
// :param {keyword: "{{ "値上げ" if backward else "猛暑" }}", branch: 2, limit: 16}
// `branch` is how many links count as an event's best, by strength and by surprise.
MATCH (:Ngram {text: $keyword})-[:NAMES]->(a:Event)
MATCH path = (a){{ step("near") }}(b:Event){{ step("far") }}(c:Event)
WHERE near.{{ rank }} <= 4 * $branch AND far.{{ rank }} <= $branch AND c.name <> a.name
RETURN path
ORDER BY far.{{ rank }}, near.companies DESC, far.companies DESC, a.name, b.name, c.name LIMIT $limit
