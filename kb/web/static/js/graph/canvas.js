// Drawing links. The library lays them out, pans and zooms; this adds meaning, handles and the keyboard.

import "/lib/dagre/cdn/index.js";
import { go, here, only } from "../address.js";
import { count, html, label, svg, toast } from "../dom.js";
import { direction } from "../statement.js";
import { boxOf, reroute } from "./routes.js";
import { chosenEvent, chosenLink, dismiss, expand, linkName, linkUrl, open } from "./steps.js";

const FONT_SIZE = 14; // as in graph.css; a Japanese character is as wide as that
const LONGEST_NAME = 16;
const LAYOUT = { rankdir: "LR", nodesep: 20, edgesep: 18, ranksep: 88, marginx: 28, marginy: 16 };

export const canvas = html("spaday-dagre");
canvas.transition = 0; // its animation would undo `reroute`
let drawn = { subject: "", links: [], expansions: 0 };

export function drawLinks(links, keyword) {
  const subject = String(only("keyword", "backward"));
  const expansions = here().getAll("expand").length;
  if (links !== drawn.links) {
    const same = subject === drawn.subject;
    withdrawHandles();
    canvas.graph = graphOf(links, keyword);
    if (!same) canvas.layout = LAYOUT; // which also fits the graph to the window
    const inVain = same && expansions > drawn.expansions && links.length === drawn.links.length;
    toast(inVain && label("これ以上のリンクはありません", "No more links that way"));
    reroute(nodes(), edges());
    describe(links);
  }
  drawn = { subject, links, expansions };
  showChoice();
}

function graphOf(links, keyword) {
  const events = new Set(links.flatMap((link) => [link.from_event, link.to_event]));
  const nodes = [...events].map((id) => {
    const characters = [...id];
    if (characters.length > LONGEST_NAME)
      characters.splice(LONGEST_NAME - 2, characters.length - LONGEST_NAME + 1, "…");
    const size = { width: FONT_SIZE * characters.length + 26, height: 32 };
    return {
      id,
      label: characters.join(""),
      class: `${direction(id)} ${id === keyword ? "start" : ""}`,
      ...size,
    };
  });
  const edges = links.map((link) => ({
    source: link.from_event,
    target: link.to_event,
    class: direction(link.to_event),
  }));
  return { nodes, edges };
}

const nodes = () => canvas.querySelectorAll("[data-node-id]");
const edges = () => canvas.querySelectorAll("[data-edge-source]");
const nameOf = ({ dataset }) => linkName({ from_event: dataset.edgeSource, to_event: dataset.edgeTarget });

/** Give each part a name and a place in the tab order, and each link its width. */
function describe(links) {
  const support = new Map(links.map((link) => [linkName(link), link.companies]));
  const strongest = Math.max(10, ...support.values()); // so that two companies never look like a crowd
  const button = (part, name) => Object.assign(part, { role: "button", tabIndex: 0, ariaLabel: name });
  Object.assign(canvas.querySelector("svg"), { role: "group", ariaLabel: "因果チェーン Chains" });
  for (const node of nodes()) button(node, node.dataset.nodeId);
  for (const edge of edges()) {
    const companies = support.get(nameOf(edge));
    button(edge, nameOf(edge));
    edge.style.setProperty("--width", `${1 + 5.5 * Math.sqrt(companies / strongest)}px`);
    edge.querySelector("title")?.remove();
    edge.append(svg("title", `${nameOf(edge)}　${count(companies)}社 companies`));
    nodes()[0].before(edge); // under the events, whose handles must stay within reach
  }
  // The library sizes arrowheads by the line's width, which makes those of strong links huge.
  const arrow = { markerUnits: "userSpaceOnUse", markerWidth: 13, markerHeight: 13, refX: 5.5 };
  for (const [name, value] of Object.entries(arrow)) canvas.querySelector("marker").setAttribute(name, value);
}

function showChoice() {
  for (const node of nodes()) node.classList.toggle("chosen", node.dataset.nodeId === chosenEvent());
  for (const edge of edges()) edge.classList.toggle("chosen", nameOf(edge) === chosenLink());
}

/** A ＋ on each side of the event under the pointer: the left adds causes, and the right effects. */
function offerHandles(node) {
  const { x, y, half } = boxOf(node);
  const handles = [true, false].map((backward) => {
    const onclick = (event) => {
      event.stopPropagation();
      expand(node.dataset.nodeId, backward);
    };
    return svg(
      `g.handle.${backward ? "causes" : "effects"}`,
      { transform: `translate(${backward ? x - half : x + half} ${y})`, onclick },
      svg("title", backward ? "原因を展開 Add causes" : "結果を展開 Add effects"),
      svg("circle", { r: 10 }),
      svg("path", { d: "M-4.5 0h9M0-4.5v9" }),
    );
  });
  withdrawHandles();
  node.append(...handles);
}

function withdrawHandles() {
  for (const handle of canvas.querySelectorAll(".handle")) handle.remove();
}

function press(event) {
  const { nodeId, edgeSource } = event.target.dataset;
  const link = edgeSource && nameOf(event.target);
  const key = { " ": "Enter", Backspace: "Delete" }[event.key] ?? event.key;
  const actions = nodeId
    ? {
        Enter: () => open(nodeId),
        ArrowLeft: () => expand(nodeId, true),
        ArrowRight: () => expand(nodeId, false),
      }
    : link && { Enter: () => go(linkUrl(link)), Delete: () => dismiss(link) };
  if (!actions?.[key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  actions[key]();
}

/** Pan to a part that the keyboard has reached outside the window. */
function reveal({ target }) {
  const [part, frame] = [target.getBoundingClientRect(), canvas.getBoundingClientRect()];
  const outside =
    part.left < frame.left || part.right > frame.right || part.top < frame.top || part.bottom > frame.bottom;
  if (outside && target.matches(":focus-visible"))
    canvas.focusNode(target.dataset.nodeId ?? target.dataset.edgeTarget);
}

canvas.addEventListener("dagre-node-click", ({ detail }) => open(detail.id));
canvas.addEventListener("dagre-edge-click", ({ detail }) => {
  go(linkUrl(linkName({ from_event: detail.source, to_event: detail.target })));
});
canvas.addEventListener("pointerover", ({ target }) => {
  const node = target.closest("[data-node-id]");
  if (!node) withdrawHandles();
  else if (!node.querySelector(".handle")) offerHandles(node);
});
canvas.addEventListener("keydown", press);
canvas.addEventListener("focusin", reveal);
