/**
 * A canvas on Node's socket.io: `node socketio.js PORT`. A room's broadcast is encoded and framed once.
 */

import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Server } from "socket.io";
import { Canvas } from "./canvas.js";
import { BACKLOG, DEFLATE, PING_MS } from "./rules.js";

/** @type {import("./canvas.js").Topics} */
const topics = {
  isRead: (topic) => io.sockets.adapter.rooms.has(topic),
  publish: (topic, event) => io.to(topic).emit(...event),
};

/** @type {Map<unknown, Canvas>} */
const canvases = new Map();

const http = createServer(async (request, response) => {
  if (request.method !== "POST") return void response.writeHead(404).end();
  const shape = /** @type {import("./rules.js").Shape} */ (await json(request));
  const canvas = new Canvas(shape, topics);
  canvases.set(canvas.id, canvas);
  response.writeHead(201).end(JSON.stringify({ id: canvas.id }));
});

const io = new Server(http, {
  transports: ["websocket"],
  serveClient: false,
  pingInterval: PING_MS,
  perMessageDeflate: DEFLATE,
});

io.on("connection", (socket) => {
  const canvas = canvases.get(socket.handshake.query.gameId);
  if (!canvas) return void socket.disconnect(true);
  const seat = canvas.seat(socket.id, socket.handshake.query.sync === "delta");
  socket.on("set-pixel", (payload, answer) => {
    const outcome = seat.write(payload);
    if (typeof answer === "function") answer(outcome);
  });
  socket.on("disconnect", seat.leave);
  socket.join(seat.topic);
  socket.emit(...seat.state);
});

http.listen(Number(process.argv[2]), "127.0.0.1", BACKLOG);
