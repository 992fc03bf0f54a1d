/** The way to a table: a connection to the namespace, which lasts for one visit. */

import { Refusal } from "../playhall/api.js";
import { Connection } from "../playhall/connection.js";
import { forgetConnection } from "../playhall/connection-badge.js";

export class Link {
  /** @type {[string, (payload: any) => void][]} */
  #listeners = [];
  /** @type {Connection | null} */
  #connection = null;

  /**
   * @param {string} name One of the server's events, "connect", "disconnect", or "refused".
   * @param {(payload: any) => void} listener
   */
  on(name, listener) {
    this.#listeners.push([name, listener]);
  }

  /**
   * @param {string} tableId
   * @param {{watching: boolean}} how
   */
  enter(tableId, { watching }) {
    this.close();
    const connection = new Connection("/cardtable", { tableId, ...(watching && { watch: "1" }) });
    /** @type {(name: string, payload?: unknown) => void} */
    const tell = (name, payload) => {
      if (connection !== this.#connection) return;
      for (const [wanted, listener] of this.#listeners) if (wanted === name) listener(payload);
    };
    connection.on("connect", () => tell("connect"));
    connection.on("disconnect", () => tell("disconnect"));
    connection.onAny(tell);
    connection.onRefused = (refusal) => tell("refused", refusal);
    this.#connection = connection;
  }

  /** @type {Connection["request"]} */
  async request(event, payload) {
    if (!this.#connection) throw Refusal.offline();
    return this.#connection.request(event, payload);
  }

  close() {
    const connection = this.#connection;
    if (!connection) return;
    this.#connection = null;
    connection.close();
    forgetConnection(connection);
  }
}
