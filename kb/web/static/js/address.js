// The address bar holds all of the explorer's state, so every view can be shared and Back undoes every step.

export const FILTERS = ["since", "until", "sector", "kind"];

export const here = () => new URLSearchParams(location.search);

export function viewName() {
  if (here().get("code")) return "company";
  if (!here().get("keyword")) return "home";
  return ["chain", "ideas"].find((name) => name === here().get("view")) ?? "rare";
}

export const isBackward = () => here().get("backward") === "true";

/** Those of the present parameters that have these names. */
export const only = (...names) => new URLSearchParams([...here()].filter(([name]) => names.includes(name)));

/** A copy of the parameters with changes. A list repeats its name, and an empty value removes it. */
export function changed(parameters, changes) {
  const copy = new URLSearchParams(parameters);
  for (const [name, values] of Object.entries(changes)) {
    copy.delete(name);
    for (const value of [values].flat()) if (value) copy.append(name, value);
  }
  return copy;
}

/** This view, with changes. */
export const amended = (changes) => `/?${changed(here(), changes)}`;

/** A keyword's page, under the present filters. */
export function keywordUrl(keyword, view = here().get("view")) {
  return `/?${changed(only(...FILTERS), { keyword, view })}`;
}

/** A company's page. A sector filter could only empty it. */
export const companyUrl = (code) => `/?${changed(only("since", "until"), { code })}`;

export function go(url) {
  if (new URL(url, location).href !== location.href) history.pushState(null, "", url);
  dispatchEvent(new Event("popstate"));
}

/** Call `show` now and whenever the address changes, and follow the explorer's links without a reload. */
export function follow(show) {
  addEventListener("popstate", show);
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link?.pathname !== "/" || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href);
  });
  show();
}
