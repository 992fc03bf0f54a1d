/** A full board of random colours. */

import { randomBytes } from "node:crypto";
import { gather, waitFor } from "./scenario.js";
import { dialect, readEvent, readPlane } from "./socketio.js";

const BATCH = 10_000;
/** Under one connection's burst, so that filling needs no limit lifted. */
const PIXELS_EACH = 250_000;
const BROWSER = { delta: true, deflate: true };

export class LargeBoard {
  id = "";
  /** @type {import("./canvas.js").Viewer[]} */
  #painters = [];
  #address;
  #shape;
  #colors;

  /** @param {import("./websocket.js").Address} address @param {import("./ledger.js").Shape} shape */
  constructor(address, shape) {
    this.#address = address;
    this.#shape = shape;
    this.#colors = randomBytes(shape.width * shape.height).map((byte) => byte % shape.colors);
  }

  async setUp() {
    this.id = await dialect.create(this.#address, this.#shape);
    const size = this.#colors.length;
    this.#painters = await gather(Math.ceil(size / PIXELS_EACH), 1, () => this.#join(null));
    for (let first = 0; first < size; first += BATCH) {
      await this.#paint(first, Math.min(BATCH, size - first));
    }
  }

  /** What a browser is sent on joining. Throws unless it is the board that was painted. */
  async weigh() {
    /** @type {[Buffer, boolean][]} */
    const messages = [];
    const viewer = await this.#join((payload, isCompressed) => {
      messages.push([Buffer.from(payload), isCompressed]);
    });
    viewer.line.close();
    const [payload, isCompressed] = messages[0];
    const { colorPlane } = readEvent(payload, isCompressed)[2];
    if (!readPlane(colorPlane).equals(this.#colors)) {
      throw new Error("A viewer joined with the wrong board.");
    }
    // Compressed, the colours cannot be told from the rest, so the whole message counts.
    return { snapshot: payload.length, colors: isCompressed ? payload.length : colorPlane.length };
  }

  /** @param {Parameters<typeof dialect.join>[3]} record */
  #join(record) {
    return dialect.join(this.#address, this.id, BROWSER, record);
  }

  /** @param {number} first @param {number} count */
  async #paint(first, count) {
    const { width } = this.#shape;
    const pixels = Array.from(this.#colors.subarray(first, first + count), (color, place) => {
      const index = first + place;
      return { x: index % width, y: Math.floor(index / width), state: { color } };
    });
    const painter = this.#painters[Math.floor(first / PIXELS_EACH)];
    painter.emit("set-pixel", pixels);
    await waitFor("an acknowledgement", () => painter.unanswered === 0);
  }
}
