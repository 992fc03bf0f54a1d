/** A canvas's size, colours and physics, as badges. */

import { element, icon } from "../playhall/dom.js";
import { t } from "../playhall/i18n.js";

/**
 * @typedef {object} Canvas
 * @property {string} id
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number} colors
 * @property {{engine: string, interval: number}} physics
 * @property {boolean} [private]
 * @property {number} [online]
 */

/** @type {Record<string, {label: string, tint: string} | undefined>} */
const ENGINES = {
  decay: { label: t("Decay"), tint: "peach" },
  rainbow: { label: t("Rainbow"), tint: "lilac" },
  wind: { label: t("Wind"), tint: "lime" },
  snow: { label: t("Snow"), tint: "sky" },
};

/** @param {Canvas} canvas */
export function badgesOf(canvas) {
  const { width, height, colors, physics } = canvas;
  return [
    physicsBadge(physics),
    element("span", { class: "badge" }, `${width} × ${height}`),
    element("span", { class: "badge" }, t("{count} colours", { count: colors })),
    canvas.private ? element("span", { class: "badge" }, icon("lock"), t("Private")) : "",
  ];
}

/** @param {Canvas["physics"]} physics */
export function physicsBadge({ engine, interval }) {
  if (engine === "normal") return "";
  const { label, tint } = ENGINES[engine] ?? { label: engine, tint: "sun" };
  const title = t("Every {seconds} s", { seconds: interval / 1000 });
  return element("span", { class: `badge tint-${tint}`, title }, icon(engine), label);
}
