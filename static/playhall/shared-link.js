/** A link to hand to another device: its QR code, its text, and a warning if it cannot travel. */

import { isLoopback } from "./addresses.js";
import { copy } from "./clipboard.js";
import { find } from "./dom.js";
import { t } from "./i18n.js";

/**
 * @param {HTMLElement} dialog Holds the macro `shared_link`.
 * @param {string} url
 * @param {string} qr The address of the picture.
 */
export function showSharedLink(dialog, url, qr) {
  const field = find(".shared-link input", HTMLInputElement, dialog);
  field.value = url;
  field.onfocus = () => field.select();
  find(".qr", HTMLImageElement, dialog).src = qr;
  find(".loopback-note", HTMLElement, dialog).hidden = !isLoopback(url);
  find(".shared-link button", HTMLElement, dialog).onclick = () => copy(url, t("Link copied."));
}
