// A classic script, not a module: it has to run before the first paint, or the page would flash.
try {
  const chosen = localStorage.getItem("playhall.theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
} catch {
  // With storage blocked, the page follows the system.
}

// The server answers an invite link with the room's page, whose modules go by the address.
if (document.documentElement.dataset.ownPath) {
  const { ownPath } = document.documentElement.dataset;
  history.replaceState(history.state, "", ownPath + location.search + location.hash);
}

// A WebSocket's handshake takes two round trips, which can pass while the page's modules start.
// connection.js takes it over. It carries the cookie as it is now, so it needs an account.
/** @type {any} */ (globalThis).playhallEarlySocket = {
  /** @type {{socket: WebSocket, messages: MessageEvent[]} | null} */
  held: null,
  open() {
    this.discard();
    if (!globalThis.WebSocket) return;
    const { root = "" } = document.documentElement.dataset;
    const origin = location.origin.replace("http", "ws");
    const socket = new WebSocket(
      `${origin}${root}/socket.io/?EIO=4&transport=websocket&heartbeat=1`,
    );
    const messages = /** @type {MessageEvent[]} */ ([]);
    socket.onmessage = (message) => messages.push(message);
    this.held = { socket, messages };
    setTimeout(() => this.discard(), 10_000);
  },
  take() {
    const { held } = this;
    this.held = null;
    return held;
  },
  discard() {
    const socket = this.take()?.socket;
    // Closing it any sooner would be logged as an error.
    if (socket?.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket?.close();
  },
};
if (document.documentElement.dataset.account) {
  /** @type {any} */ (globalThis).playhallEarlySocket.open();
}
