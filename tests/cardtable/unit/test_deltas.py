"""The deltas that the server sends are made from what changed, and say what whole views do."""

import json
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec
import pytest
from lxml import etree

from cardtable import GameState
from cardtable.game.table_view import TableView
from cardtable.markup import format as markup
from cardtable.rules.model import Table
from tests.cardtable.unit.dealing import (
    ACTORS,
    counting,
    delta,
    guid,
    holding,
    moving,
    numbered,
    placed,
    play_one,
    seeds,
    small_table,
)
from tests.harness.programs import require_program

ROOT = Path(__file__).parents[3]
VIEWERS = [None, *ACTORS]
HISTORIES = range(30, 36)


class Watcher:
    """What one connection is sent."""

    def __init__(self, state, viewer, splices=False):
        self.viewer, self._splices = viewer, splices
        self._seen = TableView(state.copy(), viewer, is_referees=False)
        self.messages = [self._seen.xml()]

    def look(self, state):
        state = state.copy()
        old, self._seen = self._seen, TableView(state, self.viewer, is_referees=False)
        xml = self._seen.xml(old, splices=self._splices)
        self.messages += [xml] if xml else []
        return xml


def reloaded(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=GameState)


@pytest.mark.parametrize(("every", "copied"), [(1, GameState.copy), (4, reloaded)])
@pytest.mark.parametrize("history", HISTORIES)
def test_each_delta_is_that_between_the_whole_views(history, every, copied):
    state = GameState.of(small_table(), Random(history))
    views = {Watcher(state, viewer): state.view(viewer) for viewer in VIEWERS}
    for seed in seeds(history):
        play_one(state, seed, secret=1)
        for watcher, before in views.items() if seed % every == 0 else ():
            after = views[watcher] = state.view(watcher.viewer)
            xml = watcher.look(copied(state))
            assert (markup.merge(before, markup.read(xml)) if xml else before) == after
            whole = markup.write(after, since=before) if after != before else ""
            assert sorted(xml.split("<")) == sorted(whole.split("<"))


@pytest.mark.parametrize("history", HISTORIES)
def test_a_viewpoint_that_follows_only_the_changes_still_covers_the_whole_table(history):
    state = GameState.of(small_table(), Random(history))
    for seed in seeds(history):
        play_one(state, seed, secret=1)
        assert state.xml_bytes() == len(state.to_xml().encode())
        for viewer in VIEWERS:
            viewpoint, slots = state.viewpoint(viewer), state.slots.values()
            assert {g: alias.attributes is not None for g, alias in viewpoint.aliases.items()} == {
                card: state.cards[card].geometry.front_facing
                for slot in slots
                if slot.may_read(viewer)
                for card in slot.cards
            }
            assert {g: Counter(b.backface for b in own) for g, own in viewpoint.backs.items()} == {
                slot.guid: Counter(state.cards[card].backface for card in slot.cards)
                for slot in slots
                if not slot.may_read(viewer)
            }


def test_spliced_lists_fit_the_schema_and_the_pages_mirror_makes_the_whole_views_of_them():
    script = """
        import assert from "node:assert/strict";
        import { readFileSync } from "node:fs";
        import { applyDelta, readState } from "./static/client/table/mirror.js";
        import { NodeParser } from "./static/client/table/node-parser.js";
        globalThis.DOMParser = NodeParser;
        const stories = JSON.parse(readFileSync(0, "utf8"));
        for (const [[first, ...deltas], last] of stories) {
          const merged = deltas.reduce((state, xml) => applyDelta(state, xml), readState(first));
          assert.deepEqual(merged, readState(last));
        }
        console.log(stories.length);
    """
    schema, stories = etree.XMLSchema(file=str(ROOT / "cardtable" / "gamestate.xsd")), []
    for history in HISTORIES:
        state = GameState.of(small_table(), Random(history))
        watchers = [Watcher(state, viewer, splices=True) for viewer in VIEWERS]
        for seed in seeds(history):
            play_one(state, seed, secret=1)
            for xml in filter(None, (watcher.look(state) for watcher in watchers)):
                schema.assertValid(etree.fromstring(xml))
        stories += [(each.messages, state.prepare_xml(each.viewer)) for each in watchers]
    assert all("<Keep>" in "".join(messages) for messages, _ in stories)
    command = [require_program("node"), "--input-type=module", "-e", script]
    run = subprocess.run(
        command, input=json.dumps(stories), cwd=ROOT, text=True, capture_output=True, check=False
    )
    assert (run.stderr, run.stdout) == ("", "24\n")


@pytest.mark.parametrize("splices", [False, True])
@pytest.mark.parametrize("viewer", [None, ACTORS[0]])
@pytest.mark.parametrize("history", HISTORIES)
def test_unseen_faces_their_guids_and_private_statistics_change_no_byte_of_a_delta(
    history, viewer, splices
):
    def watch(table, has_secrets):
        state, seen = GameState.of(table), set()
        watcher = Watcher(state, viewer, splices)
        for seed in seeds(history, 25):
            aliases = state.viewpoint(viewer).aliases
            seen |= {card for card, alias in aliases.items() if alias.attributes is not None}
            watcher.look(state)
            if has_secrets:
                state.update(counting(ACTORS[1], "Private", "plan", seed), ACTORS[1])
                assert not watcher.look(state)
            play_one(state, seed)
        return numbered("".join(watcher.messages)), seen

    plain, seen = watch(small_table(), has_secrets=False)
    other = small_table(lambda n: f"face {n}" if guid(f"c{n}") in seen else "another" + "!" * n)
    assert watch(with_other_guids(other), has_secrets=True)[0] == plain


def with_other_guids(table):
    """Its cards have other true Guids, and are kept in the other order."""
    names = {old: guid(f"d{9 - n}") for n, old in enumerate(table.cards)}
    cards = {names[g]: replace(card, guid=names[g]) for g, card in reversed(table.cards.items())}
    slots = {g: replace(s, cards=tuple(map(names.get, s.cards))) for g, s in table.slots.items()}
    return Table(table.metadata, cards, slots, table.actors)


def test_a_spliced_list_does_not_tell_where_in_a_hand_a_card_lay():
    def story(pick):
        table = small_table()
        cards = {g: replace(card, backface="like") for g, card in table.cards.items()}
        state = GameState.of(replace(table, cards=cards))
        state.draw(guid("b8"), 3, ACTORS[0])
        watcher, view = Watcher(state, None, splices=True), state.view(ACTORS[0])
        hand = view.slots[guid("b0")].cards
        state.update(delta(board=holding(guid("b0"), hand[pick:] + hand[:pick])), ACTORS[0])
        assert not watcher.look(state)
        down = placed(hand[2], FrontFacing=False, PositionX=0)
        state.update(moving(state.view(ACTORS[0]), hand[2], guid("b9"), down), ACTORS[0])
        return numbered(watcher.look(state))

    assert len({story(pick) for pick in range(5)}) == 1
