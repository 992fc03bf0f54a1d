/** Geometry on the grid. */

/** @typedef {{x: number, y: number}} Cell */

/**
 * The cells that lead from one to another, without the first. Each touches the one before it.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function lineTo(from, to) {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length }, (_, step) => ({
    x: from.x + Math.round(((to.x - from.x) * (step + 1)) / length),
    y: from.y + Math.round(((to.y - from.y) * (step + 1)) / length),
  }));
}

/**
 * @param {Cell} centre
 * @param {number} diameter An odd number.
 * @returns {Cell[]}
 */
export function disc(centre, diameter) {
  const reach = (diameter - 1) / 2;
  const cells = [];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      if (Math.hypot(x, y) <= reach + 0.3) cells.push({ x: centre.x + x, y: centre.y + y });
    }
  }
  return cells;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
