/** The page of one canvas. */

import { urlOf } from "../playhall/api.js";
import { find } from "../playhall/dom.js";
import { t } from "../playhall/i18n.js";
import { Room } from "../playhall/room/room.js";
import { loadPage } from "../playhall/router.js";
import { Board } from "./board.js";
import { mountCanvasPanel } from "./canvas-panel.js";
import { syncDrafts } from "./draft-sync.js";
import { openEditor } from "./editor.js";
import { mountBanner } from "./game/banner.js";
import { mountClue, mountTimer } from "./game/clue.js";
import { mountNotice } from "./game/notice.js";
import { mountPlacard } from "./game/placard-view.js";
import { situationOf } from "./game/situation.js";
import { HistoryTool } from "./host/history.js";
import { mountHostPanel } from "./host/host-panel.js";
import { mountModeration } from "./host/moderation.js";
import { Moments } from "./host/moments.js";
import { mountRecentActions } from "./host/recent-actions.js";
import { mountReviewQueue } from "./host/review-queue.js";
import { keepHostToken } from "./host-tokens.js";
import { mountPlayers } from "./players.js";
import { Roster } from "./roster.js";
import { mountRuleNotes } from "./rule-notes.js";
import { mountSketch } from "./sketch/screen.js";
import { ToolState } from "./tool-state.js";

const stage = find("#stage", HTMLElement);
const canvasId = stage.dataset.canvasId ?? "";
const query = { gameId: canvasId, sync: "delta", echoes: "off", roster: "brief" };
const room = Room.onNamespace(canvasId, "/", query);
const board = new Board(room.connection);
const toolState = new ToolState();
const roster = new Roster();

room.onDeleted = () => loadPage(urlOf("/pixelsmash/"));
if (room.watching) toolState.choose({ tool: "pan" });
mountPlayers(room, roster, board.rules);
mountBanner(room, roster);

board.onLoad = (canvas) => {
  if (stage.dataset.state !== "loading") return;
  stage.dataset.state = "open";
  const editor = openEditor(board, toolState, roster);
  mountPlacard(editor);
  mountClue(board.rules);
  mountTimer(board.rules);
  mountNotice(room.connection, board.rules);
  mountSketch(editor);
  board.rules.watch(() => room.alerts.update(situationOf(board.rules)));
  mountRuleNotes(board);
  mountCanvasPanel(canvas, toolState, board.rules);
  mountHostPanel(room.connection, board.rules, canvas);
  mountReviewQueue(room.connection, editor);
  mountModeration(room.connection, editor);
  syncDrafts(room.connection, editor);

  const moments = new Moments(room.connection, board.rules);
  mountRecentActions(room.connection, moments);
  new HistoryTool(room.connection, editor, moments).mount();
};
room.connection.on("game-deleted", () => {
  keepHostToken(canvasId, null);
  room.end(t("This canvas has closed"), t("Its host has deleted it."));
});
