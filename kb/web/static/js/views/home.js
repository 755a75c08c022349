// The first page: what is stored, and keywords to start from.

import { keywordUrl } from "../address.js";
import { ask } from "../api.js";
import { count, fill, html, label } from "../dom.js";
import { direction } from "../statement.js";
import { chain } from "./chain.js";
import { ideas } from "./ideas.js";
import { rare } from "./rare.js";

export const home = { route: "suggest", parameters: [], limit: 24, draw };

function draw(starters) {
  const totals = html("dl.totals");
  // A Neo4j can be served without its store, and then there are no counts.
  ask("status").then(({ rows }) => fill(totals, figures(rows)), console.warn);
  const chips = starters.map(({ text }) =>
    html(`a.chip.${direction(text)}`, { href: keywordUrl(text) }, text),
  );
  return html(
    "section.home",
    html("h2", "何が、何を引き起こしたか。"),
    html("p.lead", { lang: "en" }, "What caused what, in the words of the companies' own filings."),
    totals,
    html("h3", label("キーワードから始める", "Start from a keyword")),
    html(
      "p.chips",
      chips.length ? chips : label("まだ因果関係がありません。", "Add filings with kb ingest PATH."),
    ),
    starters.length && tour(starters[0].text),
  );
}

function tour(keyword) {
  const cards = Object.entries({ rare, chain, ideas }).map(([name, view], index) =>
    html(
      "a.card",
      { href: keywordUrl(keyword, name) },
      html("h3", html("kbd", String(index + 1)), label(...view.tab)),
      html("p", label(...view.purpose)),
    ),
  );
  return html("div.tour", cards);
}

function figures(status) {
  return [
    [["企業", "Companies"], count(status.companies)],
    [["開示書類", "Reports"], count(status.reports)],
    [["因果関係", "Causal pairs"], count(status.pairs)],
    [["提出日", "Filed"], status.first ? `${status.first.slice(0, 7)} 〜 ${status.last.slice(0, 7)}` : "–"],
  ].map(([names, value]) => html("div", html("dt", label(...names)), html("dd", value)));
}
