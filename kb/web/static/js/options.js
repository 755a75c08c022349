// The row of filters and options. Each field is named as its parameter, and an empty value is the default.

import { FILTERS, amended, go, here, viewName } from "./address.js";
import { ask } from "./api.js";
import { $, fill, html, label } from "./dom.js";
import { KINDS } from "./statement.js";

const form = $("#options");
const sectors = form.elements.sector;
const fields = () => form.querySelectorAll("[name]:not([name=kind]):enabled");

export const isFiltered = () => FILTERS.some((name) => here().has(name));
export const unfilteredUrl = () => amended(Object.fromEntries(FILTERS.map((name) => [name, null])));

/** Make the fields say what the address says. */
export function showOptions(defaultKinds) {
  for (const group of form.querySelectorAll("[data-view]")) {
    group.hidden = group.disabled = group.dataset.view !== viewName();
  }
  offerSector(here().get("sector") ?? "");
  sectors.hidden = viewName() === "company";
  for (const field of fields()) {
    field.value = here().get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = ""; // the default, spelled out
  }
  const kinds = here().has("kind") ? here().getAll("kind").join().split(",") : defaultKinds;
  for (const box of form.elements.kind) box.checked = kinds.includes(box.value);
  Object.assign($("#clear"), { hidden: !isFiltered(), href: unfilteredUrl() });
}

function offerSector(sector) {
  if (![...sectors.options].some((option) => option.value === sector)) sectors.add(new Option(sector));
}

fill(
  $("#kinds"),
  Object.entries(KINDS).map(([value, names]) =>
    html("label", html("input", { type: "checkbox", name: "kind", value }), label(...names)),
  ),
);
form.addEventListener("change", ({ target: { name, value } }) => {
  go(amended({ [name]: name === "kind" ? new FormData(form).getAll("kind").join() : value.trim() }));
});
// Where this fails, so does the view, which says why.
ask("sectors").then(({ rows }) => rows.forEach((row) => offerSector(row.sector)), console.warn);
