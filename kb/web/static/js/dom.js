// Building elements. Children are nodes or plain text, never markup.

export const $ = (selector) => document.querySelector(selector);

/** An element from "tag.class.class", optional attributes (`onclick` and the like listen), and children. */
export function html(name, ...parts) {
  return build((tag) => document.createElement(tag), name, parts);
}

export function svg(name, ...parts) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), name, parts);
}

function build(create, name, parts) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null) element.setAttribute(key, value);
  }
  return fill(element, parts);
}

/** Replace an element's children. Lists are flattened, and what is false or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** A label in Japanese, with its English beside it. */
export const label = (japanese, english) => [japanese, html("i", { lang: "en" }, english)];

export const count = (number) => number.toLocaleString("ja-JP");

let fading;

/** Say something briefly, to the eye and to a screen reader. */
export function toast(...message) {
  fill($("#toast"), message);
  clearTimeout(fading);
  fading = setTimeout(() => fill($("#toast")), 4000);
}
