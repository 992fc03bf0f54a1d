// Run as `node scenarios.mjs NAME URL [ROOM]`, where the packed client is installed.
// A line that it prints is an order to the test, which answers once it has been carried out.
import assert from "node:assert/strict";
import { once } from "node:events";
import { CanvasHost, Playhall, Referee } from "playhall-client";

const [name, url, roomId] = process.argv.slice(2);

let lastOrder = Promise.resolve();

function order(line) {
  lastOrder = lastOrder.then(async () => {
    console.log(line);
    await once(process.stdin.resume(), "data");
    process.stdin.pause();
  });
  return lastOrder;
}

async function person(name, options) {
  const hall = new Playhall(url, options);
  await hall.signUp(name);
  return hall;
}

async function seated(name, id) {
  const table = await (name ? await person(name) : new Playhall(url)).joinTable(id);
  await table.sit();
  return table;
}

/** Kills the server, starts it again, and waits until the rooms are back. */
async function restart(rooms, meanwhile = () => {}) {
  const gone = rooms.map((room) => room.until(() => !room.isReady));
  await order("kill the server");
  await Promise.all(gone);
  await meanwhile();
  await order("start the server");
  for (const room of rooms) await room.until(() => room.isReady);
}

const refused = (promise, code, message) =>
  assert.rejects(promise, { name: "Refusal", code, ...(message && { message }) });
const next = (room, event) => new Promise((resolve) => room.on(event, resolve));
const closeAll = (...rooms) => rooms.map((room) => room.close());
const faces = (cards) => cards.map(({ rank, suit }) => `${rank} ${suit}`);

