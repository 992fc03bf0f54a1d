/** The badge in the top bar. A page may have several connections; it shows the worst off. */

import { find } from "./dom.js";
import { t } from "./i18n.js";

/** @typedef {import("./connection.js").ConnectionState} ConnectionState */

/** @type {ConnectionState[]} */
const WORST_FIRST = ["closed", "reconnecting", "connecting", "online"];

/** @type {Map<object, ConnectionState>} */
const states = new Map();

/**
 * @param {object} connection
 * @param {ConnectionState} state
 */
export function showConnectionState(connection, state) {
  const present = new Set(states.set(connection, state).values());
  const worst = WORST_FIRST.find((candidate) => present.has(candidate)) ?? state;
  const badge = find("#connection", HTMLElement);
  if (badge.dataset.state === worst) return;
  const labels = {
    connecting: t("Connecting…"),
    online: t("Live"),
    reconnecting: t("Reconnecting…"),
    closed: t("Disconnected"),
  };
  badge.hidden = false;
  badge.dataset.state = worst;
  find("span", HTMLElement, badge).textContent = labels[worst];
}
