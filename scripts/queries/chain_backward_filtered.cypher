{% set backward, filters = true, true %}
{% include "_chain.cypher" %}
