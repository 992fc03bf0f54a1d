/** Hangman's one page: the start screen at /hangman/, and a game at /hangman/<id>. */

import { urlOf } from "../playhall/api.js";
import { Router, showScreen } from "../playhall/router.js";
import { signedIn } from "../playhall/shell.js";
import { GameScreen } from "./game/game-screen.js";
import { StartScreen } from "./start/start-screen.js";

const START = urlOf("/hangman/");

const router = new Router(({ pathname }) => pathname.startsWith(START), show);
const start = new StartScreen((address) => router.go(address));
const game = new GameScreen(() => router.go(START));

function show() {
  const roomId = location.pathname.slice(START.length).split("/")[0];
  game.close();
  showScreen(roomId ? "room" : "start");
  if (roomId) game.open(roomId);
  else start.open();
}

signedIn.then(show);
