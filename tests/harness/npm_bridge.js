// Runs npm's socket.io-client for the Python tests: commands in, events out, one JSON line each.

import { createInterface } from "node:readline";
import { io } from "socket.io-client";

/** @type {Map<number, any>} Untyped, because `verbatim` uses the socket's private fields. */
const sockets = new Map();

/** @param {number} client @param {string} name @param {unknown[]} args */
function report(client, name, args) {
  process.stdout.write(`${JSON.stringify([client, name, args])}\n`);
}

/** @param {number} client @param {number} number */
function acknowledgement(client, number) {
  return (/** @type {unknown[]} */ ...answer) => report(client, "<ack>", [number, ...answer]);
}

/** @type {Record<string, (client: number, details: any) => void>} */
const commands = {
  open(client, { url, namespace, transport, query, auth, headers }) {
    const socket = io(url + namespace, {
      transports: [transport],
      query,
      auth: auth ?? undefined,
      extraHeaders: headers,
      forceNew: true,
      reconnection: false,
    });
    sockets.set(client, socket);
    socket.on("connect", () => report(client, "connect", [socket.id]));
    socket.on("connect_error", (/** @type {Error & {data?: unknown}} */ { message, data }) =>
      report(client, "connect_error", [{ message, data }]),
    );
    socket.on("disconnect", (reason) => report(client, "disconnect", [reason]));
    socket.onAny((name, ...args) => report(client, name, args));
  },

  emit(client, { event, args, number }) {
    const callback = number === null ? [] : [acknowledgement(client, number)];
    sockets.get(client).emit(event, ...args, ...callback);
  },

  verbatim(client, { text, number }) {
    const socket = sockets.get(client);
    const id = socket.ids++;
    socket.acks[id] = acknowledgement(client, number);
    socket.io.engine.write(`2${socket.nsp === "/" ? "" : `${socket.nsp},`}${id}${text}`);
  },

  close(client) {
    sockets.get(client)?.close();
    sockets.delete(client);
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [command, client, details] = JSON.parse(line);
  commands[command]?.(client, details);
}
process.exit();
