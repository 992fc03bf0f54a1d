/** What each tool does to the board, whether a mouse, a finger or the keyboard holds it. */

import { disc, lineTo } from "./cells.js";
import { framesOf } from "./stamps.js";
import { wander, wormAlong } from "./worms.js";

/**
 * @typedef {import("./cells.js").Cell} Cell
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./easel.js").Easel} Easel
 *
 * @typedef {object} Stroke One press of a tool.
 * @property {(cell: Cell) => void} [touch] Called for every cell on its way, the first included.
 * @property {() => void} [lift]
 *
 * @typedef {object} Tool
 * @property {(start: Cell, board: Board, easel: Easel) => Stroke} press
 * @property {(cell: Cell, easel: Easel) => Cell[]} [footprint] What a press would cover.
 */

const STAMP_FRAME_MS = 160;
/** On any canvas, this many passes of the additive brush cross the whole palette. */
const ADDITIVE_PASSES = 16;

/** @type {NonNullable<Tool["footprint"]>} */
const bristles = (cell, easel) => disc(cell, easel.choices.size);

/** @type {Record<string, Tool>} */
export const TOOLS = {
  pen: {
    press: (_start, board, easel) => ({
      touch: (cell) => board.paint([{ ...cell, color: easel.choices.color }]),
    }),
  },
  brush: {
    footprint: bristles,
    press: (_start, board, easel) => brushStroke(board, easel, () => easel.choices.color),
  },
  additive: {
    footprint: bristles,
    press(_start, board, easel) {
      const { colorCount } = board.mirror;
      const step = Math.ceil(colorCount / ADDITIVE_PASSES);
      return brushStroke(board, easel, (under) => Math.min(under + step, colorCount - 1));
    },
  },
  worm: {
    press: (_start, board, easel) => ({
      touch(cell) {
        if (board.colorAt(cell) !== null) easel.choose({ trail: [...easel.choices.trail, cell] });
      },
      lift() {
        const { trail, color } = easel.choices;
        easel.choose({ trail: [] });
        if (trail.length === 0) return;
        board.release(wormAlong(trail.length > 1 ? trail : wander(trail[0], Math.random), color));
      },
    }),
  },
  stamp: {
    footprint: (cell, easel) => framesOf(easel.choices.stamp, cell, 0, 2).at(-1) ?? [],
    press(start, board, easel) {
      const { stamp, color } = easel.choices;
      play(framesOf(stamp, start, color, board.mirror.colorCount), board);
      return {};
    },
  },
  eyedropper: {
    press: (_start, board, easel) => ({
      touch: (cell) => easel.choose({ color: board.colorAt(cell) ?? easel.choices.color }),
    }),
  },
  inspect: {
    press: (start, _board, easel) => ({ lift: () => easel.choose({ inspected: start }) }),
  },
  // Panning moves the view and not the board, so the pointer and the keyboard see to it.
  pan: { press: () => ({}) },
};

/** Holds the chosen tool. Input comes in jumps; the hand fills in the cells between. */
export class Hand {
  /** @type {{stroke: Stroke, at: Cell} | null} */
  #held = null;
  #board;
  #easel;

  /**
   * @param {Board} board
   * @param {Easel} easel
   */
  constructor(board, easel) {
    this.#board = board;
    this.#easel = easel;
  }

  /** @param {Cell} cell */
  press(cell) {
    this.lift();
    this.moveTo(cell);
    const stroke = TOOLS[this.#easel.choices.tool].press(cell, this.#board, this.#easel);
    this.#held = { stroke, at: cell };
    stroke.touch?.(cell);
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    this.#easel.choose({ cursor: this.#board.colorAt(cell) === null ? null : cell });
    if (!this.#held || this.#board.rules.isOnePixelAtATime) return;
    for (const passed of lineTo(this.#held.at, cell)) this.#held.stroke.touch?.(passed);
    this.#held.at = cell;
  }

  lift() {
    const held = this.#held;
    this.#held = null;
    held?.stroke.lift?.();
  }
}

/**
 * Paints each pixel once in a stroke, however often the bristles pass over it.
 * @param {Board} board
 * @param {Easel} easel
 * @param {(under: number) => number} mix
 * @returns {Stroke}
 */
function brushStroke(board, easel, mix) {
  const covered = new Set();
  return {
    touch(centre) {
      const fresh = bristles(centre, easel).filter(
        (cell) => !covered.has(board.mirror.indexOf(cell)),
      );
      for (const cell of fresh) covered.add(board.mirror.indexOf(cell));
      board.paint(fresh.map((cell) => ({ ...cell, color: mix(board.colorAt(cell) ?? 0) })));
    },
  };
}

/**
 * Each frame first puts back what the frame before it covered.
 * @param {(Cell & {color: number})[][]} frames
 * @param {Board} board
 */
async function play(frames, board) {
  /** @type {(Cell & {color: number})[]} */
  let underneath = [];
  for (const frame of frames) {
    board.paint(underneath);
    underneath = frame.map((cell) => ({ ...cell, color: board.colorAt(cell) ?? 0 }));
    board.paint(frame);
    await new Promise((resolve) => setTimeout(resolve, STAMP_FRAME_MS));
  }
}
