/** Tells screen readers what sighted players see happen. */

import { element, find } from "./dom.js";

/** @param {string} message */
export function announce(message) {
  // A new node is read out even when its text is the same as the last one's.
  find("#announcer", HTMLElement).replaceChildren(element("p", {}, message));
}
