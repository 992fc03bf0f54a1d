/** The way to a game: binary frames where a WebSocket opens, and the namespace where none does. */

import { Refusal } from "../playhall/api.js";
import { Connection } from "../playhall/connection.js";
import { forgetConnection } from "../playhall/connection-badge.js";
import { showRefusal } from "../playhall/toasts.js";
import { BinarySocket } from "./binary-socket.js";

/** @typedef {(name: string, payload: any) => void} Listener */

export class Link {
  /** @type {Listener[]} */
  #listeners = [];
  /** @type {{send: Listener, close: () => void} | null} */
  #transport = null;

  /** @param {Listener} listener Hears every message, and "connect" once the server has let us in. */
  onAny(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {string} wanted
   * @param {(payload: any) => void} listener
   */
  on(wanted, listener) {
    this.onAny((name, payload) => name === wanted && listener(payload));
  }

  /**
   * Enters a game, and does so again after each reconnection, until `close`.
   * @param {"join" | "watch"} how
   * @param {string} roomCode
   */
  open(how, roomCode) {
    let isIn = false;
    const onOpen = () => {
      isIn = false;
      this.send(how, { roomCode });
    };
    /** @type {Listener} */
    const onMessage = (name, payload) => {
      if (name === "synchronise" && !isIn) {
        isIn = true;
        this.#tell("connect", {});
      }
      this.#tell(name, payload);
    };
    const onBlocked = () => {
      this.#transport = overNamespace(onOpen, onMessage);
    };
    this.#transport = new BinarySocket({ onOpen, onMessage, onBlocked });
  }

  /**
   * The answer comes as messages; a refusal is the message `refused`.
   * @param {string} name
   * @param {object} [payload]
   */
  send(name, payload = {}) {
    this.#transport?.send(name, payload);
  }

  close() {
    this.#transport?.close();
    this.#transport = null;
  }

  /** @type {Listener} */
  #tell(name, payload) {
    for (const listener of this.#listeners) listener(name, payload);
  }
}

/**
 * @param {() => void} onOpen
 * @param {Listener} onMessage
 */
function overNamespace(onOpen, onMessage) {
  const connection = new Connection("/hangman");
  connection.on("connect", onOpen);
  connection.onAny(onMessage);
  connection.onRefused = (refusal) => onMessage("refused", refusal);
  return {
    /** @type {Listener} */
    send(name, payload) {
      // Any other refusal comes as `refused` or `kick` too.
      connection.request(name, payload).catch((error) => {
        if (Refusal.is(error, "OFFLINE") && connection.state !== "closed") showRefusal(error);
      });
    },
    close() {
      connection.close();
      forgetConnection(connection);
    },
  };
}
