/** The WebSocket at /hangman/ws. It shows its state, and comes back by itself. */

import { HEARTBEAT_QUERY, Watchdog } from "../client/watchdog.js";
import { leaveIfKeptOut } from "../playhall/admission.js";
import { Refusal, tabCredential, urlOf } from "../playhall/api.js";
import { dropDeadConnections } from "../playhall/connection.js";
import { forgetConnection, showConnectionState } from "../playhall/connection-badge.js";
import { takeEarlySocket } from "../playhall/early-socket.js";
import { language } from "../playhall/i18n.js";
import { showRefusal } from "../playhall/toasts.js";
import { decode, encode } from "./protocol/codec.js";

const OPEN_TIMEOUT_MS = 4000;
const SENT_AWAY = 1008;
const RETRY_MS = { first: 400, longest: 3000 };

export class BinarySocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #hasEverOpened = false;
  #retryMs = RETRY_MS.first;
  /** Whatever is awaited: the opening, or the next try. */
  #timer = 0;
  #watchdog = new Watchdog(() => {
    dropDeadConnections();
    this.#recover();
  });
  #listeners;

  /**
   * @param {object} listeners
   * @param {() => void} listeners.onOpen
   * @param {(name: string, payload: any) => void} listeners.onMessage
   * @param {() => void} listeners.onBlocked The first try failed, and there will be no other.
   */
  constructor(listeners) {
    this.#listeners = listeners;
    showConnectionState(this, "connecting");
    this.#connect();
  }

  /**
   * Nothing is queued while offline: a move made then would land on a game that has gone on.
   * @param {string} name
   * @param {any} payload
   */
  send(name, payload) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return showRefusal(Refusal.offline());
    this.#socket.send(new Uint8Array(encode(name, payload)));
  }

  close() {
    this.#disconnect();
    forgetConnection(this);
  }

  #connect() {
    const url = new URL(
      urlOf("/hangman/ws", { ...HEARTBEAT_QUERY, lang: language }),
      location.href,
    );
    url.protocol = url.protocol.replace("http", "ws");
    const socket = takeEarlySocket("/hangman/ws") ?? new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#onOpen();
    socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    socket.onclose = ({ code }) => {
      if (code === SENT_AWAY) leaveIfKeptOut();
      this.#recover();
    };
    this.#socket = socket;
    this.#after(OPEN_TIMEOUT_MS, () => this.#recover());
  }

  #onOpen() {
    clearTimeout(this.#timer);
    this.#watchdog.reset();
    this.#hasEverOpened = true;
    showConnectionState(this, "online");
    const uuid = tabCredential.get();
    if (uuid) this.send("hello", { uuid });
    this.#listeners.onOpen();
  }

  /** @param {Uint8Array} frame */
  #receive(frame) {
    this.#watchdog.reset();
    this.#retryMs = RETRY_MS.first;
    const isHeartbeat = frame.length === 0;
    const message = isHeartbeat ? null : decode(frame);
    if (message) this.#listeners.onMessage(message.name, message.payload);
  }

  #recover() {
    if (!this.#hasEverOpened) {
      this.close();
      this.#listeners.onBlocked();
      return;
    }
    this.#disconnect();
    showConnectionState(this, "reconnecting");
    // The spread keeps a whole class from coming back in the same instant.
    this.#after(this.#retryMs * (0.5 + Math.random()), () => this.#connect());
    this.#retryMs = Math.min(this.#retryMs * 2, RETRY_MS.longest);
  }

  #disconnect() {
    clearTimeout(this.#timer);
    this.#watchdog.stop();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action Takes the place of whatever was awaited before.
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
