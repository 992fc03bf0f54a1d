/** The console's list of rooms. */

import { avatar } from "../avatar.js";
import { button, element, find, findAll } from "../dom.js";
import { door, roomCard } from "../home/room-card.js";
import { t } from "../i18n.js";
import { showList } from "../lists.js";
import { roomName } from "../room-name.js";
import { fetchAll } from "./live.js";
import { mountPagedList } from "./paged-list.js";
import { isParty, mountRoomDialog, named, openRoom } from "./room-dialog.js";
import { isolated } from "./showing.js";

/**
 * @typedef {import("./room-dialog.js").Person} Person
 * @typedef {import("../home/room-card.js").ListedRoom & {people: Person[]}} AdminRoom
 */

const PER_PAGE = 24;
const MOST_NAMES = 6;
const MOST_SENT = 50;
const PICTURE_MS = 15_000;

/** @param {string} selector */
const gamesAt = (selector) =>
  new Set(findAll(selector, HTMLElement).map((card) => card.dataset.game));

const hosted = gamesAt("[data-admins-host]");
// Their rooms count as waiting for ever, since anyone may still sit down.
const phaseless = gamesAt("[data-phaseless]");
let picturedAt = Date.now();

/** @returns {import("./live.js").Source} */
export function mountRooms() {
  const section = find("#rooms-tab", HTMLElement);
  const fetchRooms = mountPagedList(section, "/api/admin/rooms", PER_PAGE, (list, { rooms }) => {
    // The expiry is not shown, and would have cards redrawn for nothing.
    const shown = rooms.map((/** @type {AdminRoom} */ room) => ({ ...room, expiresAt: null }));
    showList(list, shown, drawRoom);
    renewPictures(list);
  });
  const fetchOpenRoom = mountRoomDialog();
  return () => fetchAll(fetchRooms, fetchOpenRoom);
}

/** @param {AdminRoom} room */
function drawRoom(room) {
  const manage = button(t("Manage"), () => openRoom(room, room.people));
  manage.setAttribute("aria-label", `${t("Manage")}: ${roomName(room)}`);
  const actions = [
    ...(isParty(room) ? [] : [door(room, t("Watch"), "button-sun", { watch: "1" })]),
    ...(hosted.has(room.game) ? [door(room, t("Host it"), "", { panel: "host" })] : []),
    manage,
  ];
  const phases = { waiting: t("Waiting to start"), playing: t("In play"), over: t("Finished") };
  const creator = room.creator && { ...room.creator, name: isolated(room.creator.name) };
  const phase = room.phase && !phaseless.has(room.game) ? phases[room.phase] : "";
  const card = roomCard({ ...room, creator }, actions, phase);
  card.lastElementChild?.before(drawPeople(room));
  return card;
}

/** @param {AdminRoom} room */
function drawPeople(room) {
  const { people, online } = room;
  const first = named(people)
    .slice(0, MOST_NAMES)
    .map((person) => ({ ...person, online: person.online || isParty(room) }));
  const chips = first.map((person) =>
    element(
      "li",
      { class: person.online ? "person-chip" : "person-chip is-away" },
      avatar(person.id),
      element("bdi", { class: "clipped" }, person.name),
      person.online ? "" : element("span", { class: "visually-hidden" }, t("Not here now")),
    ),
  );
  const more = Math.max(people.length, online) - first.length;
  const count = people.length < MOST_SENT ? more : `${more}+`;
  const note = more > 0 ? t("and {count} more", { count }) : !first.length && t("Nobody.");
  const last = note ? element("li", { class: "field-note" }, note) : "";
  return element("ul", { class: "person-chips", "aria-label": t("Who is in it") }, ...chips, last);
}

/**
 * Only a room that somebody is in can have changed. The old picture stays until the new has come.
 * @param {HTMLElement} list
 */
function renewPictures(list) {
  if (Date.now() - picturedAt < PICTURE_MS) return;
  picturedAt = Date.now();
  for (const picture of findAll(".room-picture img", HTMLImageElement, list)) {
    if (!picture.parentElement?.querySelector(".room-online")) continue;
    const url = new URL(picture.src);
    url.searchParams.set("at", String(picturedAt));
    picture.src = url.href;
  }
}
