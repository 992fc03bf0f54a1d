/** Copying text, also over plain http, where browsers withhold `navigator.clipboard`. */

import { element } from "./dom.js";
import { t } from "./i18n.js";
import { toast } from "./toasts.js";

/**
 * @param {string} text
 * @param {string} confirmation What to tell the player once it is copied.
 */
export async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text)) {
      prompt(t("Copy this:"), text);
      return;
    }
  }
  toast(confirmation);
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = element("textarea", { class: "visually-hidden", readonly: "" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
