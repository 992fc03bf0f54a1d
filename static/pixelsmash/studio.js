/** Joins the board to the screen and the controls, once its size and colours are known. */

import { find } from "../playhall/dom.js";
import { language } from "../playhall/i18n.js";
import { mountColorPicker } from "./color-picker.js";
import { legendOf } from "./game/placard.js";
import { Drafts } from "./host/drafts.js";
import { showInspector } from "./inspector.js";
import { mountKeyboard } from "./keyboard.js";
import { mountPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { mountToolbox } from "./toolbox.js";
import { Hand } from "./tools.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {object} Studio
 * @property {import("./board.js").Board} board
 * @property {import("./easel.js").Easel} easel
 * @property {import("./roster.js").Roster} roster
 * @property {Drafts} drafts
 * @property {Hand} hand
 * @property {Viewport} viewport
 */

const percent = new Intl.NumberFormat(language, { style: "percent", useGrouping: false });

/**
 * @param {Studio["board"]} board
 * @param {Studio["easel"]} easel
 * @param {Studio["roster"]} roster
 * @returns {Studio}
 */
export function openStudio(board, easel, roster) {
  const canvas = find("#board", HTMLCanvasElement);
  const zoomLevel = find("#zoom-level", HTMLElement);
  const viewport = new Viewport(board.mirror);
  const studio = {
    board,
    easel,
    roster,
    viewport,
    drafts: new Drafts(),
    hand: new Hand(board, easel),
  };
  const { colorCount } = board.mirror;

  // A high colour, because decay and wind wear a low one away in a tick or two.
  easel.choose({ color: Math.max(1, Math.floor((colorCount - 1) * 0.8)) });
  mountToolbox(studio);
  mountColorPicker(easel, colorCount);
  mountPointer(canvas, studio);
  mountKeyboard(canvas, studio);

  const screen = new Screen(canvas, studio);
  board.rules.watch(({ placard }) => {
    const legend = legendOf(placard);
    // A placard changes with every score, and a new legend has the whole board coloured again.
    if (String([...legend]) !== String([...easel.choices.legend])) easel.choose({ legend });
    screen.redraw();
  });
  studio.drafts.onChange.push(() => screen.redraw());
  easel.watch(["cursor"], () => showInspector(studio));
  board.onChange = (indexes) => {
    screen.redraw(indexes);
    if (easel.choices.cursor) showInspector(studio);
  };
  viewport.onChange = () => {
    screen.redraw();
    // Even the same text would have the page laid out again, at every step of a pan.
    const level = percent.format(viewport.zoom);
    if (zoomLevel.textContent !== level) zoomLevel.textContent = level;
  };
  return studio;
}
