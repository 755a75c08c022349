{% set backward, filters = false, true %}
{% include "_chain.cypher" %}
