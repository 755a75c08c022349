{% set purpose = "Rare knowledge by that paper's baseline: conditional probability alone." %}
{% set score, order, columns = "m.baseline", "rarity", "score AS rarity, 1 AS count, " %}
{% include "_ranked.cypher" %}
