{% set backward, filters = false, false %}
{% include "_chain.cypher" %}
