// Runs npm's STOMP clients for the Python tests: commands in, events out, one JSON line each.

import { createInterface } from "node:readline";
import * as StompJs from "@stomp/stompjs";
import SockJS from "sockjs-client";
import Stomp from "stomp-websocket";
// socket.io-client brings this along, and Node 20 has no WebSocket of its own.
import WebSocket from "ws";
import { openStomp } from "./stomp_clients.js";

const libraries = { SockJS, WebSocket, Stomp, StompJs };
const clients = new Map();

for await (const line of createInterface({ input: process.stdin })) {
  const [command, number, details] = JSON.parse(line);
  if (command === "open") {
    const report = (name, payload) => console.log(JSON.stringify([number, name, payload]));
    clients.set(number, openStomp(libraries, details, report));
  } else {
    clients.get(number)[command](...details);
  }
}
process.exit();
