/**
 * A canvas on Bun's own WebSockets and `publish`: `bun bun.js PORT`.
 *
 * It writes Socket.IO's packets by hand, so that its clients get the bytes that socket.io's do.
 */

import { randomBytes } from "node:crypto";
import { Canvas } from "./canvas.js";
import { PING_MS } from "./rules.js";

/**
 * @typedef {object} Socket
 * @property {{canvas: Canvas, isDelta: boolean, seat?: import("./canvas.js").Seat}} data
 * @property {(text: string) => void} send
 * @property {(topic: string) => void} subscribe
 */

const EVERYONE = "everyone";
const EVENT = /^42(\d*)/;

/** @type {Map<unknown, Canvas>} */
const canvases = new Map();

/** @type {import("./canvas.js").Topics} */
const topics = {
  isRead: (topic) => server.subscriberCount(topic) > 0,
  publish: (topic, event) => server.publish(topic, `42${JSON.stringify(event)}`),
};

const newSid = () => randomBytes(15).toString("base64url");

/** @param {Request} request */
async function route(request) {
  if (request.method === "POST") {
    const shape = /** @type {import("./rules.js").Shape} */ (await request.json());
    const canvas = new Canvas(shape, topics);
    canvases.set(canvas.id, canvas);
    return Response.json({ id: canvas.id }, { status: 201 });
  }
  const query = new URL(request.url, "http://localhost").searchParams;
  const data = {
    canvas: canvases.get(query.get("gameId")),
    isDelta: query.get("sync") === "delta",
  };
  if (data.canvas && server.upgrade(request, { data })) return undefined;
  return new Response(null, { status: 404 });
}

/** @param {Socket} socket */
function open(socket) {
  const handshake = { sid: newSid(), upgrades: [], pingInterval: PING_MS, pingTimeout: PING_MS };
  socket.send(`0${JSON.stringify(handshake)}`);
  socket.subscribe(EVERYONE);
}

/** @param {Socket} socket @param {string} text */
function message(socket, text) {
  const { data } = socket;
  const head = EVENT.exec(text);
  if (head && data.seat) {
    const [name, payload] = JSON.parse(text.slice(head[0].length));
    if (name !== "set-pixel") return;
    const outcome = data.seat.write(payload);
    if (head[1]) socket.send(`43${head[1]}${JSON.stringify([outcome])}`);
  } else if (text.startsWith("40")) {
    const sid = newSid();
    data.seat = data.canvas.seat(sid, data.isDelta);
    socket.send(`40${JSON.stringify({ sid })}`);
    socket.subscribe(data.seat.topic);
    socket.send(`42${JSON.stringify(data.seat.state)}`);
  }
}

/** @type {any} */
const server = Reflect.get(globalThis, "Bun").serve({
  hostname: "127.0.0.1",
  port: Number(process.argv[2]),
  fetch: route,
  websocket: { open, message, close: (/** @type {Socket} */ socket) => socket.data.seat?.leave() },
});

setInterval(() => server.publish(EVERYONE, "2"), PING_MS);
