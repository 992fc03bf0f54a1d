/** Names for games that are easy to say across a classroom. */

import { t } from "../i18n.js";

export function friendlyName() {
  const teams = [
    t("Clever foxes"),
    t("Brave otters"),
    t("Wise owls"),
    t("Happy pandas"),
    t("Quick rabbits"),
    t("Curious cats"),
  ];
  return `${teams[randomBelow(teams.length)]} ${100 + randomBelow(900)}`;
}

/** @param {number} limit */
function randomBelow(limit) {
  return Math.floor(Math.random() * limit);
}
