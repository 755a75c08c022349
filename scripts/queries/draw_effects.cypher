{% set backward = false %}
{% include "_draw_walk.cypher" %}
