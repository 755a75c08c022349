// The companies that gain and those that are hurt, side by side in each sector.

import { FILTERS } from "../address.js";
import { html, label } from "../dom.js";
import { more, nothing } from "../notices.js";
import { citation, companyLink, eventLink, markLegend, sentence } from "../statement.js";

const SIDES = { positive: ["追い風", "Gain"], negative: ["逆風", "Hurt"] };

export const ideas = {
  tab: ["追い風・逆風", "Who gains, who is hurt"],
  purpose: [
    "恩恵を受ける企業と打撃を受ける企業を、業種別に。",
    "Companies on each side, by sector, the best supported first.",
  ],
  route: "ideas",
  parameters: ["keyword", "hops", ...FILTERS],
  limit: 60,
  draw,
};

function draw(rows, limit) {
  if (!rows.length) return nothing();
  const ranked = rows.toSorted((a, b) => b.score - a.score);
  const heads = Object.entries(SIDES).map(([side, names]) =>
    html(
      `th.${side}`,
      { scope: "col" },
      label(...names),
      html("b", `${rows.length < limit ? "" : "上位"}${on(side, rows).length}社`),
    ),
  );
  const sectors = [...Map.groupBy(ranked, (row) => row.sector)].map(([sector, companies]) =>
    html(
      "tr",
      html("th", { scope: "row" }, sector || label("業種なし", "No sector")),
      Object.keys(SIDES).map((side) =>
        html(
          `td.${side}`,
          on(side, companies).map((row) => idea(row, ranked[0].score)),
        ),
      ),
    ),
  );
  return html(
    "section.page",
    html("p.caption", html("span", label(...ideas.purpose)), markLegend()),
    html(
      "table.card.sectors",
      html("thead", html("tr", html("th", { scope: "col" }, label("業種", "Sector")), heads)),
      html("tbody", sectors),
    ),
    more(rows.length, limit),
  );
}

const on = (side, rows) => rows.filter((row) => row.impact === side);

function idea(row, highest) {
  return html(
    "article.idea",
    html(
      "header",
      companyLink(row),
      html("meter", {
        value: row.score,
        max: highest,
        title: `スコア Score ${row.score}`,
        "aria-label": "スコア Score",
      }),
    ),
    html(
      "details",
      html(
        "summary",
        html(
          "span.route",
          row.events.map((event) => `${event} → `),
        ),
        row.effect,
      ),
      sentence(row),
      html("p.source", row.events.map(eventLink), citation(row)),
    ),
  );
}
