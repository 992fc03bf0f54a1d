/** What the canvas and the tables share: a measured window, and ways to wait. */

import { setTimeout as sleep } from "node:timers/promises";
import { Pace, percentile } from "./pace.js";
import { trouble } from "./websocket.js";

/** How long a server may take to catch up once the load has stopped. */
export const CATCH_UP_SECONDS = 60;
const JOIN_SECONDS = 180;

export class Window {
  #lines;
  #bytes = 0;

  /**
   * Starts the beat, unmeasured until `open`.
   * @param {import("./websocket.js").Line[]} lines
   * @param {number} perSecond
   * @param {() => void} beat
   */
  constructor(lines, perSecond, beat) {
    this.#lines = lines;
    this.pace = new Pace(perSecond, beat);
  }

  open() {
    this.pace.open();
    this.#bytes = -this.#bytesRead();
  }

  close() {
    this.pace.close();
    this.#bytes += this.#bytesRead();
  }

  /** @param {{latencies: number[], writes: number, framesEach: number}} seen */
  figures({ latencies, writes, framesEach }) {
    if (latencies.length === 0) throw new Error("Nothing was sent while the window was open.");
    const { seconds, lateness } = this.pace;
    return {
      p50_ms: percentile(latencies, 0.5),
      p99_ms: percentile(latencies, 0.99),
      samples: latencies.length,
      writes_per_second: writes / seconds,
      frames_per_second: framesEach / seconds,
      bytes_per_second: this.#bytes / this.#lines.length / seconds,
      late_ms: percentile(lateness, 0.99),
    };
  }

  #bytesRead() {
    return this.#lines.reduce((sum, line) => sum + line.bytes, 0);
  }
}

/**
 * Whether `isDone` came true in time. Throws as soon as a connection is in trouble.
 * @param {() => boolean} isDone
 * @param {number} seconds
 */
export async function within(seconds, isDone, pollMs = 10) {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    if (trouble.message) throw new Error(trouble.message);
    if (isDone()) return true;
    if (performance.now() > deadline) return false;
    await sleep(pollMs);
  }
}

/** @param {string} what @param {() => boolean} isDone */
export async function waitFor(what, isDone, pollMs = 10) {
  if (!(await within(JOIN_SECONDS, isDone, pollMs)))
    throw new Error(`Gave up waiting for ${what}.`);
}

/**
 * Makes `count` things in order, `atOnce` at a time.
 * @template T
 * @param {number} count
 * @param {number} atOnce
 * @param {(number: number) => Promise<T>} make
 */
export async function gather(count, atOnce, make) {
  /** @type {T[]} */
  const made = [];
  let next = 0;
  const work = async () => {
    while (next < count) {
      const number = next++;
      made[number] = await make(number);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return made;
}

/**
 * `count` of the numbers below `total`, evenly from the first to the last.
 * @param {number} count
 * @param {number} total
 */
export function spread(count, total) {
  const step = (total - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, place) => Math.round(place * step));
}

/** @param {import("./websocket.js").Address} address @param {string} path @param {object} [body] */
async function request({ host, port }, path, body) {
  const posting = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body && { ...posting, body: JSON.stringify(body) };
  const response = await fetch(`http://${host}:${port}${path}`, options);
  if (!response.ok)
    throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response;
}

/**
 * @param {import("./websocket.js").Address} address
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(address, path, body) {
  return (await request(address, path, body)).json();
}
