/**
 * Stamps: little films whose last frame stays. Frames are drawn side by side, in these marks:
 * `#` the chosen colour, `+` a contrasting one, `o` the last colour, `-` colour 0, `.` nothing.
 */

/** @typedef {import("./cells.js").Cell} Cell */

/** @type {Record<string, {order: number[], film: string}>} */
export const STAMPS = {
  heart: {
    order: [0, 1, 2, 1, 2, 1, 2],
    film: `
      ....... ....... .##.##.
      ....... ..#.#.. #-#####
      ..#.#.. .#####. #######
      ..###.. .#####. #######
      ...#... ..###.. .#####.
      ....... ...#... ..###..
      ....... ....... ...#...`,
  },
  star: {
    order: [0, 1, 2, 3, 2, 3],
    film: `
      ....... ....... +..#..+ ...#...
      ....... ...#... ...#... ..###..
      ...#... ..###.. ..###.. #######
      ..###.. .#####. ####### .#o#o#.
      ...#... ..###.. ..###.. .#####.
      ....... ...#... ...#... .##.##.
      ....... ....... +..#..+ .#...#.`,
  },
  flower: {
    order: [0, 1, 2, 3, 4],
    film: `
      ....... ....... ....... ....... ..###..
      ....... ....... ....... ...#... .##-##.
      ....... ....... ...#... ..###.. .##-##.
      ....... ....... ...+... ...#... ..###..
      ....... ...+... ...+... .+.+.+. ++.+.++
      ....... ...+... ..+++.. ..+++.. .+++++.
      ...+... ...+... ...+... ...+... ...+...`,
  },
  ghost: {
    order: [0, 0, 1, 1, 2, 0, 1],
    film: `
      ..###.. ..###.. ..###..
      .#####. .#####. .#####.
      #o-#o-# #-o#-o# #######
      #--#--# #--#--# #oo#oo#
      ####### ####### #######
      ####### ####### #######
      .#.#.#. #.#.#.# .#.#.#.`,
  },
  firework: {
    order: [0, 1, 2, 3, 4],
    film: `
      ....... ....... ....... ....... +..#..+
      ....... ....... ....... ...#... .+.#.+.
      ....... ....... ...#... ..+.+.. .......
      ....... ...+... ..#+#.. .#...#. ##.+.##
      ....... ...+... ...#... ..+.+.. .......
      ...+... ....... ....... ...#... .+.#.+.
      ...+... ....... ....... ....... +..#..+`,
  },
};

/**
 * @param {string} name
 * @param {Cell} centre
 * @param {number} color
 * @param {number} colors
 * @returns {(Cell & {color: number})[][]} The frames, in playing order.
 */
export function framesOf(name, centre, color, colors) {
  const { order, film } = STAMPS[name];
  const rows = film.trim().split(/\n\s*/);
  const reach = (rows.length - 1) / 2;
  /** @type {Record<string, number>} */
  const paints = { "#": color, "+": contrasting(color, colors), o: colors - 1, "-": 0 };

  return order.map((frame) =>
    rows.flatMap((row, y) =>
      [...row.split(" ")[frame]].flatMap((mark, x) =>
        mark === "."
          ? []
          : { x: centre.x + x - reach, y: centre.y + y - reach, color: paints[mark] },
      ),
    ),
  );
}

/**
 * A third of the way round the colours, and never 0.
 * @param {number} color
 * @param {number} colors
 */
function contrasting(color, colors) {
  return 1 + ((color + Math.floor((colors - 1) / 3)) % (colors - 1));
}
