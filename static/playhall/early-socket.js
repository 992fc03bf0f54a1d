/**
 * A WebSocket's handshake takes two round trips, which can pass while the page's modules start.
 * So early.js opens one, to the page's `data-early-socket`. It carries the cookie as it was then.
 */

const UNUSED_MS = 10_000;

/** @type {{open(): void, held: {socket: WebSocket, messages: MessageEvent[]} | null}} */
const early = /** @type {any} */ (globalThis).playhallEarlySocket ?? { open() {}, held: null };

/** For a page that has only now got its account. */
export function openEarlySocket() {
  discardEarlySocket();
  early.open();
}

/**
 * Listen to it at once, with `onopen` and `onmessage`: they then get what has come meanwhile.
 * @param {string} path Part of the address that is wanted.
 * @returns {WebSocket | null}
 */
export function takeEarlySocket(path) {
  if (!early.held?.socket.url.includes(path)) return null;
  const { socket, messages } = early.held;
  early.held = null;
  if (socket.readyState === WebSocket.OPEN) {
    queueMicrotask(() => {
      socket.onopen?.(new Event("open"));
      for (const message of messages) socket.onmessage?.(message);
    });
  }
  return socket.readyState > WebSocket.OPEN ? null : socket;
}

export function discardEarlySocket() {
  const socket = early.held?.socket;
  early.held = null;
  // Closing it any sooner would be logged as an error.
  if (socket?.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
  else socket?.close();
}

setTimeout(discardEarlySocket, UNUSED_MS);
