/** The lie of the board, for walking pawns and naming places. Only the server says what is legal. */

import { SUITS } from "./deck.js";

/** @typedef {{pos_x: number, pos_y: number}} Square */

export const SIZE = 20;
const CORRIDORS = [6, 13];

const LANDMARKS = Object.entries({
  Trap: "6,6 13,6 6,13 13,13",
  Living: "3,6 6,9 4,13",
  Pantheon: "16,6 13,9 15,13",
  Cellar: "6,4",
  Laboratory: "13,3",
  Dining: "10,6",
  Garage: "6,17",
  Library: "13,15",
  Bedroom: "10,13",
  Spider: "4,6 15,6",
  Cobra: "3,13 14,13",
  Bat: "6,5 6,15",
  Scorpion: "13,5 13,16",
}).flatMap(([name, places]) =>
  places.split(" ").map((place) => {
    const [pos_x, pos_y] = place.split(",").map(Number);
    return { name, square: { pos_x, pos_y } };
  }),
);

/** @param {Square} square */
export function keyOf({ pos_x, pos_y }) {
  return `${pos_x},${pos_y}`;
}

/** @param {Square} place */
export function landmarkAt(place) {
  return LANDMARKS.find(({ square }) => keyOf(square) === keyOf(place))?.name ?? "Regular";
}

/** @param {string} landmark */
export function isRoom(landmark) {
  return SUITS.room.includes(landmark);
}

/** @param {string} landmark */
export function squaresOf(landmark) {
  return LANDMARKS.filter(({ name }) => name === landmark).map(({ square }) => square);
}

/**
 * @param {Square} from
 * @param {Square} to
 */
export function isHop(from, to) {
  const landmark = landmarkAt(from);
  const isAnimal = !isRoom(landmark) && !["Regular", "Trap"].includes(landmark);
  return isAnimal && landmarkAt(to) === landmark && keyOf(from) !== keyOf(to);
}

/**
 * The squares that a moving pawn is seen on, with both ends. It leaves a trap by the best one.
 * @param {Square} from
 * @param {Square} to
 */
export function routeOf(from, to) {
  if (isHop(from, to)) return [from, to];
  if (landmarkAt(from) !== "Trap") return shortestWalk([from], to);
  const walk = shortestWalk([from, ...squaresOf("Trap")], to);
  return walk[0] === from ? walk : [from, ...walk];
}

/**
 * @param {Square[]} starts
 * @param {Square} goal
 * @returns {Square[]} From the nearest start.
 */
export function shortestWalk(starts, goal) {
  const walks = starts.map((start) => [start]);
  const seen = new Set(starts.map(keyOf));
  for (const walk of walks) {
    const end = walk[walk.length - 1];
    if (keyOf(end) === keyOf(goal)) return walk;
    for (const next of neighboursOf(end).filter((square) => !seen.has(keyOf(square)))) {
      seen.add(keyOf(next));
      walks.push([...walk, next]);
    }
  }
  return [goal];
}

/** @param {Square} square */
function neighboursOf({ pos_x, pos_y }) {
  const around = [-1, 1].flatMap((step) => [
    { pos_x: pos_x + step, pos_y },
    { pos_x, pos_y: pos_y + step },
  ]);
  return around.filter(exists);
}

/** @param {Square} square */
function exists({ pos_x, pos_y }) {
  const both = [pos_x, pos_y];
  return both.every((at) => at >= 0 && at < SIZE) && both.some((at) => CORRIDORS.includes(at));
}
