/** Who is on the canvas. The wire speaks of sockets; here, one account's sockets are one person. */

import { tellApart } from "../playhall/names.js";

/**
 * @typedef {{id: number | null, name: string, host?: boolean, program?: boolean, watching?: boolean}} Player
 * @typedef {import("../playhall/room/players-panel.js").Player & {sids: string[]}} Person
 */

/** How many of a crowd's unlisted speakers can be answered with a whisper. */
const MOST_MET = 200;

/** In a crowd, only a host is told of everyone. The others' `people` are the first to come. */
export class Roster {
  /** How many sockets there are, or 0 if all are known. */
  crowd = 0;
  /** @type {Map<number | string, Person>} By account, or by socket for a player with none. */
  people = new Map();
  /** @type {Person | null} */
  me = null;
  /** @type {Map<string, Player>} */
  #players = new Map();
  /** @type {Map<string, Player>} Those whom only the chat has named, the latest last. */
  #met = new Map();
  /** @type {string | undefined} */
  #mySid;

  /**
   * @param {Record<string, Player>} players
   * @param {string | undefined} mySid
   */
  reset(players, mySid) {
    this.#mySid = mySid;
    this.#players.clear();
    this.merge(players);
  }

  /**
   * @param {Record<string, Player | null>} changes
   * @returns {{joined: Person[], left: Person[]}}
   */
  merge(changes) {
    for (const [sid, player] of Object.entries(changes)) {
      if (player) this.#players.set(sid, player);
      else this.#players.delete(sid);
      this.#met.delete(sid);
    }
    const before = this.people;
    this.people = peopleBehind(this.#players);
    this.me = this.personAt(this.#mySid) ?? this.me;
    return { joined: missingFrom(before, this.people), left: missingFrom(this.people, before) };
  }

  /** @param {Record<string, Player>} players Of a chat line, who are not listed. */
  meet(players) {
    for (const [sid, player] of Object.entries(players)) {
      this.#met.delete(sid);
      this.#met.set(sid, player);
    }
    for (const sid of [...this.#met.keys()].slice(0, -MOST_MET)) this.#met.delete(sid);
  }

  /** How many more are here than `people`. */
  get unlisted() {
    return Math.max(0, this.crowd - this.#players.size);
  }

  /** @param {string | undefined} sid */
  personAt(sid = "") {
    const player = this.#players.get(sid) ?? this.#met.get(sid);
    if (!player || player.program) return undefined;
    const id = player.id ?? sid;
    return this.people.get(id) ?? peopleBehind(new Map([[sid, player]])).get(id);
  }

  /**
   * One who is not listed may have left since, so only the socket that spoke last is given.
   * @param {number | string} id
   */
  socketsOf(id) {
    const met = [...this.#met].filter(([sid, player]) => (player.id ?? sid) === id);
    return this.people.get(id)?.sids ?? met.slice(-1).map(([sid]) => sid);
  }

  get hasProgram() {
    return [...this.#players.values()].some(({ program }) => program);
  }

  /** @param {string} sid */
  isProgram(sid) {
    return Boolean(this.#players.get(sid)?.program);
  }

  /** @param {import("../client/canvas/mirror.js").Painter} painter */
  isMe(painter) {
    return (painter.id ?? painter.sid) === this.me?.id;
  }

  /**
   * A painter who is still here goes by their name of today.
   * @param {import("../client/canvas/mirror.js").Painter} painter
   * @returns {{id: number | string, name: string}}
   */
  identify(painter) {
    const id = painter.id ?? painter.sid;
    const person = this.people.get(id) ?? { id, name: painter.name };
    return tellApart([person], [...this.people.values()])[0];
  }
}

/** @param {Map<string, Player>} players */
function peopleBehind(players) {
  /** @type {Roster["people"]} */
  const people = new Map();
  for (const [sid, player] of players) {
    if (player.program) continue;
    const id = player.id ?? sid;
    const person = people.get(id) ?? {
      id,
      name: player.name,
      host: false,
      watching: true,
      sids: [],
    };
    person.host ||= Boolean(player.host);
    person.watching &&= Boolean(player.watching);
    person.sids.push(sid);
    people.set(id, person);
  }
  return people;
}

/**
 * @param {Roster["people"]} these
 * @param {Roster["people"]} candidates
 */
function missingFrom(these, candidates) {
  return [...candidates.values()].filter((person) => !these.has(person.id));
}
