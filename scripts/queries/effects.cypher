{% set purpose = "The effects of a keyword: statements whose cause mentions it, the surest first." %}
{% set score, order, columns = "cause.confidence", "confidence", "" %}
{% include "_ranked.cypher" %}
