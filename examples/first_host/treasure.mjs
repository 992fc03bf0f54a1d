// Dig for treasure. Run it with: node treasure.mjs [URL]
import { argv } from "node:process";
import { io } from "socket.io-client";

/** @typedef {{x: number, y: number, state: {owner: string}}} Draft */
/** @typedef {{id: number | null, name: string}} Player */

const url = argv[2] ?? "http://127.0.0.1:5000";
const [SAND, GOLD, HOT, WARM, COLD] = [0, 3, 4, 5, 6];
const options = { name: "Treasure", width: 24, height: 15, colors: 8, review: true };
const placard = {
  title: "Treasure",
  rules: "Click to dig. Every hole tells everyone how near the gold is.",
  legend: [
    { color: SAND, rgb: "#e8d8a8" },
    { color: GOLD, rgb: "#ffc400", label: "Gold" },
    { color: HOT, rgb: "#e5383b", label: "Within 3" },
    { color: WARM, rgb: "#f48c42", label: "Within 8" },
    { color: COLD, rgb: "#4a90d9", label: "Farther" },
  ],
};

const response = await fetch(`${url}/game/`, {
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(options),
});
const { id, hostToken, message } = await response.json();
if (!response.ok) throw new Error(message);
console.log(`Play at ${url}/pixelsmash/${id}`);

const socket = io(url, { query: { gameId: id }, auth: { hostToken, name: "Treasure" } });
/** @type {Record<string, Player>} */
let players = {};
/** @type {Map<number | string, Player & {sid: string, points: number}>} */
const scores = new Map();
/** @type {{x: number, y: number} | null} */
let gold = null;
let round = 0;

function showPlacard() {
  const best = [...scores.values()].sort((a, b) => b.points - a.points).slice(0, 100);
  socket.emit("placard", { ...placard, round, scores: best });
}

function newRound() {
  const below = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);
  gold = { x: below(options.width), y: below(options.height) };
  round += 1;
  socket.emit("reset-game");
  showPlacard();
}

/** @param {string} sid */
function win(sid) {
  const { id, name } = players[sid] ?? { id: null, name: "Somebody" };
  const points = (scores.get(id ?? sid)?.points ?? 0) + 1;
  scores.set(id ?? sid, { id, name, sid, points });
  gold = null;
  socket.emit("chat", { message: `${name} wins round ${round}!`, winner: sid });
  showPlacard();
  setTimeout(newRound, 5000);
}

/** @param {Draft} draft */
function dig({ x, y, state: { owner } }) {
  if (!gold) return;
  const distance = Math.hypot(x - gold.x, y - gold.y);
  const color = distance === 0 ? GOLD : distance <= 3 ? HOT : distance <= 8 ? WARM : COLD;
  socket.emit("set-pixel", { x, y, state: { color, owner } });
  if (color === GOLD) win(owner);
}

socket.on("game-state", (state) => {
  players = state.players;
});
socket.on("draft", (/** @type {Draft[]} */ drafts) => drafts.forEach(dig));
newRound();
