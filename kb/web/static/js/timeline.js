// How often the keyword is cited as a cause, a bar a month.

import { ask, csvUrl } from "./api.js";
import { $, count, fill, html, label, svg } from "./dom.js";

const FEWEST_SLOTS = 24; // so that a lone month is a bar, not a slab
const figure = $("#timeline");
let latest = 0;

export async function showTimeline(parameters) {
  const turn = ++latest;
  // A keyword that is only ever an effect has no plot; any real fault is the view's to report.
  const rows = parameters
    ? await ask("timeline", parameters).then(
        ({ rows }) => rows,
        () => [],
      )
    : [];
  if (turn !== latest) return;
  const dated = rows.filter((row) => row.month);
  fill(figure, dated.length && plot(dated, parameters));
}

const monthNumber = (month) => 12 * month.slice(0, 4) + (month.slice(5) - 1);

function plot(rows, parameters) {
  const first = monthNumber(rows[0].month);
  const months = monthNumber(rows.at(-1).month) - first + 1;
  const slots = Math.max(months, FEWEST_SLOTS);
  const peak = Math.max(...rows.map((row) => row.companies));
  const total = rows.reduce((sum, row) => sum + row.statements, 0);
  const bars = rows.map(({ month, companies, statements }) => {
    const height = Math.max(companies / peak, 0.04);
    const x = monthNumber(month) - first + (slots - months) / 2 + 0.12;
    const title = `${month}　${count(companies)}社 companies　${count(statements)}件 statements`;
    return svg("rect", { x, y: 1 - height, width: 0.76, height }, svg("title", title));
  });
  const span = [...new Set([rows[0].month, rows.at(-1).month])].join(" 〜 ");
  const description = `${span}, ${total} statements, at most ${peak} companies a month`;
  return [
    html(
      "figcaption",
      html("span", label("原因に挙げた企業数", "Companies citing it, by month")),
      html(
        "a",
        { href: csvUrl("timeline", parameters), download: "", "aria-label": "推移 Timeline CSV" },
        "CSV",
      ),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${slots} 1`, preserveAspectRatio: "none", role: "img", "aria-label": description },
      bars,
    ),
    html("p", html("span", span), html("span", label(`最大 ${count(peak)}社`, "peak"))),
  ];
}
