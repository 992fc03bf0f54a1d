/** The WebSocket that early.js opens ahead of the page's first connection. */

/**
 * @typedef {object} EarlySocket
 * @property {() => void} open
 * @property {() => {socket: WebSocket, messages: MessageEvent[]} | null} take
 * @property {() => void} discard
 */

/** @type {EarlySocket | undefined} A page that is not built on base.html has none. */
export const earlySocket = /** @type {any} */ (globalThis).playhallEarlySocket;
