{% set backward = true %}
{% include "_draw_walk.cypher" %}
