/** Translation. The English text is the key, and the server embeds the catalog in the page. */

import { find } from "./dom.js";

export const language = document.documentElement.lang;

/** @type {Record<string, string>} */
const catalog = JSON.parse(find("#catalog", HTMLScriptElement).text);
const numbers = new Intl.NumberFormat(language);

/**
 * @param {string} message A double-quoted literal, so that the catalog's test can find it.
 * @param {Record<string, string | number>} [values] What each `{name}` stands for.
 */
export function t(message, values = {}) {
  return (catalog[message] || message).replace(/\{(\w+)\}/g, (_placeholder, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

const clock = new Intl.DateTimeFormat(language, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(language, { dateStyle: "short", timeStyle: "short" });

/**
 * The time of day, with the date unless that is today.
 * @param {number} time Milliseconds since 1970.
 */
export function formatMoment(time) {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return (isToday ? clock : calendar).format(time);
}
