// A keyword's chains: the graph, and beside it what has been chosen in it.

import { FILTERS, amended, here, isBackward } from "../address.js";
import { fill, html, label } from "../dom.js";
import { canvas, drawLinks } from "../graph/canvas.js";
import { inspect, inspector } from "../graph/inspector.js";
import { action, nothing } from "../notices.js";

export const chain = {
  tab: ["因果チェーン", "Chains"],
  purpose: [
    "企業をまたいでつながる、原因と結果の連鎖。",
    "Causes and effects joined across companies, to expand by clicking.",
  ],
  route: "graph",
  parameters: ["keyword", "hops", "backward", "to", "rare", "expand", "hide", ...FILTERS],
  limit: 10,
  draw,
};

// These outlive a drawing, so that the graph keeps its zoom and the focus.
const tools = html("p.canvas-tools");
const legend = html(
  "p.legend",
  html("span.up", label("↑ 増加", "Up")),
  html("span.down", label("↓ 減少", "Down")),
  html("span.level", label("方向なし", "Neither")),
  html("span.support", label("線の太さ＝企業数", "Width: companies")),
);
const element = html("section.chains", html("div.stage", tools, canvas, legend), inspector);

function draw(links, limit, keyword) {
  const hidden = here().getAll("hide").length;
  const restore = hidden && action(amended({ hide: null }), `非表示の${hidden}本を戻す`, "Restore");
  if (!links.length) {
    const turn = isBackward() ? ["結果をたどる", "Look for effects"] : ["原因をたどる", "Look for causes"];
    return nothing(restore, action(amended({ backward: !isBackward() }), ...turn));
  }
  fill(
    tools,
    html("button.button", { onclick: () => canvas.fit() }, label("全体", "Fit")),
    action(amended({ limit: 2 * limit }), "チェーンを増やす", "More chains"),
    here().has("expand") && action(amended({ expand: null }), "展開を戻す", "Collapse all"),
    restore,
  );
  drawLinks(links, keyword);
  inspect(links);
  return element;
}
