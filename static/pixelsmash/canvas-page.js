/** The page of one canvas. */

import { copy } from "../playhall/clipboard.js";
import { Connection } from "../playhall/connection.js";
import { find, onClick } from "../playhall/dom.js";
import { t } from "../playhall/i18n.js";
import { mountPanels } from "../playhall/panels.js";
import { Board } from "./board.js";
import { mountCanvasPanel } from "./canvas-panel.js";
import { mountCompany } from "./company.js";
import { Easel } from "./easel.js";
import { Roster } from "./roster.js";
import { openStudio } from "./studio.js";

const stage = find("#stage", HTMLElement);
const connection = new Connection("/", { gameId: stage.dataset.canvasId ?? "", sync: "delta" });
const board = new Board(connection);
const easel = new Easel();
const roster = new Roster();

/** @param {string} reason */
function end(reason) {
  connection.close();
  stage.dataset.state = "ended";
  find("#ending p", HTMLElement).textContent = reason;
  find("#ending a", HTMLElement).focus();
  for (const panel of document.querySelectorAll(".panel-body")) panel.setAttribute("inert", "");
}

mountPanels();
mountCompany(connection, roster);
onClick("[data-invites]", () => {
  copy(location.origin + location.pathname, t("Link copied. Send it to a friend!"));
});

board.onLoad = (canvas) => {
  if (stage.dataset.state !== "loading") return;
  stage.dataset.state = "open";
  openStudio(board, easel, roster);
  mountCanvasPanel(canvas, easel, roster.me?.host ?? false);
};
connection.on("game-deleted", () => end(t("Its host has deleted it.")));
connection.onRefused = (refusal) => end(refusal.message);
