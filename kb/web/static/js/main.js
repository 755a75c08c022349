// From the address to the page. A view names its API route and parameters, and draws the rows.

import { FILTERS, changed, follow, go, here, keywordUrl, only, viewName } from "./address.js";
import { ask, csvUrl } from "./api.js";
import { $, fill, html, label, toast } from "./dom.js";
import { failure } from "./notices.js";
import { showOptions } from "./options.js";
import { focusSearch } from "./search.js";
import { showTimeline } from "./timeline.js";
import { chain } from "./views/chain.js";
import { company } from "./views/company.js";
import { home } from "./views/home.js";
import { ideas } from "./views/ideas.js";
import { rare } from "./views/rare.js";

const TABS = { rare, chain, ideas };
const VIEWS = { ...TABS, company, home };
const main = $("main");
let latest = 0;
let shown;

async function show() {
  const turn = ++latest;
  const view = VIEWS[viewName()];
  const parameters = changed(only(...view.parameters), { limit: here().get("limit") ?? view.limit });
  showFrame(view, parameters);
  main.ariaBusy = true;
  const answer = await ask(view.route, parameters).catch((error) => error);
  if (turn !== latest) return;

  const failed = answer instanceof Error;
  showHeading(view, failed ? { rows: [] } : answer);
  const content = failed
    ? failure(answer)
    : view.draw(answer.rows, Number(parameters.get("limit")), answer.keyword);
  const [scrolled, subject] = [main.scrollTop, String(changed(here(), { limit: null }))];
  if (content.parentNode !== main) fill(main, content);
  main.scrollTop = subject === shown ? scrolled : 0; // "Show more" keeps the place
  shown = subject;
  $("#download").hidden = failed;
  main.ariaBusy = false;
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
}

function showFrame(view, parameters) {
  const keyword = view.tab && here().get("keyword");
  $("#subject").hidden = view === home;
  $("#download").href = csvUrl(view.route, parameters);
  for (const tab of $("#tabs").children) {
    tab.href = keywordUrl(keyword, tab.dataset.view);
    tab.ariaCurrent = TABS[tab.dataset.view] === view ? "page" : null;
  }
  $("#tabs").hidden = !keyword;
  showOptions(view === company ? ["fact", "outlook", "risk"] : ["fact", "outlook"]);
  showTimeline(keyword && only("keyword", ...FILTERS));
}

function showHeading(view, { rows, keyword }) {
  const typed = here().get("keyword") ?? here().get("code");
  const reread = keyword && keyword !== typed.normalize("NFKC").toUpperCase().trim();
  const [title, remark] = view.heading?.(rows) ?? [
    keyword || typed,
    reread && label(`「${typed}」を読み替えました`, "Read as this keyword"),
  ];
  fill($("h1"), title);
  fill($("#remark"), remark);
  document.title = [title, view.tab?.[0], "kb"].filter(Boolean).join(" · ");
}

function shortcut(event) {
  if (
    event.target.matches("input:not([type=checkbox]), select") ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  const tab = !$("#tabs").hidden && $("#tabs").children[Number(event.key) - 1];
  if (tab) go(tab.href);
  else if (event.key === "/") focusSearch();
  else return;
  event.preventDefault();
}

fill(
  $("#tabs"),
  Object.entries(TABS).map(([name, view], index) =>
    html("a", { "data-view": name, "aria-keyshortcuts": index + 1 }, label(...view.tab)),
  ),
);
$("#share").addEventListener("click", () =>
  navigator.clipboard.writeText(location.href).then(
    () => toast(label("URL をコピーしました", "Link copied")),
    () => toast(label("アドレスバーからコピーしてください", "Copy it from the address bar")),
  ),
);
addEventListener("keydown", shortcut);
follow(show);
if (viewName() === "home") focusSearch();
