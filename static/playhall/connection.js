/** The client's connection on a page: it waits for the tab's account, and shows state and refusals. */

import { Connection as ClientConnection } from "../client/connection.js";
import { leaveIfKeptOut } from "./admission.js";
import { api, Refusal, urlOf } from "./api.js";
import { showConnectionState } from "./connection-badge.js";
import { takeEarlySocket } from "./early-socket.js";
import { signedIn } from "./shell.js";
import { io, WebSocketTransport, XHR } from "./socket-io.js";
import { showRefusal } from "./toasts.js";

/** @typedef {import("../client/connection.js").ConnectionState} ConnectionState */

const KEPT_OUT = ["UNAUTHORIZED", "BANNED"];
const POOL = { connections: 6, answerMs: 1000 };

/** Takes over the early socket, if that is still to be had. */
class EarlyTransport extends WebSocketTransport {
  isEarly = false;

  /** @type {WebSocketTransport["createSocket"]} */
  createSocket(uri, protocols, options) {
    const socket = takeEarlySocket("/socket.io/");
    this.isEarly = socket !== null;
    return socket ?? super.createSocket(uri, protocols, options);
  }
}

/**
 * The early socket's address has no query, so that goes in `auth`.
 * @param {string} url
 * @param {any} options
 */
function ioOnEarlySocket(url, options) {
  const socket = io(url, {
    ...options,
    transports: [EarlyTransport, XHR],
    auth(present) {
      const { isEarly } = /** @type {EarlyTransport} */ (socket.io.engine.transport);
      const query = isEarly ? `${new URLSearchParams(options.query)}` : undefined;
      options.auth((/** @type {object} */ auth) => present({ ...auth, query }));
    },
  });
  return socket;
}

export class Connection extends ClientConnection {
  /** @type {(refusal: Refusal) => void} */
  onRefused = showRefusal;
  onSilence = dropDeadConnections;
  /** @type {(state: ConnectionState) => void} */
  onState = (state) => showConnectionState(this, state);

  /**
   * Connects once the tab has its account, which leaves the caller time to add listeners.
   * @param {string} namespace
   * @param {Record<string, string>} [query]
   */
  constructor(namespace, query = {}) {
    super(api, namespace, { io: /** @type {typeof io} */ (ioOnEarlySocket), query });
    this.onState(this.state);
    this.on("error", (reason) => showRefusal(new Refusal(reason)));
    this.on("error", ({ code }) => KEPT_OUT.includes(code) && leaveIfKeptOut());
    this.on("connect_error", ({ data }) => KEPT_OUT.includes(data?.code) && leaveIfKeptOut());
    // A browser shakes hands on one WebSocket at a time, and the game's should be the first.
    signedIn.then(() => (namespace === "/chat" ? setTimeout(() => this.open()) : this.open()));
  }

  /**
   * As `request`, but a refusal is shown to the player.
   * @param {string} event
   * @param {unknown} [payload]
   * @returns {Promise<any>} The acknowledgement, or undefined after a refusal.
   */
  attempt(event, payload) {
    return this.request(event, payload).catch(showRefusal);
  }
}

/**
 * The browser's idle HTTP connections die with a silent link, and the next requests would hang on them.
 * A request that is aborted closes the connection that it took.
 */
export function dropDeadConnections() {
  const requests = new AbortController();
  const { signal } = requests;
  setTimeout(() => requests.abort(), POOL.answerMs);
  for (let count = 0; count < POOL.connections; count++) {
    const url = urlOf("/static/playhall/logo.svg");
    fetch(url, { method: "HEAD", cache: "no-store", signal }).catch(() => {});
  }
}
