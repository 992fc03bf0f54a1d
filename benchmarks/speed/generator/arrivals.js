/** A crowd that comes to a new canvas and leaves it, watched by one viewer who was there first. */

import { gather, post, waitFor } from "./scenario.js";
import { dialect, readEvent, Session } from "./socketio.js";

/**
 * @typedef {import("./websocket.js").Address} Address
 * @typedef {import("./ledger.js").Shape} Shape
 * @typedef {{shape: Shape, roster: "whole" | "brief" | null, accounts: number, firstPort?: number}} Load
 *   A server with no `roster` tells nobody who is there. The first viewer may have another process.
 */

const ACCOUNTS_AT_ONCE = 16;

/** What a viewer has been told of who is there. */
class Headcount {
  /** @type {Set<string>} */
  sids = new Set();
  #crowd = 0;

  get size() {
    return this.#crowd || this.sids.size;
  }

  /** @type {import("./websocket.js").Line["onMessage"]} */
  hear = (payload, isCompressed) => {
    const [event, first, second] = readEvent(payload, isCompressed);
    if (event === "crowd") this.#crowd = first.size;
    if (event === "canvas-snapshot") {
      this.sids = new Set(Object.keys(second.players ?? {}));
      this.#crowd = second.crowd ?? 0;
    }
    for (const [sid, player] of Object.entries(event === "players" ? first : {})) {
      if (player) this.sids.add(sid);
      else this.sids.delete(sid);
    }
  };
}

export class Arrivals {
  /** @type {string[]} */
  #uuids = [];
  /** @type {Session[]} */
  #crowd = [];
  /** @type {Session | null} */
  #first = null;
  #told = new Headcount();
  #id = "";
  #address;
  #load;

  /** @param {Address} address @param {Load} load */
  constructor(address, load) {
    this.#address = address;
    this.#load = load;
  }

  async setUp() {
    const create = async () => (await post(this.#address, "/api/accounts", {})).uuid;
    this.#uuids = await gather(this.#load.accounts, ACCOUNTS_AT_ONCE, create);
  }

  /** Moves to a new canvas, of which no account is a member. */
  async renew() {
    this.#first?.line.close();
    this.#id = await dialect.create(this.#address, this.#load.shape);
    this.#told = new Headcount();
    this.#first = await this.#join(this.#told, undefined, this.#load.firstPort);
  }

  /** Waits until the first and the last know of all. @param {{count: number, atOnce: number}} crowd */
  async arrive({ count, atOnce }) {
    const last = new Headcount();
    this.#crowd = await gather(count, atOnce, (number) =>
      this.#join(number === count - 1 ? last : null, this.#uuids[number]),
    );
    if (!this.#load.roster) return;
    await waitFor("news of everyone", () => [this.#told, last].every((t) => t.size === count + 1));
    if (!last.sids.has(this.#crowd[count - 1].sid)) throw new Error("A roster lacks its reader.");
  }

  /** All hang up at once. */
  async leave() {
    for (const { line } of this.#crowd.splice(0)) line.close();
    if (this.#load.roster) await waitFor("news that all have left", () => this.#told.size === 1);
  }

  /** @param {Headcount | null} told @param {string} [uuid] @param {number} [port] */
  async #join(told, uuid, port = this.#address.port) {
    const brief = this.#load.roster === "brief" ? "&roster=brief" : "";
    const query = `&gameId=${this.#id}&sync=delta${brief}`;
    const auth = uuid ? { uuid } : undefined;
    const session = new Session({ ...this.#address, port }, { query, auth });
    session.onEvent = told?.hear ?? null;
    await waitFor("a canvas's state", () => session.events > 0);
    return session;
  }
}
