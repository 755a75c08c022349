// What a company said, and where.

import { companyUrl, keywordUrl } from "./address.js";
import { html, label } from "./dom.js";

export const KINDS = {
  fact: ["事実", "Fact"],
  outlook: ["見通し", "Outlook"],
  risk: ["リスク", "Risk"],
  bookkeeping: ["会計", "Books"],
};
const IMPACTS = { positive: ["プラス", "Gain"], negative: ["マイナス", "Hurt"] };
const PARTS = { cause: ["原因", "Cause"], clue: ["手がかり", "Clue"], effect: ["結果", "Effect"] };

export const direction = (event) => ({ "↑": "up", "↓": "down" })[event.at(-1)] ?? "level";

export const eventLink = (event) =>
  html(`a.event.${direction(event)}`, { href: keywordUrl(event, "chain") }, event);

/** Filers write Latin names in full width, which is hard to read. */
export const companyName = (row) =>
  row.company.replace(/[Ａ-Ｚａ-ｚ０-９＆．　]/g, (wide) => wide.normalize("NFKC"));

export const companyLink = (row) =>
  html("a.company", { href: companyUrl(row.code) }, html("span.code", row.code), companyName(row));

export const impact = (row) =>
  IMPACTS[row.impact] && html(`span.tag.${row.impact}`, label(...IMPACTS[row.impact]));

export const repeats = (row) => row.count > 1 && html("span.tag", label(`${row.count}回`, "times"));

export const markLegend = () =>
  html(
    "span.marks",
    Object.entries(PARTS).map(([part, names]) => html(`mark.${part}`, label(...names))),
  );

/** The sentence, with its cause, clue and effect marked. */
export function sentence(row) {
  const characters = [...row.sentence]; // the spans count code points, and a string's indices do not
  const parts = characters.map(() => "");
  for (const part of ["effect", "cause", "clue"]) {
    for (const [start, end] of row.marks[part]) parts.fill(part, start, end);
  }
  const pieces = [];
  for (let start = 0, end = 1; start < parts.length; end++) {
    if (parts[end] === parts[start]) continue;
    const text = characters.slice(start, end).join("");
    pieces.push(parts[start] ? html(`mark.${parts[start]}`, text) : text);
    start = end;
  }
  return html("p.sentence", pieces);
}

/** When and where it was said, and as what. */
export function citation(row) {
  return html(
    "span.citation",
    { title: row.report },
    html("time", row.filed),
    row.page && html("span", `p. ${row.page}`),
    row.kind !== "fact" && html("span.tag", label(...KINDS[row.kind])),
  );
}
