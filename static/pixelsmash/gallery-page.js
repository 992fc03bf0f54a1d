/** The gallery: every public canvas, kept fresh while the page is in view. */

import { Refusal, request } from "../playhall/api.js";
import { find, onClick } from "../playhall/dom.js";
import { t } from "../playhall/i18n.js";
import { roomName } from "../playhall/room-name.js";
import { signedIn } from "../playhall/shell.js";
import { CanvasCard } from "./canvas-card.js";
import { mountCreateForm, offerModes } from "./create-form.js";
import { showModeList } from "./mode-list.js";

/** @typedef {import("./facts.js").Canvas} Canvas */

const REFRESH_MS = 4000;

/** @type {Map<string, CanvasCard>} */
const cards = new Map();
/** @type {import("./mode-list.js").Mode[] | null} Null until they have loaded. */
let modes = null;

async function loadModes() {
  const loaded = await request("GET", "/game/modes");
  showModeList(loaded);
  offerModes(loaded);
  return loaded;
}

async function refresh() {
  if (document.hidden) return;
  const notice = find("#gallery-error", HTMLElement);
  try {
    modes ??= await loadModes();
    const canvases = await request("GET", "/game/");
    // The list names no creators, and the server's own canvas is the oldest.
    if (canvases[0]) canvases[0].name = roomName(canvases[0]);
    notice.hidden = true;
    showCards(canvases);
    showSummary(canvases);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notice.hidden = false;
    find("p", HTMLElement, notice).textContent = error.message;
  }
}

/**
 * Cards are kept between refreshes, and with them the focus and the loaded pictures.
 * @param {Canvas[]} canvases
 */
function showCards(canvases) {
  const listed = new Set(canvases.map((canvas) => canvas.id));
  for (const [id, card] of cards) {
    if (listed.has(id)) continue;
    card.element.remove();
    cards.delete(id);
  }
  for (const canvas of canvases) {
    const card = cards.get(canvas.id) ?? new CanvasCard(canvas);
    if (!cards.has(canvas.id)) find("#new-canvas-card", HTMLElement).before(card.element);
    cards.set(canvas.id, card);
    card.update(canvas, modes?.find(({ mode }) => mode === canvas.mode)?.title ?? "");
  }
  find("#canvases", HTMLElement).hidden = canvases.length === 0;
  find("#gallery-empty", HTMLElement).hidden = canvases.length > 0;
}

const jumpIn = find("#jump-in", HTMLAnchorElement);
/** Before the first list has come, the link does not know which canvas it leads to. */
let wasPressedEarly = false;
jumpIn.addEventListener("click", () => {
  wasPressedEarly = cards.size === 0;
});

/** @param {Canvas[]} canvases */
function showSummary(canvases) {
  const count = canvases.reduce((sum, { online = 0 }) => sum + online, 0);
  const painters = find("#painters", HTMLElement);
  painters.hidden = count === 0;
  painters.textContent =
    count === 1 ? t("1 player painting now") : t("{count} players painting now", { count });

  const paintable = canvases.filter(({ mode, locked }) => !mode && !locked);
  const [busiest] = [...paintable].sort((a, b) => (b.online ?? 0) - (a.online ?? 0));
  const door = busiest && cards.get(busiest.id)?.element.querySelector("a");
  jumpIn.href = door?.href ?? "#gallery";
  if (wasPressedEarly && door) location.assign(door.href);
  wasPressedEarly = false;
}

mountCreateForm();
onClick("#try-again", refresh);
signedIn.then(() => {
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, REFRESH_MS);
  refresh();
});
