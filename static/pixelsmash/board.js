/** The board as this player sees it: the server's mirror under their own wet paint. */

import { Mirror } from "./mirror.js";
import { WetPaint } from "./wet-paint.js";

/** @typedef {import("./cells.js").Cell} Cell */

/** About 33 messages a second, far below the server's limit on events. */
const SEND_EVERY_MS = 30;

export class Board {
  mirror = new Mirror();
  wetPaint = new WetPaint(this.mirror);
  /** @type {(indexes: number[] | null) => void} Null means that any pixel may have changed. */
  onChange = () => {};
  /** @type {(canvas: import("./facts.js").Canvas) => void} Called after each snapshot. */
  onLoad = () => {};
  #connection;
  #willSend = false;
  #awaitingSnapshot = false;

  /** @param {import("../playhall/connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.wetPaint.onChange = (indexes) => this.onChange(indexes);
    this.mirror.onChange = (indexes) => {
      this.wetPaint.dry();
      this.onChange(indexes);
    };
    connection.on("canvas-snapshot", async (seq, data) => {
      await this.mirror.applySnapshot(seq, data);
      this.onLoad(data);
    });
    connection.on("canvas-patch", async (seq, data) => {
      if (!(await this.mirror.applyPatch(seq, data))) await this.#closeGap();
    });
    connection.on("disconnect", () => this.wetPaint.wipe());
  }

  /**
   * @param {Cell} cell
   * @returns {number | null} Null off the board.
   */
  colorAt(cell) {
    const index = this.mirror.indexOf(cell);
    if (index === null) return null;
    return this.wetPaint.dabs.get(index)?.color ?? this.mirror.colors[index];
  }

  /** @param {(Cell & {color: number})[]} pixels Those off the board are left out. */
  paint(pixels) {
    const dabs = pixels.flatMap((pixel) => {
      const index = this.mirror.indexOf(pixel);
      return index === null ? [] : [{ index, color: pixel.color }];
    });
    this.wetPaint.add(dabs);
    if (this.#willSend) return;
    this.#willSend = true;
    setTimeout(() => {
      this.#willSend = false;
      this.wetPaint.send((batch) => this.#deliver(batch));
    }, SEND_EVERY_MS);
  }

  /** @param {import("./worms.js").Worm} worm */
  release(worm) {
    this.#connection.attempt("set-phaser", worm);
  }

  /** @type {import("./wet-paint.js").Deliver} */
  async #deliver(dabs) {
    const { width } = this.mirror;
    const pixels = dabs.map(({ index, color }) => ({
      x: index % width,
      y: Math.floor(index / width),
      state: { color },
    }));
    const answer = await this.#connection.attempt("set-pixel", pixels);
    return answer?.seq ?? null;
  }

  /** Every patch after a gap is a gap too, and one snapshot answers them all. */
  async #closeGap() {
    if (this.#awaitingSnapshot) return;
    this.#awaitingSnapshot = true;
    await this.#connection.attempt("request-state");
    this.#awaitingSnapshot = false;
  }
}
