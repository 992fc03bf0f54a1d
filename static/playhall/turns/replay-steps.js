/** A replay's steps, which arrive as changes. A view is put together when it is read. */

/**
 * @typedef {object} Step
 * @property {number} at
 * @property {import("./seats.js").Seat[]} seats
 * @property {{name: string, data: any}[]} events
 * @property {import("./turn.js").Phase} phase
 * @property {any} view The game's own. Each reading gives a new copy.
 *
 * @typedef {[kind: string, path: (string | number)[], ...rest: any[]]} Change
 */

// Keeping every view would take memory by the square of a game's length.
const STEPS_BETWEEN_COPIES = 64;

export class ReplaySteps {
  /** @type {Step[]} Those that have arrived. */
  all = [];
  /** @type {any} */
  #latest = {};
  /** @type {string[]} The JSON of a whole step, then of the changes of each one after it. */
  #run = [];

  /** @param {{changes: Change[], events: Step["events"]}} step The next. */
  add({ changes, events }) {
    const text = JSON.stringify(changes);
    this.#latest = afterChanges(this.#latest, changes);
    if (this.all.length % STEPS_BETWEEN_COPIES === 0) this.#run = [JSON.stringify(this.#latest)];
    else this.#run.push(text);
    const { at, phase, seats } = this.#latest;
    const [run, length] = [this.#run, this.#run.length];
    this.all.push({
      at,
      phase,
      events,
      seats: seats.map((/** @type {object} */ seat) => ({ ...seat })),
      get view() {
        const [whole, ...later] = run.slice(0, length).map((each) => JSON.parse(each));
        return later.reduce(afterChanges, whole).view;
      },
    });
  }
}

/**
 * Changes `value` itself, and gives it, or what has taken its place.
 * @param {any} value
 * @param {Change[]} changes
 */
export function afterChanges(value, changes) {
  const top = { value };
  for (const [kind, path, ...rest] of changes) {
    const keys = ["value", ...path];
    const key = keys[path.length];
    const parent = keys.slice(0, -1).reduce(partOf, top);
    if (kind === "set") put(parent, key, rest[0]);
    else if (kind === "append") put(parent, key, partOf(parent, key) + rest[0]);
    else if (kind === "delete") delete parent[key];
    else {
      const [list, [start, count, items]] = [partOf(parent, key), rest];
      const tail = list.splice(start).slice(count);
      for (const item of [...items, ...tail]) list.push(item);
    }
  }
  return top.value;
}

/**
 * A key may be a player's text, such as `__proto__`, so only a value's own are read and set.
 * @type {(parent: any, key: string | number) => any}
 */
function partOf(parent, key) {
  return Object.getOwnPropertyDescriptor(parent, key)?.value;
}

/** @type {(parent: object, key: string | number, value: unknown) => void} */
function put(parent, key, value) {
  const plain = { writable: true, enumerable: true, configurable: true };
  Object.defineProperty(parent, key, { value, ...plain });
}
