{% set FILTERS = 'kinds: ["fact", "outlook"], since: "", until: "", sector: ""' %}

{# The filters, on a Cause node or a STATED edge. An empty string means no limit. #}
{% macro dated(x) %}
{{ x }}.kind IN $kinds AND ($since = '' OR {{ x }}.filed >= $since) AND ($until = '' OR {{ x }}.filed <= $until)
{%- endmacro %}
{% macro filtered(x) %}
{{ dated(x) }}
  AND ($sector = '' OR {{ x }}.sector = $sector)
{%- endmacro %}

{# A statement and its source, each part found by key: the one way that is quick on both engines. #}
{% macro statement(id, others) %}
MATCH (c:Cause {id: {{ id }}})
WITH {{ others }}, {{ id }}, c.code AS stating,
  {id: c.id, text: c.text, clue: c.clue, filed: c.filed, kind: c.kind, impact: c.impact,
   confidence: c.confidence, report: c.report, page: c.page, sentence: c.sentence, marks: c.marks} AS said
MATCH (e:Effect {id: {{ id }}})
WITH {{ others }}, stating, said, e.text AS effect_text
MATCH (company:Company {code: stating})
{%- endmacro %}
{% set STATEMENT_COLUMNS -%}
said.text AS cause, effect_text AS effect, company.code AS code, company.name AS company,
  company.sector AS sector, said.filed AS filed, said.impact AS impact, said.kind AS kind,
  said.confidence AS confidence, said.sentence AS sentence, said.page AS page, said.report AS report,
  said.id AS id, said.clue AS clue, said.marks AS marks
{%- endset %}

{# LadybugDB sorts in mid-query only before a LIMIT. #}
{% set ALL = "LIMIT 100000000" %}

{# The nth of a list. From the front the engines count from 0 and from 1, but they agree from the back. #}
{% macro nth(list, n) %}{{ list }}[{{ n }} - 1 - size({{ list }})]{% endmacro %}
