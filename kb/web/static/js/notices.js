// What stands where rows would: nothing found, something wrong, or more to come.

import { amended, companyUrl, here, keywordUrl } from "./address.js";
import { html, label } from "./dom.js";
import { isFiltered, unfilteredUrl } from "./options.js";

const TITLES = {
  0: ["サーバーに接続できません", "No connection"],
  400: ["条件を確認してください", "Check the search"],
  404: ["見つかりません", "Not found"],
};

export const action = (href, japanese, english) => html("a.button", { href }, label(japanese, english));

const loosen = () => isFiltered() && action(unfilteredUrl(), "絞り込みを解除", "Clear filters");

function notice(title, detail, ...actions) {
  return html(
    "section.notice",
    { role: "status" },
    html("h2", label(...title)),
    html("p", detail),
    html("p.chips", actions),
  );
}

export function nothing(...actions) {
  const risks = !here().has("kind") && !here().has("code");
  return notice(
    ["該当する記述がありません", "Nothing fits"],
    label(
      "この条件に合う因果関係を述べた開示はありません。",
      "No filing states such a link under these conditions.",
    ),
    actions,
    loosen(),
    risks && action(amended({ kind: "fact,outlook,risk" }), "リスクの記述も含める", "Include risks"),
  );
}

export function failure({ status, message, suggestions = [] }) {
  const title = TITLES[status] ?? ["回答できません", "No answer"];
  return notice(
    title,
    html("span", { lang: "en" }, message),
    suggestions.map((name) => html("a.chip", { href: suggestionUrl(name, message) }, name)),
    status === 400 ? loosen() : status !== 404 && action(location.href, "再試行", "Try again"),
  );
}

/** A suggestion stands in for whichever name the message says is unknown. */
function suggestionUrl(name, message) {
  const blamed = ["sector", "to"].find(
    (parameter) => here().has(parameter) && message.includes(here().get(parameter)),
  );
  if (blamed) return amended({ [blamed]: name });
  return here().has("code") ? companyUrl(name.split(" ")[0]) : keywordUrl(name);
}

/** A way to longer lists, where one is as long as was asked for. */
export function more(length, limit) {
  return length >= limit && html("p.more", action(amended({ limit: 2 * limit }), "さらに表示", "Show more"));
}
