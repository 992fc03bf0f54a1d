/** Short notices that go away by themselves. */

import { announce } from "./announcer.js";
import { Refusal } from "./api.js";
import { element, find, icon } from "./dom.js";

const MOST_TOASTS = 3;
const LIFETIME_MS = { success: 3000, refusal: 6000 };

/**
 * @param {string} message
 * @param {"success" | "refusal"} [kind]
 */
export function toast(message, kind = "success") {
  const tray = find("#toasts", HTMLElement);
  // One stroke can be refused many times a second, always for the same reason.
  if ([...tray.children].some((shown) => shown.textContent === message)) return;

  const mark = icon(kind === "success" ? "check" : "alert");
  const notice = element("p", { class: `toast toast-${kind}` }, mark, message);
  tray.append(notice);
  if (tray.children.length > MOST_TOASTS) tray.firstElementChild?.remove();
  setTimeout(() => notice.remove(), LIFETIME_MS[kind]);
  announce(message);

  // Showing the tray anew lifts it above any dialog that has opened since.
  tray.togglePopover(false);
  tray.togglePopover(true);
}

/**
 * For `.catch(showRefusal)`. Anything but a Refusal is a bug, and is thrown on.
 * @param {unknown} error
 */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message, "refusal");
}
