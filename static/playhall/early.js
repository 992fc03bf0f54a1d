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

// See early-socket.js.
/** @type {any} */ (globalThis).playhallEarlySocket = {
  /** @type {object | null} */
  held: null,
  open() {
    const { root, earlySocket } = document.documentElement.dataset;
    if (!earlySocket || !globalThis.WebSocket) return;
    const socket = new WebSocket(location.origin.replace("http", "ws") + root + earlySocket);
    const messages = /** @type {MessageEvent[]} */ ([]);
    socket.binaryType = "arraybuffer";
    socket.onmessage = (message) => messages.push(message);
    this.held = { socket, messages };
  },
};
if (document.documentElement.dataset.account) {
  /** @type {any} */ (globalThis).playhallEarlySocket.open();
}
