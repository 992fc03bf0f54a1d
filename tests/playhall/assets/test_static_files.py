"""How static files are named, sent and kept."""

import gzip
import re
import shutil

import brotli
import pytest
from flask import render_template_string

from playhall.assets import builds, store
from playhall.assets.routes import add_folder
from playhall.settings import BUILT_IN_GAMES

GZIP = {"Accept-Encoding": "gzip"}
PAGE = """{% extends "playhall/base.html" %}{% block head %}
  <link rel="stylesheet" href="{{ url_for('static', filename='outside/own.css') }}">
  <script src='/static/outside/app.js' type=module></script>
  {{ extra|safe }}
{% endblock %}"""


@pytest.fixture
def outside(tmp_path):
    """The static folder of a game from elsewhere."""
    (folder := tmp_path / "outside").mkdir()
    (folder / "app.js").write_text('import "../playhall/dom.js"; import "./part.js";')
    (folder / "part.js").write_text('export const word = "first";')
    (folder / "own.css").write_text("p { color: teal }")
    return folder


def with_game(memory, folder, extra=""):
    add_folder(memory.app, "outside", folder)
    memory.app.add_url_rule("/outside", "o", lambda: render_template_string(PAGE, extra=extra))
    return memory


@pytest.fixture
def small_hall(make_hall, tmp_path, monkeypatch):
    """`small_hall(**settings)`: with a cache of its own, and few files to fill it with."""
    walk = builds._walk
    monkeypatch.setattr(
        builds,
        "_walk",
        lambda *at: (f for f in walk(*at) if re.search("outside|dom|modules", f[0])),
    )
    return lambda **settings: make_hall(**{"cache_dir": tmp_path / "cache", **settings})


def files_of(memory, path, **options) -> list[str]:
    page = memory.http.get(path, **options).text
    return list(dict.fromkeys(re.findall(r'(?:src|href)="([^"#]*/static/[^"#]+)', page)))


def get(memory, path, **headers):
    return memory.http.get(path, headers=headers, buffered=True)


def script_of(memory) -> str:
    return next(path for path in files_of(memory, "/outside") if "app.js" in path)


def test_each_page_keeps_to_its_budget_and_asks_for_nothing_twice(make_hall):
    memory = make_hall(games=(*BUILT_IN_GAMES, "examples.tictactoe"))
    (canvas,) = memory.http.get("/game/").json
    kilobytes = {
        f"/pixelsmash/{canvas['id']}": 155,
        "/hangman/": 140,
        "/misterio/": 145,
        "/cardtable/": 170,
        "/tictactoe/": 125,
        "/": 115,
        "/j/": 100,
    }
    for path, budget in kilobytes.items():
        files = files_of(memory, path)
        answers = [get(memory, each, **GZIP) for each in files]
        assert {a.headers["Cache-Control"] for a in answers} == {"max-age=31536000, immutable"}
        # A browser has six connections.
        assert sum(each.endswith((".js", ".css")) for each in files) <= 6, path
        assert sum(len(a.data) for a in [*answers, get(memory, path, **GZIP)]) < budget * 1000, path


def test_a_bundle_is_compressed_beforehand_in_whichever_way_is_asked_for(memory, monkeypatch):
    bundle = [path for path in files_of(memory, "/") if "shell.js" in path][0]  # noqa: RUF015
    monkeypatch.setattr("playhall.deflate.gzip", None)
    plain = get(memory, bundle)
    assert (plain.mimetype, plain.headers["Vary"]) == ("text/javascript", "Accept-Encoding")
    for asked, given, unpack in [("gzip", "gzip", gzip), ("gzip, br", "br", brotli)]:
        answer = get(memory, bundle, **{"Accept-Encoding": asked})
        assert (answer.content_encoding, unpack.decompress(answer.data)) == (given, plain.data)


def test_a_page_is_compressed_unless_it_repeats_a_strangers_text(memory):
    assert get(memory, "/?lang=es&watch=1", **GZIP).content_encoding == "gzip"
    assert get(memory, "/?guess=Ada", **GZIP).content_encoding is None


