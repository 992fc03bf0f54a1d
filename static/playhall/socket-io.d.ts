export { io, WebSocket as WebSocketTransport, XHR } from "socket.io-client";
