/** A canvas that has been joined: its board, its people and its settings. */

import { JoinedRoom } from "../joined-room.js";
import { Mirror } from "./mirror.js";

/** @import { Placard, Text } from "../joined-room.js" */

/**
 * @typedef {object} CanvasPlayer One socket.
 * @property {string} sid
 * @property {number | null} id The account's.
 * @property {string} name
 * @property {boolean} [host]
 * @property {boolean} [program]
 * @property {boolean} [watching]
 *
 * @typedef {number | string} Person An account's id, or a guest's socket id.
 * @typedef {{text?: Text, clue?: Text, buttons?: {id: string, label: Text}[]}} CanvasPrompt
 *
 * @typedef {object} CanvasPlacardFields
 * @property {string} [tool]
 * @property {Text} [clue]
 * @property {(CanvasPrompt & {to: Person})[]} [prompts] Only in what a host sends.
 * @property {{color: number, rgb: string, label?: Text}[]} [legend]
 * @property {{name: string, points: number, id?: number | null, sid?: string | null}[]} [scores]
 * @property {boolean} [controls]
 *
 * @typedef {Placard & CanvasPlacardFields & Record<string, unknown>} CanvasPlacard
 *
 * @typedef {object} CanvasSettings The server's `canvas-info`.
 * @property {{engine: string, interval: number, probability: number}} physics
 * @property {number} cooldown
 * @property {boolean} review
 * @property {boolean} locked
 * @property {boolean} hostAway
 * @property {CanvasPlacard | null} placard
 * @property {Person[] | null} [painters]
 * @property {string[]} [judged]
 *
 * @typedef {{x: number, y: number, color: number, status?: unknown}} Pixel
 */

/** Besides the server's events it has "pixels", with the indexes that changed, or null for any. */
export class Canvas extends JoinedRoom {
  mirror;
  /** @type {Map<string, CanvasPlayer>} By socket id. */
  players = new Map();
  /** With `briefRoster`: how many sockets are here, or 0 if `players` has them all. */
  crowd = 0;
  settings = /** @type {CanvasSettings} */ ({});
  /** @type {CanvasPrompt} What the host tells this player alone. */
  prompt = {};

  /**
   * @param {string} id
   * @param {import("../connection.js").Connection} connection
   * @param {import("./mirror.js").Unzlib} [unzlib]
   */
  constructor(id, connection, unzlib) {
    super(id, connection);
    this.mirror = new Mirror(unzlib);
    this.mirror.onChange = (indexes) => this.emit("pixels", indexes);
    // If this is refused, the next patch asks again.
    this.mirror.follow(connection, { onGap: () => this.request("request-state").catch(() => {}) });
  }

  get placard() {
    return this.settings.placard;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number | null} Null off the board.
   */
  colorAt(x, y) {
    const index = this.mirror.indexOf({ x, y });
    return index === null ? null : this.mirror.colors[index];
  }

  /**
   * Resolves once the mirror has the pixel, or under review once the host has it.
   * @param {number} x
   * @param {number} y
   * @param {number} color
   */
  paint(x, y, color) {
    return this.paintAll([{ x, y, color }]);
  }

  /** @param {Pixel[]} pixels Up to 10,000, which are accepted or refused together. */
  async paintAll(pixels) {
    const written = pixels.map(({ x, y, color, status }) => ({ x, y, state: { color, status } }));
    const { applied, seq } = await this.request("set-pixel", written);
    if (applied) await this.until(() => this.mirror.seq >= seq || !this.isReady);
  }

  /**
   * @param {string} message
   * @param {{sid: string}} [to] Makes it a whisper.
   */
  async chat(message, to) {
    await this.request("chat", { message, to: to?.sid });
  }

  /** @param {string} button The `id` of one in `prompt`. */
  async press(button) {
    await this.request("press", { button });
  }

  /**
   * @protected
   * @param {string} event
   * @param {any[]} payload
   */
  async receive(event, [first, second]) {
    if (event === "players") this.#mergePlayers(first);
    if (event === "crowd") this.crowd = first.size;
    if (event === "prompt") this.prompt = first;
    if (event === "disconnect") this.prompt = {};
    if (event === "canvas-info") this.#takeSettings(first);
    if (event === "canvas-patch" || event === "canvas-snapshot") await this.mirror.settled();
    if (event === "canvas-snapshot") {
      this.#takeSettings(second);
      this.crowd = second.crowd ?? 0;
      this.players.clear();
      this.#mergePlayers(second.players);
      this.isReady = !this.ending;
    }
  }

  /** @param {CanvasSettings & {paused?: boolean}} told A snapshot has them among its other fields. */
  #takeSettings(told) {
    const { physics, cooldown, review, locked, hostAway, placard, painters, judged } = told;
    this.settings = { physics, cooldown, review, locked, hostAway, placard, painters, judged };
    this.followPause(told);
  }

  /** @param {Record<string, Omit<CanvasPlayer, "sid"> | null>} changes */
  #mergePlayers(changes) {
    for (const [sid, player] of Object.entries(changes)) {
      if (player) this.players.set(sid, { ...player, sid });
      else this.players.delete(sid);
    }
  }
}