const scenarios = {
  async accounts() {
    const hall = await person("Ada");
    const again = new Playhall(`${url}/`, { uuid: hall.uuid });
    await again.rename("Ada L");
    assert.equal((await hall.me()).name, "Ada L");
    await refused(new Playhall(url).me(), "UNAUTHORIZED");
    await assert.rejects(hall.createCanvas({ width: 0 }), ({ errors }) => "width" in errors);

    const { id } = await hall.createCanvas({ name: "Listed" });
    assert.equal((await hall.rooms({ name: "listed" })).rooms[0].id, id);
    assert.equal((await hall.myRooms()).rooms[0].id, id);
    assert.equal((await hall.room(id)).creator.name, "Ada L");

    const bo = await person("Bo", { language: "es" });
    const [left, deleted] = [await bo.joinCanvas(id), await hall.joinCanvas(id)];
    await bo.leaveRoom(id);
    await refused(
      left.until(() => false),
      "LEFT",
    );
    await hall.deleteRoom(id);
    await refused(
      deleted.until(() => false),
      "EXPIRED",
    );
    await refused(bo.joinCanvas(id), "NOT_FOUND", /existe/);
    await refused(bo.joinTable(id), "NOT_FOUND");
  },

  async kit() {
    const halls = [await person("Ada"), await person("Bo")];
    const { id } = await halls[0].createGame("tictactoe", { name: "Lunch" });
    const games = [];
    for (const hall of halls) games.push(await hall.joinGame("tictactoe", id));
    await refused(new Playhall(url).joinGame("tictactoe", id), "GAME_FULL");
    const watcher = await new Playhall(url).joinGame("tictactoe", id, { watch: true });
    const events = [];
    games[1].on("event", (event) => events.push(event));

    const { wait } = await games[0].until(() => games[0].isMyTurn && games[0].state);
    for (const [turn, square] of [0, 3, 1, 4, 2].entries()) {
      const game = games[turn % 2];
      await game.until(() => game.isMyTurn);
      if (turn === 2) {
        const { state } = game;
        game.state = { ...state, wait };
        await refused(game.send("place", { square }), "TOO_LATE");
        await restart([...games, watcher], () =>
          Promise.all([
            refused(game.send("place", { square }), "OFFLINE"),
            refused(halls[0].me(), "OFFLINE"),
            refused(halls[0].joinGame("tictactoe", id), "OFFLINE"),
          ]),
        );
      }
      await game.send("place", { square });
      assert.notEqual(game.view.squares[square], "");
    }
    const result = await watcher.until(() => watcher.state.result);
    assert.deepEqual(result.winners, [games[0].state.seat]);
    await games[1].until(() => games[1].state.result);
    assert.ok(events.length >= 5);
    closeAll(...games, watcher);
  },

  async canvas() {
    const ada = await person("Ada");
    const { id } = await ada.createCanvas({ width: 300, colors: 1000 });
    const mine = await ada.joinCanvas(id);
    const other = await new Playhall(url).joinCanvas(id, { briefRoster: true });
    await mine.until(() => mine.players.size === 2);
    assert.deepEqual([other.players.size, other.crowd], [2, 0]);
    const row = (y) => Array.from({ length: 300 }, (_, x) => ({ x, y, color: 999 - x }));
    await mine.paintAll([...row(0), ...row(299)]);
    await other.until(() => other.colorAt(299, 299) === 700);
    assert.equal(other.mirror.painterAt({ x: 0, y: 0 }).name, "Ada");
    const heard = next(other, "chat");
    await mine.chat("Hello");
    assert.equal((await heard).message, "Hello");

    await restart([mine, other]);
    await other.paint(5, 5, 7);
    await mine.until(() => mine.colorAt(5, 5) === 7);
    assert.deepEqual(mine.mirror.colors, other.mirror.colors);
    await mine.request("configure", { locked: true });
    await other.until(() => other.settings.locked);
    await refused(other.paint(0, 0, 1), "LOCKED");
    closeAll(mine, other);
  },

  async table() {
    const { id } = await new Playhall(url).createTable({ preset: "spanish40" });
    const [ada, bo] = [await seated("Draw", id), await seated(null, id)];
    await ada.shuffle();
    await ada.deal(3);
    await bo.until(() => bo.view.hand.length === 3);
    assert.equal(ada.view.cards("Draw").length, 34);
    assert.ok(ada.view.cards("Draw").every(({ rank }) => rank === ""));

    const hand = faces(ada.view.hand);
    await ada.move(ada.view.hand[0], "Discard");
    await bo.until(() => bo.view.lastMove && faces(bo.view.cards("Discard"))[0] === hand[0]);
    assert.equal(await ada.undo(), false);
    assert.equal(await bo.undo(), true);
    await ada.until(() => ada.view.hand.length === 3);
    assert.deepEqual(faces(ada.view.hand), hand);
    closeAll(ada, bo);
  },

  /** Against the example, which has made `roomId`. */
  async highCard() {
    const [ada, bo] = [await seated("Ada", roomId), await seated("Bo", roomId)];
    await ada.press("deal");
    await bo.until(() => bo.view.hand.length === 3);
    await refused(bo.play(bo.view.hand[0]), "REFUSED", "It is not your turn.");
    await refused(ada.draw(20), "REFUSED");
    await refused(ada.play(ada.view.cards("Draw")[0]), "REFUSED");
    const played = [ada.view.playable[0], bo.view.hand[0]];
    await ada.play(played[0]);

    await order("kill the referee");
    await bo.until(() => bo.view.isRefereeAway);
    await refused(bo.play(played[1]), "HOST_AWAY");
    await order("start the referee");
    await bo.until(() => !bo.view.isRefereeAway);
    await refused(bo.press("deal"), "REFUSED", "Finish this round first.");

    await restart([ada, bo]);
    await bo.until(() => !bo.view.isRefereeAway);
    await bo.play(bo.view.playable[0]);
    const [first, second] = played.map(({ rank }) => "2345678910JQKA".indexOf(rank));
    const winner = first >= second ? ada : bo;
    assert.deepEqual(bo.view.placard.result.winners, [winner.view.actor]);
    assert.deepEqual(faces(bo.view.cards("Discard")), faces(played));

    const seen = bo.view.cards("Discard").map(({ guid }) => guid);
    await bo.press("deal");
    assert.deepEqual([bo.view.cards("Draw").length, bo.view.cards("Discard").length], [46, 0]);
    assert.ok(seen.every((guid) => !bo.view.state.cards.has(guid)));
    closeAll(ada, bo);
  },

  async referee() {
    const errors = [];
    class Moody extends Referee {
      memory = { presses: 0, here: 0, rang: [] };
      onError = (error) => errors.push(error.message);
      onJoin = () => this.memory.here++;
      onLeave = () => this.memory.here--;
      onRequest = (_player, event) => event === "draw" || this.refuse();

      async onPress(player, button) {
        this.draw(player);
        this.memory.presses++;
        this.after(0, () => this.memory.rang.push(button));
        await new Promise(setImmediate);
        if (button === "refuse") this.refuse({ en: "No.", es: "Que no." });
        if (button === "throw") throw new Error("A bug");
        if (button === "break") this.update({ slots: [{ guid: player.hand, cards: [] }] });
        if (button === "offline") await order("kill the server");
      }

      placard = () => ({ title: "Moody", public: this.memory });
    }
    const referee = new Moody();
    const { id } = await referee.start(new Playhall(url));
    await refused(new Moody().start(new Playhall(url), { id, hostToken: "x" }), "UNAUTHORIZED");
    assert.throws(() => referee.shuffle(), /only in a callback/);
    const ada = await (await person("Ada", { language: "es" })).joinTable(id);
    await ada.sit();
    const shown = () => ada.view.placard.public;

    await refused(ada.press("refuse"), "REFUSED", "Que no.");
    await refused(ada.press("throw"), "REFUSED", /ha fallado/);
    await assert.rejects(ada.press("break"));
    await Promise.all([ada.press("one"), ada.press("two"), ada.draw(2)]);
    await ada.until(() => shown().rang.length === 2);
    assert.deepEqual(shown(), { presses: 2, here: 1, rang: ["one", "two"] });
    assert.equal(ada.view.hand.length, 4);
    assert.equal(errors.length, 2);
    assert.match(errors.join("\n"), /^A bug\nThe server refused commit: /);

    const guest = await seated(null, id);
    await ada.until(() => shown().here === 2);
    guest.close();
    await ada.until(() => shown().here === 1);

    const back = next(ada, "state");
    await refused(ada.press("offline"), "OFFLINE");
    await order("start the server");
    await back;
    await ada.until(() => ada.isReady && !ada.view.isRefereeAway);
    await ada.press("three");
    await ada.until(() => shown().rang.length > 2);
    assert.deepEqual(shown(), { presses: 3, here: 1, rang: ["one", "two", "three"] });
    assert.equal(ada.view.hand.length, 5);
    ada.close();
    referee.stop();
  },

  async host() {
    const heard = [];
    class Mimic extends CanvasHost {
      options = { width: 8 };
      onJoin = ({ name }) => heard.push(`join ${name}`);
      onError = ({ message }) => heard.push(message);

      async onPixel({ x, y, color }) {
        await new Promise(setImmediate);
        this.paint(7 - x, y, color);
        heard.push(`pixel ${this.colorAt(7 - x, y)}`);
      }

      onChat(player, message) {
        if (message === "throw") throw new Error("A bug");
        this.after(0, () => this.say({ en: "Yes?", es: "¿Sí?" }, { to: player }));
      }
    }
    const host = new Mimic();
    const ended = new Promise((resolve) => Object.assign(host, { onEnd: resolve }));
    const owner = await person("Owner");
    const { id } = await host.start(owner);
    const adaHall = await person("Ada");
    const ada = await adaHall.joinCanvas(id);
    await host.canvas.until(() => host.canvas.players.size === 2);
    await ada.chat("throw");
    await Promise.all([ada.paint(0, 0, 3), ada.paint(0, 1, 4)]);
    await ada.until(() => ada.colorAt(7, 0) === 3 && ada.colorAt(7, 1) === 4);
    assert.deepEqual(heard, ["join Ada", "A bug", "pixel 3", "pixel 4"]);
    const answer = new Promise((resolve) => ada.on("chat", (line) => line.to && resolve(line)));
    await ada.chat("Mimic");
    assert.deepEqual((await answer).translations, { es: "¿Sí?" });

    const player = [...host.canvas.players.values()].find(({ name }) => name === "Ada");
    const report = () => host.report(1, [{ player, points: 4, winner: true }]);
    report();
    await restart([ada, host.canvas], () => {
      report();
      host.paint(3, 3, 9);
    });
    await ada.until(() => ada.colorAt(3, 3) === 9);
    const headers = { Authorization: `Bearer ${adaHall.credential()}` };
    const { results } = await (await fetch(`${url}/api/accounts/me/export`, { headers })).json();
    assert.deepEqual(
      results.map(({ points, won }) => [points, won]),
      [[4, true]],
    );
    await owner.deleteRoom(id);
    assert.equal((await ended).code, "EXPIRED");
  },

  async verdicts() {
    class Censor extends CanvasHost {
      options = { width: 8 };

      judgePixel({ x, player }) {
        if (x === 0) this.refuse(`Not there, ${player.name}.`);
      }

      placard() {
        const ids = [...this.canvas.players.values()].flatMap(({ id }) => id ?? []);
        const buttons = [{ id: "ring", label: "Ring" }];
        return { title: "Censor", prompts: ids.map((to) => ({ to, buttons })) };
      }

      onPress(player, button) {
        this.refuse(`${player.name} may not ${button}.`);
      }

      judgeWorm() {
        this.refuse();
      }

      judgeChat({ message }) {
        return message === "secret" ? { hold: true } : { replace: message.toUpperCase() };
      }
    }
    const host = new Censor();
    const { id, hostToken } = await host.start(new Playhall(url));
    const ada = await (await person("Ada")).joinCanvas(id);
    const bo = await (await person("Bo")).joinCanvas(id);

    await refused(ada.paint(0, 0, 1), "REFUSED", "Not there, Ada.");
    await ada.paint(1, 0, 2);
    assert.deepEqual([ada.colorAt(0, 0), ada.colorAt(1, 0)], [0, 2]);
    const worm = { x: 1, y: 1, payload: [{ x: 1, y: 0, color: 1 }] };
    await refused(ada.request("set-phaser", worm), "REFUSED");
    const line = next(bo, "chat");
    await ada.chat("secret");
    await ada.chat("hello");
    assert.equal((await line).message, "HELLO");
    const [button] = await bo.until(() => bo.prompt.buttons);
    await refused(bo.press(button.id), "REFUSED", "Bo may not ring.");

    host.stop();
    await ada.until(() => ada.settings.hostAway);
    const lenient = Object.assign(new CanvasHost(), { placard: () => ({ title: "Free" }) });
    await lenient.start(new Playhall(url), { id, hostToken });
    await ada.paint(0, 0, 1);
    closeAll(ada, bo);
    lenient.stop();
  },

  async erased() {
    const told = [];
    const statusOf = (room) => (room.view ?? room).placard?.status;
    const remembering = {
      onJoin({ name }) {
        this.memory.names.push(name);
      },
      onErased: ({ name }) => told.push(name),
      placard() {
        return { title: "Visitors", status: `${this.memory.names.join(", ")} (${told.length})` };
      },
    };
    const host = Object.assign(new CanvasHost(), remembering, { memory: { names: [] } });
    const referee = Object.assign(new Referee(), remembering, { memory: { names: [] } });
    const [canvas, table] = await Promise.all(
      [host, referee].map((each) => each.start(new Playhall(url))),
    );
    const zeb = new Playhall(url);
    const { id, uuid } = await zeb.signUp("Zebedee");
    const rooms = [await zeb.joinCanvas(canvas.id), await zeb.joinTable(table.id)];
    await rooms[1].sit();
    for (const room of rooms) await room.until(() => statusOf(room) === "Zebedee (0)");

    const headers = { Authorization: `Bearer ${uuid}` };
    assert.equal(
      (await fetch(`${url}/api/accounts/me`, { method: "DELETE", headers })).status,
      204,
    );

    const later = [await new Playhall(url).joinCanvas(canvas.id), await seated(null, table.id)];
    for (const room of later) {
      await room.until(() => /, .*\([12]\)$/.test(statusOf(room)));
      assert.match(statusOf(room), new RegExp(`^#${id}, `));
    }
    assert.deepEqual([host.memory.names[0], referee.memory.names[0]], [`#${id}`, `#${id}`]);
    closeAll(...rooms, ...later);
    host.stop();
    referee.stop();
  },
};

await scenarios[name]();
