/** Who may do what with a slot. The server decides; this only keeps the page from offering more. */

/** @import { Slot, State } from "./shapes.js" */
/** @typedef {string | null} Viewer An actor's Guid, or null for a spectator. */

/** @type {(slot: Slot, viewer: Viewer) => boolean} */
export function canRead(slot, viewer) {
  return !slot.hidden || slot.actors.has(viewer ?? "");
}

/** @type {(slot: Slot, viewer: Viewer) => boolean} */
export function canWrite(slot, viewer) {
  if (!viewer) return false;
  return isOpen(slot) || slot.actors.get(viewer)?.permission === "ReadWrite";
}

/** @type {(slot: Slot, viewer: Viewer) => boolean} */
export function owns(slot, viewer) {
  return slot.actors.get(viewer ?? "")?.owner ?? false;
}

/** @type {(slot: Slot, viewer: Viewer) => boolean} */
export function canArrange(slot, viewer) {
  return canWrite(slot, viewer) || owns(slot, viewer);
}

/** @param {Slot} slot */
export function isOpen(slot) {
  return !slot.hidden && slot.actors.size === 0;
}

/**
 * The server names the hand of a seated actor. For any other, it is the first slot that could be one.
 * @param {State & {hands?: Map<Viewer, string | null>}} state
 * @param {Viewer} actor
 */
export function handOf(state, actor) {
  const fitting = [...state.slots.values()].filter(
    (slot) => slot.hidden && owns(slot, actor) && canWrite(slot, actor),
  );
  return fitting.find(({ guid }) => guid === state.hands?.get(actor)) ?? fitting.at(0);
}

/**
 * The actor whose hand a slot is.
 * @param {State} state
 * @param {string} guid
 */
export function holderOf(state, guid) {
  const listed = [...(state.slots.get(guid)?.actors.keys() ?? [])];
  const holder = listed.find(
    (actor) => state.actors.has(actor) && handOf(state, actor)?.guid === guid,
  );
  return state.actors.get(holder ?? "");
}

/** @type {(state: State, viewer: Viewer) => Slot[]} */
export function writableSlots(state, viewer) {
  return [...state.slots.values()].filter((slot) => canWrite(slot, viewer));
}
