{% set backward, filters = true, false %}
{% include "_chain.cypher" %}
