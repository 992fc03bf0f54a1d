/** A full board of random colours, and the large jobs that it can ask of a server. */

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { gather, request, waitFor } from "./scenario.js";
import { dialect, readEvent, readPlane } from "./socketio.js";

/** @typedef {"join" | "save" | "png" | "timelapse"} Job */

const BATCH = 10_000;
/** Under one connection's burst, so that filling needs no limit lifted. */
const PIXELS_EACH = 250_000;
const JOB_MS = 1000;
const BROWSER = { delta: true, deflate: true };

export class LargeBoard {
  #id = "";
  #isBusy = false;
  #jobs = Promise.resolve(0);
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
    this.#id = await dialect.create(this.#address, this.#shape);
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

  /** Starts `job` once a second, or as soon as the last has ended. @param {Job} job */
  keepBusy(job) {
    this.#isBusy = true;
    this.#jobs = this.#repeat(job);
    this.#jobs.catch(() => {}); // `rest` throws it
  }

  /** Gives how many jobs were done, once the last of them is over. */
  async rest() {
    this.#isBusy = false;
    return this.#jobs;
  }

  /** @param {Job} job */
  async #repeat(job) {
    let done = 0;
    for (; this.#isBusy; done++) {
      const beat = sleep(JOB_MS);
      // A changed board must be saved, and no cache can answer for it.
      this.#colors[done] = (this.#colors[done] + 1) % this.#shape.colors;
      await this.#paint(done, 1);
      if (job === "join") (await this.#join(null)).line.close();
      if (job === "png") await this.#download(".png");
      if (job === "timelapse") await this.#download("/timelapse.gif");
      await beat;
    }
    return done;
  }

  /** @param {Parameters<typeof dialect.join>[3]} record */
  #join(record) {
    return dialect.join(this.#address, this.#id, BROWSER, record);
  }

  /** @param {string} suffix */
  async #download(suffix) {
    await (await request(this.#address, `/game/${this.#id}${suffix}`)).arrayBuffer();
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
