/** Finding and making elements. Strings only ever become text nodes, never markup. */

const ICONS = new URL("./icons.svg", import.meta.url).href;

/**
 * The element that the template promises. A missing one fails here, by name.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} at "${selector}"`);
  return found;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function findAll(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((found) =>
    found instanceof type ? [found] : [],
  );
}

/**
 * @param {string} selector
 * @param {() => void} action Runs on a click on any match.
 */
export function onClick(selector, action) {
  for (const target of findAll(selector, HTMLElement)) target.addEventListener("click", action);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function svgElement(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name The id of a symbol in icons.svg. */
export function icon(name) {
  const use = svgElement("use", { href: `${ICONS}#${name}` });
  return svgElement("svg", { class: "icon", "aria-hidden": "true" }, use);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [classes]
 */
export function button(label, action, classes = "button") {
  const made = element("button", { type: "button", class: classes }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} name The icon's.
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  const made = button("", action, "button button-icon button-quiet");
  return fill(made, { title: label, "aria-label": label }, [icon(name)]);
}

/**
 * @template {Element} T
 * @param {T} made
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
