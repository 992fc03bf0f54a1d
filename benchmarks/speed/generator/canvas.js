/**
 * A crowd at one canvas. Painters take turns at an even pace, whether or not they are answered.
 *
 * Witnesses, spread evenly from the first connection to the last, keep each message with the time
 * it came, and decode them only once the window has closed. The rest count messages and bytes.
 */

import { setTimeout as sleep } from "node:timers/promises";
import { Ledger, Mirror } from "./ledger.js";
import { CATCH_UP_SECONDS, gather, spread, Window, within } from "./scenario.js";

/** @typedef {import("./websocket.js").Address} Address */
/** @typedef {import("./websocket.js").Line} Line */
/** @typedef {import("./ledger.js").Shape} Shape */
/** @typedef {{delta: boolean, deflate: boolean}} Manner */

/**
 * @typedef {object} Viewer
 * @property {Line} line
 * @property {string} sid
 * @property {number} events
 * @property {number} unanswered
 * @property {(event: string, data: object) => void} emit
 */

/** @typedef {(payload: Buffer, isCompressed: boolean, at: number) => boolean} Reader true for a frame */

/**
 * @typedef {object} Dialect
 * @property {(address: Address, shape: Shape) => Promise<string>} create
 * @property {(address: Address, id: string, manner: Manner, record: Line["onMessage"] | null) => Promise<Viewer>} join
 * @property {(mirror: Mirror) => Reader} reader
 */

/** @typedef {Shape & Manner & {clients: number, painters: number, rate: number, witnesses: number, ports?: number[]}} Load Viewers go to each of `ports` in turn. */

const JOINING_AT_ONCE = 250;
const QUIET_MS = 120;

class Witness {
  /** When each frame came. @type {number[]} */
  frames = [];
  /** @type {Parameters<Reader>[]} */
  #unread = [];
  #read;

  /** @param {Ledger} ledger @param {Dialect} dialect */
  constructor(ledger, dialect) {
    this.mirror = new Mirror(ledger);
    this.#read = dialect.reader(this.mirror);
  }

  /** @type {Line["onMessage"]} */
  record = (payload, isCompressed) => {
    this.#unread.push([Buffer.from(payload), isCompressed, performance.now()]);
  };

  decode() {
    for (const message of this.#unread.splice(0)) {
      if (this.#read(...message)) this.frames.push(message[2]);
    }
  }
}

export class Crowd {
  /** @type {Viewer[]} */
  #viewers = [];
  /** @type {Map<number, Witness>} */
  #witnesses = new Map();
  /** @type {number[]} */
  #eventsBefore = [];
  #id = "";
  #address;
  #dialect;
  #load;
  #ledger;

  /** @param {Address} address @param {Dialect} dialect @param {Load} load */
  constructor(address, dialect, load) {
    this.#address = address;
    this.#dialect = dialect;
    this.#load = load;
    this.#ledger = new Ledger(load, load.painters);
  }

  async setUp() {
    const { width, height, colors, clients, witnesses } = this.#load;
    this.#id = await this.#dialect.create(this.#address, { width, height, colors });
    for (const number of spread(witnesses, clients)) {
      this.#witnesses.set(number, new Witness(this.#ledger, this.#dialect));
    }
    await this.admit(clients);
  }

  /** Connects more viewers, and waits until the news of them has died down. @param {number} count */
  async admit(count) {
    const first = this.#viewers.length;
    const joined = await gather(count, JOINING_AT_ONCE, (number) => {
      const record = this.#witnesses.get(first + number)?.record ?? null;
      const { ports = [this.#address.port] } = this.#load;
      const address = { ...this.#address, port: ports[number % ports.length] };
      return this.#dialect.join(address, this.#id, this.#load, record);
    });
    this.#viewers.push(...joined);
    await this.#quiet();
    for (const witness of this.#witnesses.values()) witness.decode();
  }

  /** Adds a reader that takes the first state, uncompressed, and then nothing. */
  async stall() {
    const manner = { delta: this.#load.delta, deflate: false };
    (await this.#dialect.join(this.#address, this.#id, manner, null)).line.stall();
  }

  start() {
    const { painters: count, rate } = this.#load;
    const painters = spread(count, this.#viewers.length).map((number) => this.#viewers[number]);
    const lines = this.#viewers.map((viewer) => viewer.line);
    this.#eventsBefore = this.#viewers.map((viewer) => viewer.events);
    return new Window(lines, count * rate, () => {
      const painter = painters[this.#ledger.count % count];
      painter.emit("set-pixel", this.#ledger.next(painter.sid, performance.now()));
    });
  }

  /** Waits for the last write to be seen, and checks the boards. @param {Window} window */
  async finish(window) {
    await this.#check();
    const { pace } = window;
    const witnesses = [...this.#witnesses.values()];
    const latencies = witnesses
      .flatMap(({ mirror }) => mirror.sightings.splice(0))
      .filter(({ sentAt }) => pace.covers(sentAt))
      .map(({ sentAt, seenAt }) => seenAt - sentAt);
    const frames = witnesses.flatMap(({ frames }) => frames.splice(0)).filter(pace.covers, pace);
    const [writes, framesEach] = [latencies, frames].map((all) => all.length / witnesses.length);
    return window.figures({ latencies, writes, framesEach });
  }

  async #check() {
    const isAnswered = () => this.#viewers.every((viewer) => viewer.unanswered === 0);
    if (!(await within(CATCH_UP_SECONDS, isAnswered))) throw new Error("A write got no answer.");
    // Decoding holds up reading, so it waits until the last frame has been timed.
    await this.#quiet();
    const witnesses = [...this.#witnesses.values()];
    await within(CATCH_UP_SECONDS, () => {
      for (const witness of witnesses) witness.decode();
      return witnesses.every(({ mirror }) => mirror.seen === this.#ledger.count);
    });
    for (const [number, { mirror }] of this.#witnesses) {
      const fault = mirror.fault();
      if (fault) throw new Error(`Viewer ${number} ended with the wrong board: ${fault}.`);
    }
    const deaf = this.#viewers.findIndex(({ events }, at) => events === this.#eventsBefore[at]);
    if (deaf >= 0) throw new Error(`Viewer ${deaf} got no frames.`);
  }

  async #quiet() {
    const heard = () => this.#viewers.reduce((sum, viewer) => sum + viewer.events, 0);
    const deadline = performance.now() + CATCH_UP_SECONDS * 1000;
    let before;
    do {
      before = heard();
      await sleep(QUIET_MS);
    } while (heard() !== before && performance.now() < deadline);
  }
}
