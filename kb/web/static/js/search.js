// The search box and its suggestions.

import { companyUrl, go, keywordUrl } from "./address.js";
import { ask } from "./api.js";
import { $, count, fill, html, label } from "./dom.js";

const PAUSE = 120; // milliseconds without a key before asking
const CODE = /^(\d{3}[\dA-Z]|E\d{5})$/i;
const [form, box, list] = [$("#search"), $("#search input"), $("#suggestions")];
let offered = [];
let active = -1;
let waiting;

export function focusSearch() {
  box.focus();
  box.select();
}

const suggestions = (text) =>
  ask("suggest", { text }).then(
    ({ rows }) => rows,
    () => [],
  );
const urlOf = (row) => (row.type === "company" ? companyUrl(row.code) : keywordUrl(row.text));

async function suggest() {
  const text = box.value.trim();
  const rows = await suggestions(text);
  if (text === box.value.trim() && document.activeElement === box) offer(rows);
}

function offer(rows) {
  offered = rows;
  fill(list, rows.map(option));
  list.hidden = !rows.length;
  box.ariaExpanded = !list.hidden;
  highlight(-1);
}

function option(row, index) {
  const note =
    row.type === "company" ? row.code : row.companies && label(`${count(row.companies)}社`, "cite it");
  const attributes = { id: `suggestion-${index}`, role: "option", onclick: () => open(urlOf(row)) };
  return html(`li.${row.type}`, attributes, html("span", row.text), html("small", note));
}

function highlight(index) {
  active = index;
  [...list.children].forEach((item, at) => (item.ariaSelected = at === index));
  box.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function open(url) {
  box.value = "";
  box.blur();
  go(url);
}

/** Typed text is a keyword, unless only companies go by it. */
async function typedUrl(text) {
  const rows = await suggestions(text);
  const companies = rows.filter((row) => row.type === "company");
  const onlyCompanies = CODE.test(text.normalize("NFKC")) || companies.length === rows.length;
  return companies.length && onlyCompanies ? companyUrl(text) : keywordUrl(text);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (offered[active]) open(urlOf(offered[active]));
  else if (box.value.trim()) open(await typedUrl(box.value.trim()));
});
box.addEventListener("input", () => {
  highlight(-1);
  clearTimeout(waiting);
  waiting = setTimeout(suggest, PAUSE);
});
box.addEventListener("keydown", (event) => {
  if (event.isComposing) return; // the arrows and Escape belong to the input method
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const places = offered.length + 1; // the typed text is one of them
  if (step) event.preventDefault();
  if (step && list.hidden) suggest();
  else if (step) highlight(((active + 1 + step + places) % places) - 1);
  else if (event.key === "Escape") list.hidden ? box.blur() : offer([]);
});
box.addEventListener("click", suggest);
box.addEventListener("blur", () => offer([]));
list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the list open for the click
