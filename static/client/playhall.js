/** A server, as one player sees it: its routes, and the ways into its rooms. */

import { Api } from "./api.js";
import { Canvas } from "./canvas/canvas.js";
import { Connection } from "./connection.js";
import { KitGame } from "./kit-game.js";
import { Refusal } from "./refusal.js";
import { Table } from "./table/table.js";

/**
 * @typedef {object} Platform What the package's entry supplies, or else the caller.
 * @property {import("./connection.js").Io} [io]
 * @property {import("./table/xml.js").XmlParser} [Parser] By default the browser's `DOMParser`.
 * @property {import("./canvas/mirror.js").Unzlib} [unzlib] By default `DecompressionStream`.
 *
 * @typedef {import("./api.js").ApiOptions & Platform} PlayhallOptions
 * @typedef {{name?: string, private?: boolean} & Record<string, unknown>} RoomOptions
 * @typedef {{watch?: boolean}} JoinOptions
 * @typedef {JoinOptions & {briefRoster?: boolean}} CanvasOptions
 */

export class Playhall extends Api {
  /**
   * @param {string} url The server's, with its sub-path if it has one.
   * @param {PlayhallOptions} [options]
   */
  constructor(url, { io, Parser, unzlib, ...options } = {}) {
    super(url, options);
    if (!io) throw new TypeError("Give `io`, from socket.io-client, among the options.");
    this.platform = { io, Parser, unzlib };
  }

  /**
   * @param {RoomOptions} [options]
   * @returns {Promise<{id: string, hostToken: string}>}
   */
  createCanvas(options = {}) {
    return this.request("POST", "/game/", { body: options });
  }

  /**
   * @param {RoomOptions} [options]
   * @returns {Promise<{id: string, hostToken?: string}>} The token comes with `refereed`.
   */
  createTable(options = {}) {
    return this.request("POST", "/cardtable/tables", { body: options });
  }

  /**
   * @param {string} game The name of one made with the kit.
   * @param {RoomOptions & {name: string}} options
   * @returns {Promise<{id: string}>}
   */
  createGame(game, options) {
    return this.request("POST", `/${game}/rooms`, { body: options });
  }

  /**
   * @param {string} id
   * @param {CanvasOptions} [options]
   */
  joinCanvas(id, options) {
    return enter(this.canvas(id, options));
  }

  /**
   * A newcomer watches until it sits.
   * @param {string} id
   * @param {JoinOptions} [options]
   */
  joinTable(id, options) {
    return enter(this.table(id, options));
  }

  /**
   * Takes a seat, or goes back to the account's own.
   * @template [View=any]
   * @param {string} game
   * @param {string} id
   * @param {JoinOptions} [options]
   * @returns {Promise<KitGame<View>>}
   */
  joinGame(game, id, { watch } = {}) {
    return enter(new KitGame(id, this.connection(`/${game}`, { roomId: id, ...watching(watch) })));
  }

  /**
   * A canvas whose connection is not open yet.
   * @param {string} id
   * @param {CanvasOptions & {auth?: object}} [options]
   */
  canvas(id, { watch, briefRoster, auth } = {}) {
    const roster = briefRoster ? "brief" : "whole";
    const query = { gameId: id, sync: "delta", roster, ...watching(watch) };
    return new Canvas(id, this.connection("/", query, auth), this.platform.unzlib);
  }

  /**
   * A table whose connection is not open yet.
   * @param {string} id
   * @param {JoinOptions & {auth?: object}} [options]
   */
  table(id, { watch, auth } = {}) {
    const query = { tableId: id, lists: "spliced", ...watching(watch) };
    return new Table(id, this.connection("/cardtable", query, auth), this.platform.Parser);
  }

  /**
   * To any namespace, such as "/chat". Add listeners, then call its `open`.
   * @param {string} namespace
   * @param {Record<string, string>} [query]
   * @param {object} [auth] In place of the account's credential.
   */
  connection(namespace, query, auth) {
    return new Connection(this, namespace, { io: this.platform.io, query, auth });
  }
}

/** @type {(watch?: boolean) => Record<string, string> | undefined} */
function watching(watch) {
  return watch ? { watch: "1" } : undefined;
}

/**
 * Only a room that has been reached once is tried again, so that a wrong address is an error.
 * @template {import("./joined-room.js").JoinedRoom} Joined
 * @param {Joined} room
 * @returns {Promise<Joined>}
 */
async function enter(room) {
  const failure = new Promise((_resolve, reject) => {
    room.connection.on("connect_error", ({ data }) => {
      reject(data?.code ? new Refusal(data) : Refusal.offline());
    });
  });
  room.connection.open();
  try {
    await Promise.race([room.until(() => room.isReady), failure]);
    return room;
  } catch (error) {
    room.close();
    throw error;
  }
}
