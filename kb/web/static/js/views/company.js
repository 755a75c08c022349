// One company: what drives it, what it fears, and the terms that mark it out.

import { keywordUrl } from "../address.js";
import { html, label } from "../dom.js";
import { more, nothing } from "../notices.js";
import { citation, companyName, eventLink, impact, markLegend, repeats, sentence } from "../statement.js";

const ROLES = { driver: ["業績の要因", "Drivers"], risk: ["リスク", "Risks"] };

export const company = {
  route: "company",
  parameters: ["code", "since", "until", "kind"],
  limit: 10,
  heading: ([row]) => row && [companyName(row), [html("span.code", row.code), row.sector]],
  draw,
};

function draw(rows, limit) {
  if (!rows.length) return nothing();
  const withRole = (role) => rows.filter((row) => row.role === role);
  const keywords = withRole("keyword").map(({ name }) => html("a.chip", { href: keywordUrl(name) }, name));
  const columns = Object.entries(ROLES).map(([role, names]) =>
    html(
      `section.card.${role}`,
      html("h2", label(...names)),
      withRole(role).map(factor),
      !withRole(role).length &&
        html("p.none", label("該当する記述はありません。", "None under these filters.")),
    ),
  );
  return html(
    "section.page",
    html(
      "div.caption",
      html("p.chips", keywords.length && html("span", label("特徴語", "Keywords")), keywords),
      markLegend(),
    ),
    html("div.factors", columns),
    more(Math.max(withRole("driver").length, withRole("risk").length), limit),
  );
}

function factor(row) {
  return html(
    "article",
    html("header.source", eventLink(row.name), impact(row), repeats(row), citation(row)),
    sentence(row),
  );
}
