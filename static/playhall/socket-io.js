/** The vendored Socket.IO client. Type checks read socket-io.d.ts instead, and need no copy. */

export { io, WebSocket as WebSocketTransport, XHR } from "../vendor/socket.io.esm.min.js";
