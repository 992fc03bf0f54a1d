// Sends each line of standard input through npm's `ws`, compressed, and waits for its answer.
// Prints every message that came, and the bytes that crossed the wire in each direction.

import { readFileSync } from "node:fs";
import WebSocket from "ws";

const unsent = readFileSync(0, "utf8").split("\n");
const socket = new WebSocket(process.argv[2], { perMessageDeflate: { threshold: 0 } });
const messages = [];
let wire;

socket.on("upgrade", (response) => {
  wire = response.socket;
});
socket.on("message", (data) => {
  const message = String(data);
  messages.push(message);
  if (message.startsWith("0")) socket.send("40");
  if (!/^4[03]/.test(message)) return;
  if (unsent.length > 0) socket.send(unsent.shift());
  else socket.close(1000);
});
socket.on("close", (code) => {
  const { bytesRead, bytesWritten } = wire;
  console.log(JSON.stringify({ code, messages, bytesRead, bytesWritten }));
});
