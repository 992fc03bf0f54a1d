/** What all peers require of a write. They keep no journal, no checkpoint and no rate limit. */

export const FRAME_MS = 50;
export const PING_MS = 20_000;
export const BACKLOG = 4096;
export const REFUSED = { ok: false, error: { code: "INVALID", message: "That is not a pixel." } };

const MOST_WRITES = 10_000;

/** @typedef {{width: number, height: number, colors: number}} Shape */

/**
 * Paints the writes that are on the board, unless one of them is malformed.
 * @param {Shape} shape
 * @param {any} payload a pixel, or an array of them
 * @param {(index: number, color: number) => void} put
 * @returns {{applied: number, skipped: number} | null}
 */
export function paint({ width, height, colors }, payload, put) {
  const pixels = Array.isArray(payload) ? payload : [payload];
  if (pixels.length > MOST_WRITES || !pixels.every(isPixel)) return null;
  let applied = 0;
  for (const { x, y, state } of pixels) {
    if (x < 0 || x >= width || y < 0 || y >= height) continue;
    put(y * width + x, Math.min(Math.max(Math.floor(state.color), 0), colors - 1));
    applied++;
  }
  return { applied, skipped: pixels.length - applied };
}

/** @param {any} pixel */
function isPixel(pixel) {
  return (
    Number.isInteger(pixel?.x) && Number.isInteger(pixel.y) && Number.isFinite(pixel.state?.color)
  );
}

/** Off unless `PEER_DEFLATE=on`: `ws` compresses for each client, which costs more than it saves. */
export const DEFLATE = process.env.PEER_DEFLATE === "on" && {
  threshold: 1024,
  serverNoContextTakeover: true,
  zlibDeflateOptions: { level: 1 },
};
