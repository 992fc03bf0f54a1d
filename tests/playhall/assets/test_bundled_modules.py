"""Bundled modules behave as their sources do. Node runs both, and is the judge."""

import subprocess

import pytest

from playhall.assets.build import Build, bundle_name
from playhall.assets.css import compile_sheet
from playhall.assets.javascript import RUNTIME, compile_module
from tests.harness.programs import require_program
from tests.harness.servers import ROOT

PROGRAMS = {
    "every form of import and export": {
        "main.js": """
            import first, { a, b as c, default as again, /* and */ K } from "./lib/all.js";
            import * as all from "./lib/all.js";
            import nameless from "./lib/nameless.js";
            import "./lib/effect.js";
            log(first(), a, c, again === first, new K().k, Object.keys(all).sort());
            log(all.inner.deep, all.renamed, all.x, all.y, all.rest, nameless(), this);
        """,
        "lib/all.js": """
            export default function first() { return "first" }
            export const a = 1, { x, q: [y = 5], ...rest } = { x: 3, q: [], z: 4 };
            const hidden = 2;
            export { hidden as b };
            export class K { k = 6 }
            export * from "../deep.js";
            export * as inner from "../deep.js";
            export { deep as renamed } from "../deep.js";
        """,
        "lib/nameless.js": "export default () => 7\n",
        "lib/effect.js": "log('effect')",
        "deep.js": "export const deep = 8; export default 9;",
    },
    "bindings stay live": {
        "main.js": """
            import { count, step } from "./counter.js";
            import { passed, count as starred } from "./relay.js";
            for (const way of [0, 1, 2, 3, 4]) log(step(way), count, passed, starred);
        """,
        "counter.js": """
            export let count = 0;
            export function step(way) {
              if (way === 0) return count++;
              if (way === 1) return count += 10;
              if (way === 2) return [count] = [50];
              if (way === 3) return ({ count } = { count: 60 });
              let inner = (count) => count = -1;
              return inner(0);
            }
        """,
        "relay.js": 'export { count as passed } from "./counter.js"; export * from "./counter.js";',
    },
    "cycles": {
        "main.js": """
            import { useLate } from "./other.js";
            import { word } from "./word.js";
            export function hoisted() { return word() }
            export const late = "late";
            log(useLate());
        """,
        "other.js": """
            import { hoisted, late } from "./main.js";
            export const useLate = () => late;
            log(hoisted());
        """,
        "word.js": 'export function word() { return "word" } log("word ran");',
    },
    "importing later": {
        "main.js": """
            import { shared } from "./shared.js";
            const name = "./la" + "zy.js";
            import(name).then(async (lazy) => {
              log(lazy.shared === shared, lazy === await import(new URL(name, import.meta.url)));
              log(await import("./broken.js").catch((error) => error.message));
            });
            log(import.meta.url.endsWith("/main.js"));
        """,
        "shared.js": "export const shared = {}; log('once');",
        "lazy.js": 'export { shared } from "./shared.js";',
        "broken.js": "throw new Error('broken')",
    },
    "text that spaces and lines matter to": {
        "main.js": r"""
            let a = 1, b = 2
            import { one } from "./one.js";
            [a, b].forEach((n) => log(n))
            a
            ++b
            function nothing() { return /* a
              comment */ 5 }
            log(a + +b, a - -b, a++ + b, 1 .toFixed(1), 4 / /2/.source, /a/ instanceof RegExp)
            log(`  a ${`  b ${ { c: one /* } */ }.c }  // no comment`}
              \`é`, "/* nor  this */", /\/\/ [/*]/.source, typeof "a", nothing())
            class A { static #é = 1
              x
              y() {}
              static get z() { return #é in A } }
            log(A.z, Object.keys(new A()), String.raw`\n${1}`, a ? .5 : 1)
            if (a) log("if"); else log("else")
            // the end""",
        "one.js": "export const one = 1 // no semicolon",
    },
}
PRELUDE = "globalThis.log = console.log; globalThis.reportError = () => {};"


def build_of(sources: dict[str, str]) -> Build:
    sources = {**sources, RUNTIME: (ROOT / "static" / RUNTIME).read_text()}
    compiled = {name: compile_module(name, text.encode()) for name, text in sources.items()}
    return Build("0", dict.fromkeys(sources, ""), {n: m for n, m in compiled.items() if m})


def run(folder, files: dict[str, str], entry: str) -> str:
    for name, text in {**files, "package.json": '{"type": "module"}'}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    script = f"{PRELUDE} await import('./{entry}')"
    command = [require_program("node"), "--input-type=module", "--eval", script]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_bundle_does_what_its_sources_do(tmp_path, program):
    build = build_of(sources := PROGRAMS[program])
    wanted = [[["main.js"]], *([["main.js"], [name]] for name in sources)]
    if "lazy.js" in sources:
        wanted.append([["main.js"], ["lazy.js"], ["broken.js"]])
    bundles = {bundle_name(groups): build.bundle(groups).decode() for groups in wanted}

    expected = run(tmp_path / "sources", sources, "main.js")
    assert expected
    assert run(tmp_path / "@0", bundles, "~main.js") == expected


def test_a_stand_in_exports_the_bundles_own_instance(tmp_path):
    counter = "export let count = 0; export default () => count++; log('once')"
    build = build_of({"main.js": "import add from './a/n.js'; add()", "a/n.js": counter})
    files = {
        "~main.js": build.bundle([["main.js"]]).decode(),
        "a/n.js": build.stand_in("a/n.js").decode(),
        "own.js": "import './~main.js'; import add, {count} from './a/n.js'; add(); log(count)",
    }
    assert run(tmp_path, files, "own.js") == "once\n2\n"


def test_an_entry_that_fails_does_not_stop_the_next(tmp_path):
    build = build_of({"a.js": "throw new Error()", "b.js": "log('b')"})
    assert run(tmp_path, {"all.js": build.bundle([["a.js", "b.js"]]).decode()}, "all.js") == "b\n"


@pytest.mark.parametrize(
    "source",
    [
        "const = ;",
        'import "https://example.org/a.js"',
        'import "./missing.js"',
        'import { absent } from "./fine.js"',
        'import data from "./fine.js" with { type: "json" }',
        'import("./fine.js", { with: { type: "json" } })',
        "export const late = await 1;",
        "for await (const each of []);",
        "export let n; for (n of [1]);",
    ],
)
def test_what_cannot_be_bundled_is_left_to_the_browser_with_whatever_imports_it(source):
    build = build_of({"odd.js": source, "top.js": 'import "./odd.js"', "fine.js": "export {}"})
    assert [build.can_bundle(name) for name in ("odd.js", "top.js", "fine.js")] == [0, 0, 1]


def test_a_style_sheet_keeps_its_strings_and_its_files():
    sheet = b"""/* why */ a::after {
        content: "  /* url(x) */"; --on: ;
        background: url(../a.svg), url("b c.png"), url(#id), url(data:,x), url('/d.png');
    }"""
    assert compile_sheet("game/css/a.css", sheet) == (
        'a::after { content: "  /* url(x) */"; --on: ; background: url(game/css/../a.svg), '
        """url("game/css/b c.png"), url(#id), url(data:,x), url('/d.png'); }\n"""
    )
    for alone in (b'@import "b.css";', b"a { color: red"):
        assert compile_sheet("a.css", alone) is None