def test_a_plain_address_gives_the_source_as_it_now_is(memory, outside):
    path = "/static/outside/part.js"
    first = get(with_game(memory, outside), path)
    assert (first.text, first.headers["Cache-Control"]) == (
        'export const word = "first";',
        "no-cache",
    )
    assert get(memory, path, **{"If-None-Match": first.headers["ETag"]}).status_code == 304
    assert get(memory, path, Referer="http://another.test/").text == first.text

    (outside / "part.js").write_text("export {};")
    assert get(memory, path, **{"If-None-Match": first.headers["ETag"]}).text == "export {};"
    for missing in (
        "outside/none.js",
        "outside/../outside",
        "../app.py",
        "a%00",
        "@000000000000/a",
    ):
        assert get(memory, f"/static/{missing}").status_code == 404


def test_an_edit_shows_at_the_next_load_and_changes_no_file_of_an_open_page(memory, outside):
    before = script_of(with_game(memory, outside))
    (outside / "part.js").write_text('export const word = "later";')
    after = script_of(memory)

    assert '"later"' in get(memory, after).text
    assert '"first"' in get(memory, before).text
    assert "teal" in get(memory, next(f for f in files_of(memory, "/outside") if ".css" in f)).text


def test_after_an_upgrade_an_open_page_gets_its_own_version_or_nothing(small_hall, outside):
    memory = with_game(small_hall(), outside)
    lazy = script_of(memory).rpartition("/")[0] + "/~outside:part.js"
    (outside / "part.js").write_text('export const word = "later";')

    memory.restart()
    assert '"first"' in get(with_game(memory, outside), lazy).text
    # It shares the cache, but was never that version, which may be a private server's.
    refused = get(with_game(small_hall(), outside), lazy)
    assert (refused.status_code, refused.headers["Cache-Control"]) == (404, "no-store")


def test_another_machine_serves_a_bundle_of_a_page_that_it_never_made(
    small_hall, outside, tmp_path
):
    one = with_game(small_hall(), outside)
    other = with_game(small_hall(cache_dir=tmp_path / "other"), outside)
    path = script_of(one)
    assert get(other, path).data == get(one, path).data

    kept = set((tmp_path / "other/static").iterdir())
    assert get(other, f"{path}~outside:part.js").status_code == 200
    assert set((tmp_path / "other/static").iterdir()) == kept


def test_a_second_start_and_a_second_visitor_compress_nothing(small_hall, outside, monkeypatch):
    path = script_of(with_game(small_hall(), outside))
    monkeypatch.setattr(store.Store, "add", None)
    assert script_of(with_game(small_hall(), outside)) == path


def test_a_cache_that_is_deleted_is_filled_again(small_hall, outside, tmp_path):
    memory = with_game(small_hall(), outside)
    path = script_of(memory)
    shutil.rmtree(tmp_path / "cache")
    assert '"first"' in get(memory, path).text
    assert "teal" in get(memory, path.rpartition("/")[0] + "/outside/own.css").text


def test_with_no_cache_or_no_bundles_a_page_loads_its_sources(small_hall, outside):
    for settings in ({"cache_dir": outside / "app.js"}, {"bundles": False}):
        memory = with_game(small_hall(**settings), outside)
        assert "/static/playhall/shell.js" in files_of(memory, "/outside")
        assert get(memory, "/static/outside/own.css").text == "p { color: teal }"


def test_what_is_installed_stays_as_it_was_until_a_restart(small_hall, outside, monkeypatch):
    monkeypatch.setattr(builds, "_is_installed", lambda _: True)
    path = script_of(memory := with_game(small_hall(), outside))
    (outside / "part.js").write_text('export const word = "later";')
    assert script_of(memory) == path
    assert '"first"' in get(memory, "/static/outside/part.js").text


def test_tags_that_a_bundle_cannot_stand_for_are_left_alone(memory, outside):
    tags = """<link rel="stylesheet" media="print" href="/static/outside/own.css">
        <!-- <script type="module" src="/static/outside/part.js"></script> -->
        <script type="module" src="/static/outside/missing.js"></script>
        <script src="/static/outside/part.js"></script>"""
    assert tags in with_game(memory, outside, tags).http.get("/outside").text


def test_under_a_sub_path_the_bundles_are_the_same(memory):
    under = files_of(memory, "/", base_url="http://localhost/games")
    assert under == [f"/games{path}" for path in files_of(memory, "/")]
