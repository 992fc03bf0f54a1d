/** Every player is a small pixel creature, the same one in every game and on every screen. */

import { svgElement } from "./dom.js";

const TINTS = ["sun", "mint", "coral", "sky", "lilac", "peach", "lime"];
const HEADS = [
  [".#...#.", ".#####."],
  ["...#...", ".#####."],
  ["#.....#", "##...##"],
  ["..###..", ".#####."],
  [".#.#.#.", ".#####."],
];
const FACES = [
  ["#######", "#.###.#", "#######"],
  ["#######", "##.#.##", "#######"],
  ["#######", "#..#..#", "#######"],
];
const FEET = [
  ["##...##", ".#####."],
  ["#######", "#.#.#.#"],
  [".#####.", ".#...#."],
  ["###.###", ".##.##."],
];

/**
 * The lists' lengths share no factor, so 420 accounts in a row all look different.
 * @param {number | string} identity An account's id, or any text for a player with no account.
 */
export function avatar(identity) {
  const seed = typeof identity === "number" ? identity : hash(identity);
  const rows = [HEADS, FACES, FEET].flatMap((parts) => parts[seed % parts.length]);
  const squares = rows.flatMap((row, y) =>
    [...row].map((mark, x) => (mark === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const tint = TINTS[seed % TINTS.length];
  return svgElement(
    "svg",
    { class: `avatar tint-${tint}`, viewBox: "-2 -2 11 11", "aria-hidden": "true" },
    svgElement("path", { d: squares.join("") }),
  );
}

/** @param {string} text */
function hash(text) {
  return [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0);
}
