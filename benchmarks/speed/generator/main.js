/**
 * The load generator: `node main.js HOST PORT`. It holds one scenario, and ends with its input.
 *
 * Each line in is `[order, argument]`, and each line out `{result}` or `{error}`.
 */

import { createInterface } from "node:readline";
import { Arrivals } from "./arrivals.js";
import { Crowd } from "./canvas.js";
import { LargeBoard } from "./large.js";
import { Misterio } from "./misterio.js";
import { Table } from "./table.js";
import { Tables } from "./tables.js";

const address = { host: process.argv[2], port: Number(process.argv[3]) };

/** @type {Arrivals} */
let arrivals;
/** @type {Crowd} */
let crowd;
/** @type {LargeBoard} */
let board;
/** @type {import("./duels.js").Duels} */
let duels;
/** @type {Misterio} */
let misterio;
/** @type {Crowd | Tables} */
let scenario;
/** @type {import("./scenario.js").Window} */
let window;

/** @type {Record<string, (argument: any) => unknown>} */
const orders = {
  async canvas({ protocol, ...load }) {
    const { dialect } = await import(protocol === "colyseus" ? "./colyseus.js" : "./socketio.js");
    scenario = crowd = new Crowd(address, dialect, load);
    await crowd.setUp();
  },
  admit: (count) => crowd.admit(count),
  stall: () => crowd.stall(),

  async arrivals(load) {
    arrivals = new Arrivals(address, load);
    await arrivals.setUp();
  },
  renew: () => arrivals.renew(),
  arrive: (crowd) => arrivals.arrive(crowd),
  leave: () => arrivals.leave(),

  async tables(load) {
    scenario = new Tables(address, load);
    await scenario.setUp();
  },

  async duels(load) {
    duels = new (await import("./duels.js")).Duels(address, load);
  },
  deal: () => duels.begin(),
  play: (rate) => duels.play(rate),

  async misterio(turns) {
    misterio = new Misterio(turns);
    const table = await new Table(address, misterio).setUp();
    await table.playUntil(() => misterio.finishedRoom);
  },
  finishedRoom: () => misterio.finishedRoom,

  start() {
    window = scenario.start();
  },
  open: () => window.open(),
  close: () => window.close(),
  finish: () => scenario.finish(window),

  async large(shape) {
    board = new LargeBoard(address, shape);
    await board.setUp();
  },
  weigh: () => board.weigh(),
  id: () => board.id,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [order, argument] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ result: (await orders[order](argument)) ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: error instanceof Error ? error.message : String(error) }));
  }
}
process.exit();
