/** One canvas in the gallery. */

import { urlOf } from "../playhall/api.js";
import { element, icon } from "../playhall/dom.js";
import { t } from "../playhall/i18n.js";
import { badgesOf } from "./facts.js";
import { PAPER } from "./palettes.js";

const THUMBNAIL_SIDE = "320";

export class CanvasCard {
  #thumbnail = element("img", { alt: "", loading: "lazy" });
  #badges = element("p", { class: "row" });
  #online = element("span", { class: "badge tint-mint canvas-online" });
  #invitation = element(
    "p",
    { class: "canvas-blank", hidden: "" },
    element("span", { class: "step-icon tint-lilac" }, icon("brush")),
    t("Be the first to paint"),
  );
  #wasBusy = false;

  /** @param {import("./facts.js").Canvas} canvas */
  constructor(canvas) {
    this.#thumbnail.addEventListener("load", () => {
      this.#invitation.hidden = !isBlank(this.#thumbnail);
    });
    this.element = element(
      "li",
      {},
      element(
        "a",
        { class: "card canvas-card", href: urlOf(`/pixelsmash/${canvas.id}`) },
        element("div", { class: "canvas-thumbnail" }, this.#thumbnail, this.#invitation),
        element("h3", { class: "clipped", dir: "auto" }, canvas.name),
        this.#badges,
        this.#online,
      ),
    );
  }

  /**
   * @param {import("./facts.js").Canvas} canvas
   * @param {string} game The title of the game on it, or "".
   */
  update(canvas, game) {
    const { id, online = 0 } = canvas;
    this.#badges.replaceChildren(...badgesOf(canvas, game));
    this.#online.hidden = online === 0;
    this.#online.replaceChildren(icon("players"), t("{count} online", { count: online }));

    // An unwatched canvas rests, so its picture is still good.
    if (online > 0 || this.#wasBusy || !this.#thumbnail.src) {
      this.#thumbnail.src = urlOf(`/game/${id}.png`, { fit: THUMBNAIL_SIDE, at: `${Date.now()}` });
    }
    this.#wasBusy = online > 0;
  }
}

/**
 * Bare paper would pass for a picture that failed to load.
 * @param {HTMLImageElement} picture
 */
function isBlank(picture) {
  const { naturalWidth: width, naturalHeight: height } = picture;
  const sheet = Object.assign(element("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  context.drawImage(picture, 0, 0);
  const paper = [...PAPER, 0xff];
  return context.getImageData(0, 0, width, height).data.every((byte, at) => byte === paper[at % 4]);
}
