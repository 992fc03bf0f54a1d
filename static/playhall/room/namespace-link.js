/**
 * A connection to a game's namespace that goes from room to room, and keeps its listeners.
 * A game with a protocol of its own overrides `enter`, `onConnect` and `dispatch`.
 */

import { Refusal } from "../api.js";
import { Connection } from "../connection.js";
import { forgetConnection } from "../connection-badge.js";

export class NamespaceLink {
  /** @type {Connection | null} */
  connection = null;
  /** @type {[string, (payload: any) => void][]} */
  #listeners = [];
  #namespace;
  #idParameter;
  #query;

  /**
   * @param {string} namespace
   * @param {string} [idParameter] The query parameter that names the room.
   * @param {Record<string, string>} [query] More parameters, for every room.
   */
  constructor(namespace, idParameter = "roomId", query = {}) {
    this.#namespace = namespace;
    this.#idParameter = idParameter;
    this.#query = query;
  }

  /**
   * @param {string} name One of the server's events; "connect" each time that it has let us into
   *   the room; "refused" if it will not; or "disconnect".
   * @param {(payload: any) => void} listener
   */
  on(name, listener) {
    this.#listeners.push([name, listener]);
  }

  /**
   * Enters a room, and does so again after each reconnection, until `close`.
   * @param {{id: string, watching: boolean}} room
   */
  enter({ id, watching }) {
    this.close();
    this.connect({ ...this.#query, [this.#idParameter]: id, ...(watching && { watch: "1" }) });
  }

  /** @type {Connection["request"]} */
  async request(event, payload) {
    if (!this.connection) throw Refusal.offline();
    return this.connection.request(event, payload);
  }

  /**
   * As `request`, but a refusal is shown to the player, and gives undefined.
   * @param {string} event
   * @param {object} [payload]
   * @returns {Promise<unknown>}
   */
  async send(event, payload) {
    return this.connection?.attempt(event, payload);
  }

  close() {
    const { connection } = this;
    if (!connection) return;
    this.connection = null;
    connection.close();
    forgetConnection(connection);
  }

  /** @param {Record<string, string>} [query] */
  connect(query) {
    const connection = new Connection(this.#namespace, query);
    /** @type {(name: string, payload?: unknown) => void} */
    const forward = (name, payload) => {
      if (connection === this.connection) this.dispatch(name, payload);
    };
    connection.on("connect", () => connection === this.connection && this.onConnect());
    connection.on("disconnect", () => forward("disconnect"));
    connection.onAny(forward);
    connection.onRefused = (refusal) => forward("refused", refusal);
    this.connection = connection;
    return connection;
  }

  /** Runs on each connection. A game that has to ask for its room first does so here. */
  onConnect() {
    this.dispatch("connect");
  }

  /**
   * @param {string} name
   * @param {any} [payload]
   */
  dispatch(name, payload) {
    for (const [wanted, listener] of this.#listeners) if (wanted === name) listener(payload);
  }
}
