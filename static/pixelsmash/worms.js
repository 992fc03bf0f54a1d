/** Paths for worms, in the shape that `set-phaser` takes. */

/**
 * @typedef {import("./cells.js").Cell} Cell
 * @typedef {Cell & {payload: (Cell & {color: number})[]}} Worm
 */

const MOST_STEPS = 1000;
const WANDERING_STEPS = 32;
const CHANCE_OF_TURNING = 0.4;

/**
 * A step adds to a pixel, so a worm adds nothing where it has already been: its trail is even.
 * @param {Cell[]} path At least one cell.
 * @param {number} color
 * @returns {Worm}
 */
export function wormAlong(path, color) {
  const visited = new Set();
  const payload = path.slice(0, MOST_STEPS).map(({ x, y }, step) => {
    const previous = path[Math.max(step - 1, 0)];
    const isNew = !visited.has(`${x},${y}`);
    visited.add(`${x},${y}`);
    return { x: x - previous.x, y: y - previous.y, color: isNew ? color : 0 };
  });
  return { x: path[0].x, y: path[0].y, payload };
}

/**
 * A random walk that never doubles straight back.
 * @param {Cell} start
 * @param {() => number} random From 0 up to 1.
 * @returns {Cell[]}
 */
export function wander(start, random) {
  const path = [start];
  let quarterTurns = Math.floor(random() * 4);
  while (path.length < WANDERING_STEPS) {
    if (random() < CHANCE_OF_TURNING) quarterTurns += random() < 0.5 ? 1 : 3;
    const { x, y } = path[path.length - 1];
    path.push({ x: x + [1, 0, -1, 0][quarterTurns % 4], y: y + [0, 1, 0, -1][quarterTurns % 4] });
  }
  return path;
}
