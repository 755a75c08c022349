// The panel beside the graph: a link's sentences, an event's links, or every link.

import { FILTERS, amended, changed, keywordUrl, only } from "../address.js";
import { ask, csvUrl } from "../api.js";
import { count, fill, html, label } from "../dom.js";
import { action, failure } from "../notices.js";
import { citation, companyLink, direction, markLegend, sentence } from "../statement.js";
import {
  chosenEvent,
  chosenLink,
  collapse,
  dismiss,
  expand,
  isExpanded,
  linkName,
  linkUrl,
} from "./steps.js";

const MOST_SHOWN = 30;
const MOST_DOWNLOADED = 10_000;

export const inspector = html("aside.inspector", { "aria-label": "詳細 Details", tabindex: -1 });

export function inspect(links) {
  const link = links.find((link) => linkName(link) === chosenLink());
  const touching = links.filter((link) => [link.from_event, link.to_event].includes(chosenEvent()));
  const focused = inspector.contains(document.activeElement);
  fill(
    inspector,
    link ? evidence(link) : touching.length ? neighbours(chosenEvent(), touching) : overview(links),
  );
  inspector.scrollTop = 0;
  if (focused) inspector.focus();
}

const eventName = (event) => html(`span.${direction(event)}`, event);
const ends = (link) => [eventName(link.from_event), html("span.arrow", "→"), eventName(link.to_event)];
const button = (onclick, japanese, english) => html("button.button", { onclick }, label(japanese, english));
const close = () =>
  html("a.close", { href: amended({ link: null, event: null }), "aria-label": "閉じる Close" }, "×");

function list(links) {
  const items = links
    .toSorted((a, b) => b.companies - a.companies)
    .map((link) =>
      html(
        "a",
        { href: linkUrl(linkName(link)) },
        html("span", ends(link)),
        html("small", `${count(link.companies)}社`),
      ),
    );
  return html("nav.links", items);
}

function overview(links) {
  const hint = label(
    "線を選ぶと根拠の文を、事象を選ぶとその先を表示します。",
    "Choose a link for its sentences, or an event to expand it.",
  );
  return [
    html("header", html("h2", label(`リンク ${links.length}本`, "Links")), html("p.hint", hint)),
    list(links),
  ];
}

function neighbours(event, links) {
  const tools = [
    button(() => expand(event, true), "＋原因", "Causes"),
    button(() => expand(event, false), "＋結果", "Effects"),
    (isExpanded(event, true) || isExpanded(event, false)) &&
      button(() => collapse(event), "たたむ", "Collapse"),
    action(keywordUrl(event, "chain"), "ここを起点に", "Start here"),
    action(keywordUrl(event, "ideas"), "企業を見る", "Companies"),
  ];
  return [html("header", html("h2", eventName(event)), close(), html("p.chips", tools)), list(links)];
}

function evidence(link) {
  const parameters = changed(only(...FILTERS), {
    cause: link.from_event,
    effect: link.to_event,
    limit: MOST_SHOWN,
  });
  const statements = html("div.statements", quote(link)); // its clearest statement, until the rest arrive
  ask("link", parameters).then(
    ({ rows }) =>
      fill(
        statements,
        rows.map(quote),
        rows.length === MOST_SHOWN && html("p.hint", label("続きは CSV で。", "The CSV has the rest.")),
      ),
    (error) => fill(statements, failure(error)),
  );
  const download = { href: csvUrl("link", changed(parameters, { limit: MOST_DOWNLOADED })), download: "" };
  const tools = [
    html(
      "span.stated",
      label(`${count(link.companies)}社が記述`, link.companies > 1 ? "companies" : "company"),
    ),
    button(() => dismiss(linkName(link)), "非表示", "Dismiss"),
    html("a.button", download, label("CSV", "↓")),
  ];
  return [html("header", html("h2", ends(link)), close(), html("p.chips", tools), markLegend()), statements];
}

const quote = (row) => html("article", sentence(row), html("p.source", companyLink(row), citation(row)));
