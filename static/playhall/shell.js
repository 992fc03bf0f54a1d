/** What every page has: the theme switch, dialogs, and a player. */

import { signIn } from "./account.js";
import { mountAccountMenu, mountNameForms } from "./account-menu.js";
import { mountDialogs } from "./dialogs.js";
import { onClick } from "./dom.js";
import { identity } from "./identity.js";
import { browserStorage } from "./storage.js";
import { showRefusal } from "./toasts.js";

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  // Switching back to the system's theme means following the system again.
  browserStorage.set("theme", dataset.theme === system ? null : dataset.theme);
}

/** The account may be known at once, and nothing should connect before the page is listening. */
function scriptsHaveRun() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return new Promise((resolve) => {
    if (document.readyState === "complete" || load?.domContentLoadedEventStart) resolve(null);
    for (const event of ["DOMContentLoaded", "load"]) addEventListener(event, resolve);
  });
}

onClick("[data-switches-theme]", switchTheme);
mountDialogs();

/** Settles once requests and sockets carry this tab's account, or are known to go without. */
export const signedIn = identity
  ? Promise.all([identity, scriptsHaveRun()])
      .then(([account]) => signIn(account))
      .then(mountAccountMenu, showRefusal)
  : Promise.resolve();
mountNameForms(signedIn);
