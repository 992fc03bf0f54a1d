/** A connection to a game's namespace that lasts for one visit, with listeners that outlast it. */

import { Refusal } from "../api.js";
import { Connection } from "../connection.js";
import { forgetConnection } from "../connection-badge.js";

export class NamespaceLink {
  /** @type {Connection | null} */
  connection = null;
  /** @type {[string, (payload: any) => void][]} */
  #listeners = [];

  /**
   * @param {string} name One of the server's events; "connect" each time that it has let us into
   *   the room; "refused" if it will not; or "disconnect".
   * @param {(payload: any) => void} listener
   */
  on(name, listener) {
    this.#listeners.push([name, listener]);
  }

  /**
   * @param {string} namespace
   * @param {Record<string, string>} query
   */
  connect(namespace, query) {
    const connection = new Connection(namespace, query);
    /** @type {(name: string, payload?: unknown) => void} */
    const pass = (name, payload) => {
      if (connection === this.connection) this.tell(name, payload);
    };
    connection.on("connect", () => connection === this.connection && this.greet());
    connection.on("disconnect", () => pass("disconnect"));
    connection.onAny(pass);
    connection.onRefused = (refusal) => pass("refused", refusal);
    this.connection = connection;
    return connection;
  }

  /** Runs on each connection. A game that has to ask for its room first does so here. */
  greet() {
    this.tell("connect");
  }

  /**
   * @param {string} name
   * @param {unknown} [payload]
   */
  tell(name, payload) {
    for (const [wanted, listener] of this.#listeners) if (wanted === name) listener(payload);
  }

  /** @type {Connection["request"]} */
  async request(event, payload) {
    if (!this.connection) throw Refusal.offline();
    return this.connection.request(event, payload);
  }

  close() {
    const { connection } = this;
    if (!connection) return;
    this.connection = null;
    connection.close();
    forgetConnection(connection);
  }
}
