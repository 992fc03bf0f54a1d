// Runs the modules in a page's bundles as the browser would run their sources. The server puts this
// at the top of the first bundle, and playhall/assets/javascript.py makes what it is given.

/**
 * @typedef {Record<string, unknown>} Namespace
 * @typedef {(exports: Namespace) => void} Setter Assigns what one module imports from another.
 * @typedef {(self: object) => Generator} ModuleBody
 */

// A block, since the modules that follow it must not see these names.
{
  /** @type {Map<string, Module>} */
  const modules = new Map();
  /** @type {string[][]} The entries of the bundles that the page has loaded. */
  let loaded = [];
  /** @type {URL} The top of static/, in this page's version. */
  let top;

  class Module {
    /** @type {Namespace} */
    exports = Object.create(null);
    /** @type {[name: string, set: Setter][]} */
    imports = [];
    /** @type {string[] | undefined} Its `export *`. Absent unless it exports something imported. */
    stars;
    /** @type {[set: Setter, importer?: Module][]} */
    followers = [];
    /** @type {"new" | "linked" | "running" | "done"} */
    state = "new";
    isBound = false;
    /** @type {{error: unknown} | undefined} */
    failure;

    /**
     * @param {string} name
     * @param {ModuleBody} body
     */
    constructor(name, body) {
      const url = new URL(name, top).href;
      this.meta = { url, resolve: (/** @type {string} */ path) => new URL(path, url).href };
      this.steps = body(this);
    }

    /**
     * @param {Module["imports"]} imports
     * @param {Record<string, () => unknown>} getters
     * @param {string[]} [stars]
     */
    declare(imports, getters, stars) {
      this.imports = imports;
      this.stars = stars;
      for (const [name, read] of Object.entries(getters)) this.#export(name, read);
    }

    /**
     * Gives importers the exports as they now are. It wraps each assignment to one.
     * @param {unknown} [value]
     */
    publish(value, told = new Set([/** @type {Module} */ (this)])) {
      for (const [set, importer] of this.followers) {
        set(this.exports);
        if (importer?.stars && !told.has(importer)) importer.publish(0, told.add(importer));
      }
      return value;
    }

    /**
     * Stands for `import()`.
     * @param {string | URL} specifier
     */
    async import(specifier) {
      const url = new URL(specifier, this.meta.url).href;
      const root = new URL("..", top).href;
      const name = url.startsWith(root) ? url.slice(root.length).replace(/^@\w+\//, "") : "";
      await null; // so that the importer's own body ends first
      if (/^[\w./-]+\.m?js$/.test(name) && !modules.has(name)) await fetchBundle(name);
      const module = modules.get(name);
      if (!module) return import(url);
      module.evaluate();
      return module.exports;
    }

    evaluate() {
      if (this.failure) throw this.failure.error;
      // It is in a cycle, so its functions may be called before its body has run.
      if (this.state === "running") this.#bind();
      if (this.#link().state !== "linked") return;
      this.state = "running";
      try {
        for (const [name] of this.imports) named(name).evaluate();
        this.#bind();
        this.steps.next();
        this.publish();
      } catch (error) {
        this.failure = { error };
        throw error;
      }
      this.state = "done";
    }

    #link() {
      if (this.state !== "new") return this;
      this.state = "linked";
      this.steps.next();
      for (const star of this.stars ?? []) {
        const { exports } = named(star).#link();
        for (const name in exports) {
          if (name !== "default" && !(name in this.exports))
            this.#export(name, () => exports[name]);
        }
      }
      return this;
    }

    #bind() {
      if (this.isBound) return;
      this.isBound = true;
      for (const [name, set] of this.imports) {
        const source = named(name).#link();
        source.#bind();
        source.followers.push([set, this]);
        set(source.exports);
      }
    }

    /**
     * @param {string} name
     * @param {() => unknown} read
     */
    #export(name, read) {
      const get = () => {
        try {
          return read();
        } catch {
          return undefined; // it is not initialised yet, and will be published once it is
        }
      };
      Object.defineProperty(this.exports, name, { get, enumerable: true });
    }
  }

  const named = (/** @type {string} */ name) => /** @type {Module} */ (modules.get(name));

  /** @param {string} name */
  const fetchBundle = async (name) => {
    const bundle = [...loaded, [name]].map((group) => `~${group}`).join("");
    try {
      await import(`${top}${bundle.replaceAll("/", ":")}`);
    } catch {
      const { status } = await fetch(`${top}playhall/modules.js`, { cache: "no-store" });
      if (status === 404) await startAgain();
    }
  };

  /** The server has been upgraded. This page must not run its new modules beside the old. */
  const startAgain = () => {
    globalThis.location.reload?.();
    return new Promise(() => {});
  };

  const page = {
    /** @param {[name: string, body: ModuleBody][]} bodies */
    define(bodies) {
      for (const [name, body] of bodies) {
        if (!modules.has(name)) modules.set(name, new Module(name, body));
      }
      return page;
    },

    /** @param {string[][]} groups The last has this bundle's entries. Each may fail by itself. */
    run(groups) {
      if (groups.length > loaded.length) loaded = groups;
      for (const name of groups[groups.length - 1]) {
        try {
          named(name).evaluate();
        } catch (error) {
          reportError(error);
        }
      }
    },

    /**
     * For a real module that stands in for one of these.
     * @param {string} name
     * @param {Setter} set
     */
    follow(name, set) {
      const module = named(name);
      module.evaluate();
      module.followers.push([set]);
      set(module.exports);
    },
  };

  /** @type {any} */ (globalThis).playhallModules ??= (/** @type {URL} */ bundleTop) => {
    top ??= bundleTop;
    if (top.href === bundleTop.href) return page;
    startAgain();
    throw new Error("This page is older than the server's files, and is loading again.");
  };
}
