// A keyword's least obvious effects.

import { FILTERS } from "../address.js";
import { html, label } from "../dom.js";
import { more, nothing } from "../notices.js";
import { citation, companyLink, impact, markLegend, repeats, sentence } from "../statement.js";

export const rare = {
  tab: ["意外な因果", "Rare knowledge"],
  purpose: [
    "そのキーワードがもたらした、思いつきにくい結果。",
    "The least obvious effects that companies put down to it.",
  ],
  route: "rare",
  parameters: ["keyword", "ranking", ...FILTERS],
  limit: 20,
  draw,
};

function draw(rows, limit) {
  if (!rows.length) return nothing();
  return html(
    "section.page",
    html("p.caption", html("span", label(...rare.purpose)), markLegend()),
    html(
      "ol.card.findings",
      rows.map((row) => finding(row, rows[0].rarity)),
    ),
    more(rows.length, limit),
  );
}

function finding(row, highest) {
  return html(
    "li",
    html("div", html("h2", row.effect), sentence(row)),
    html(
      "div.source",
      companyLink(row),
      html("p", row.sector && html("span", row.sector), citation(row)),
      html("p", impact(row), repeats(row)),
    ),
    html(
      "div.score",
      { title: "意外性 Rarity" },
      row.rarity?.toLocaleString("en", { maximumSignificantDigits: 2 }),
      html("meter", { value: row.rarity, max: highest, "aria-label": "意外性 Rarity" }),
    ),
  );
}
