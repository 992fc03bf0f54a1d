/** The controls around the board: tools and their options, the palette, highlighting and zoom. */

import { find, findAll, onClick } from "../playhall/dom.js";
import { browserStorage } from "../playhall/storage.js";
import { cssColorOf, isPalette, spread } from "./palettes.js";
import { framesOf } from "./stamps.js";

/** @typedef {import("./studio.js").Studio} Studio */

const ZOOM_STEP = 1.5;
const PALETTE_PREVIEW_COLORS = 12;

/** @param {Studio} studio */
export function mountToolbox(studio) {
  const { easel, viewport } = studio;
  const remembered = browserStorage.get("pixelsmash.palette");
  if (isPalette(remembered)) easel.choose({ palette: remembered });

  bindRadios(easel, "tool", (tool) => easel.choose({ tool }));
  bindRadios(easel, "size", (size) => easel.choose({ size: Number(size) }));
  bindRadios(easel, "stamp", (stamp) => easel.choose({ stamp }));
  bindRadios(easel, "palette", (palette) => {
    if (isPalette(palette)) easel.choose({ palette });
    browserStorage.set("pixelsmash.palette", palette);
  });

  easel.watch(["tool"], ({ tool }) => {
    find("#board", HTMLElement).dataset.tool = tool;
    for (const options of findAll("[data-for-tools]", HTMLElement)) {
      options.hidden = !options.dataset.forTools?.split(" ").includes(tool);
    }
  });
  easel.watch(["highlight"], ({ highlight }) => {
    find("#highlight", HTMLElement).ariaPressed = String(highlight);
  });
  easel.watch(["color", "palette"], () => previewStamps(studio));
  previewPalettes(studio.board.mirror.colorCount);
  // A spectator only ever pans.
  if (easel.choices.tool !== "pan") studio.board.rules.watch(() => offerTools(studio));

  onClick("#highlight", () => easel.choose({ highlight: !easel.choices.highlight }));
  onClick("#zoom-in", () => viewport.zoomBy(ZOOM_STEP));
  onClick("#zoom-out", () => viewport.zoomBy(1 / ZOOM_STEP));
  onClick("#zoom-fit", () => viewport.fit());
}

/**
 * @param {import("./easel.js").Easel} easel
 * @param {"tool" | "size" | "stamp" | "palette"} name
 * @param {(value: string) => void} choose
 */
function bindRadios(easel, name, choose) {
  const radios = findAll(`input[name="${name}"]`, HTMLInputElement);
  for (const radio of radios) radio.addEventListener("change", () => choose(radio.value));
  easel.watch([name], (choices) => {
    for (const radio of radios) radio.checked = radio.value === String(choices[name]);
  });
}

/** @param {Studio} studio */
function offerTools({ board: { rules }, easel }) {
  for (const radio of findAll('input[name="tool"]', HTMLInputElement)) {
    radio.disabled = !rules.allows(radio.value);
  }
  if (!rules.allows(easel.choices.tool)) easel.choose({ tool: "pen" });
}

/** @param {Studio} studio */
function previewStamps({ board, easel }) {
  const { color, palette } = easel.choices;
  const { colorCount } = board.mirror;
  for (const preview of findAll("canvas[data-stamp]", HTMLCanvasElement)) {
    const context = /** @type {CanvasRenderingContext2D} */ (preview.getContext("2d"));
    const middle = (preview.width - 1) / 2;
    const frames = framesOf(
      preview.dataset.stamp ?? "",
      { x: middle, y: middle },
      color,
      colorCount,
    );
    context.clearRect(0, 0, preview.width, preview.height);
    for (const pixel of frames[frames.length - 1]) {
      context.fillStyle = cssColorOf(palette, pixel.color, colorCount);
      context.fillRect(pixel.x, pixel.y, 1, 1);
    }
  }
}

/** @param {number} colors */
function previewPalettes(colors) {
  for (const preview of findAll("[data-palette]", HTMLElement)) {
    const palette = preview.dataset.palette ?? null;
    if (!isPalette(palette)) continue;
    const stripes = spread(colors, PALETTE_PREVIEW_COLORS).map((color, at, { length }) => {
      return `${cssColorOf(palette, color, colors)} 0 ${((at + 1) / length) * 100}%`;
    });
    preview.style.background = `linear-gradient(to right, ${stripes.join()})`;
  }
}
