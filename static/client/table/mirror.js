/** A client's copy of its view: read whole once, then kept up by deltas. */

import { ATTRIBUTES, GAME_STATE } from "./shapes.js";
import { parseXml } from "./xml.js";

/** @import { Attribute, Fields, Scalar, Shape, State } from "./shapes.js" */
/** @import { XmlElement, XmlParser } from "./xml.js" */

const TYPES = /** @type {Attribute["type"][]} */ (Object.keys(ATTRIBUTES));

/** @type {State} */
export const EMPTY_STATE = blank(GAME_STATE);

/**
 * @param {string} xml
 * @param {XmlParser} [Parser]
 * @returns {State}
 */
export function readState(xml, Parser) {
  return applyDelta(EMPTY_STATE, xml, Parser);
}

/**
 * A new state, which shares with the old one all that the delta does not mention.
 * @param {State} state
 * @param {string} xml
 * @param {XmlParser} [Parser]
 * @returns {State}
 */
export function applyDelta(state, xml, Parser) {
  const root = parseXml(xml, Parser);
  if (!fits(GAME_STATE, root)) throw new SyntaxError(`<${root.tag}> is not a GameState`);
  return merge(GAME_STATE, state, root);
}

/**
 * @param {Shape} shape
 * @returns {any}
 */
function blank(shape) {
  switch (shape.kind) {
    case "scalar":
      return shape.blank;
    case "record":
      return Object.fromEntries(
        Object.entries(shape.fields).map(([key, field]) => [key, blank(field)]),
      );
    case "list":
      return new Map();
    case "guids":
      return [];
    case "attribute":
      return { ...blank(ATTRIBUTES.String), type: "String" };
  }
}

/**
 * @param {Shape} shape
 * @param {any} before
 * @param {XmlElement} element
 * @returns {any}
 */
function merge(shape, before, element) {
  switch (shape.kind) {
    case "scalar":
      return readScalar(shape.blank, element.text);
    case "record":
      return mergeRecord(shape.fields, before, element);
    case "list":
      return mergeList(shape.item, before, element);
    case "guids":
      return mergeGuids(before, element);
    case "attribute":
      return readAttribute(element);
  }
}

/**
 * @param {Fields} fields
 * @param {Record<string, unknown>} before
 * @param {XmlElement} element
 */
function mergeRecord(fields, before, element) {
  const after = { ...before };
  for (const [key, field] of Object.entries(fields)) {
    const child = element.children.find((each) => fits(field, each));
    if (child) after[key] = merge(field, before[key], child);
  }
  return after;
}

/**
 * @param {Shape} item
 * @param {Map<string, unknown>} before
 * @param {XmlElement} element
 */
function mergeList(item, before, element) {
  const after = new Map(before);
  for (const child of element.children) {
    const guid = textOf(child, "Guid");
    if (!guid) throw new SyntaxError(`<${child.tag}> has no Guid`);
    if (textOf(child, "IsDeleted") === "true") after.delete(guid);
    else after.set(guid, merge(item, after.get(guid) ?? blank(item), child));
  }
  return after;
}

/**
 * A spliced list starts with `Keep`: how many of the old one's first Guids stay.
 * @param {string[]} before
 * @param {XmlElement} element
 */
function mergeGuids(before, element) {
  const given = element.children.filter((child) => child.tag === "Guid");
  const kept = before.slice(0, Number(textOf(element, "Keep") ?? 0));
  return kept.concat(given.map((child) => child.text));
}

/**
 * An attribute always comes whole, and perhaps as another type than before.
 * @param {XmlElement} element
 */
function readAttribute(element) {
  const type = typeOf(element);
  if (!type) throw new SyntaxError(`<${element.tag}> is not an attribute`);
  return { ...merge(ATTRIBUTES[type], blank(ATTRIBUTES[type]), element), type };
}

/** @type {(like: Scalar, text: string) => Scalar} */
function readScalar(like, text) {
  if (typeof like === "boolean") return text === "true";
  return typeof like === "number" ? Number(text) : text;
}

/** @type {(shape: Shape, element: XmlElement) => boolean} */
function fits(shape, element) {
  return shape.kind === "attribute" ? Boolean(typeOf(element)) : shape.tag === element.tag;
}

/** @param {XmlElement} element */
function typeOf(element) {
  return TYPES.find((type) => fits(ATTRIBUTES[type], element));
}

/** @type {(element: XmlElement, tag: string) => string | undefined} */
function textOf(element, tag) {
  return element.children.find((child) => child.tag === tag)?.text;
}
