{% set purpose = "Rare knowledge as Sakaji et al. rank it: company keywords over conditional probability." %}
{% set score, order, columns = "m.rarity", "rarity", "score AS rarity, 1 AS count, " %}
{% include "_ranked.cypher" %}
