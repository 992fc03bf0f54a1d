"""The library on the sample: who sees what, who may do what, and what a delta says."""

import copy

import pytest

from cardtable import GameState
from playhall.refusals import Refusal
from tests.cardtable.unit.dealing import (
    DRAGON,
    HAND,
    KNIGHT,
    NORTH,
    PILE,
    SAMPLE,
    SOUTH,
    WIZARD,
    attribute,
    counting,
    deleted,
    delta,
    guid,
    holding,
    item,
    listing,
    moving,
    placed,
)

NEW = guid("e1")


@pytest.fixture
def state():
    return GameState.from_xml(SAMPLE)


def refusal_of(state, change, actor=None):
    before = copy.deepcopy(state)
    with pytest.raises(Refusal) as caught:
        state.update(change, actor=actor)
    assert state == before
    return caught.value


@pytest.mark.parametrize(
    ("actor", "seen"),
    [(NORTH, {"Dragon", "Knight", "traitor"}), (SOUTH, {"Knight"}), (None, {"Knight"})],
)
def test_each_viewer_sees_its_own_share(state, actor, seen):
    view = state.prepareXml(actor and state.actors[actor])
    assert {word for word in ("Dragon", "Wizard", "Knight", "traitor") if word in view} == seen
    assert WIZARD not in view
    assert (DRAGON in view) == (actor == NORTH)
    assert view.count("<Card>") == 3


def test_a_delta_has_only_what_changed(state):
    view = state.prepare_xml(SOUTH)
    assert state.prepare_xml(SOUTH, since=view) == "<GameState/>"
    state.update(delta(placed(KNIGHT, PositionX=40.5)), actor=SOUTH)
    assert state.prepare_xml(SOUTH, since=view) == (
        "<GameState><Metadata><Version>1</Version></Metadata>"
        f"<Deck>{placed(KNIGHT, PositionX=40.5)}</Deck></GameState>"
    )


def test_an_actor_may_send_its_whole_view_back(state):
    before = copy.deepcopy(state)
    state.update(state.prepare_xml(SOUTH), actor=SOUTH)
    assert state == before


def test_a_card_turned_down_is_tombstoned_and_its_old_guid_is_stale(state):
    view = state.prepare_xml(SOUTH)
    state.update(placed(KNIGHT, FrontFacing=False), actor=NORTH)
    assert deleted("Card", KNIGHT) in state.prepare_xml(SOUTH, since=view)
    assert refusal_of(state, placed(KNIGHT, FrontFacing=True), SOUTH).code == "STALE"


def test_a_stale_guid_sent_with_a_face_makes_no_second_card(state):
    wizard = state.view(SOUTH).slots[PILE].cards[0]
    state.shuffle(PILE, SOUTH)
    cards = [*state.view(SOUTH).slots[PILE].cards, wizard]
    change = delta(item("Card", wizard, "<Backface>b</Backface>"), holding(PILE, cards))
    assert refusal_of(state, change, SOUTH).code == "STALE"


def test_a_shuffle_leaves_the_places_where_they_were(state):
    def places():
        cards = [state.cards[card].geometry for card in state.slots[PILE].cards]
        return [(each.position_x, each.rotation, each.z_index) for each in cards]

    before, orders = places(), set()
    for _ in range(40):
        state.shuffle(PILE)
        orders.add(state.slots[PILE].cards)
        assert places() == before
    assert len(orders) == 2


def test_a_card_that_goes_into_a_hand_loses_the_geometry_that_would_mark_it(state):
    state.update(moving(state.view(NORTH), KNIGHT, HAND, placed(KNIGHT, ZIndex=7)), actor=NORTH)
    geometry = state.cards[KNIGHT].geometry
    assert (geometry.rotation, geometry.z_index, geometry.front_facing) == (0, 7, True)


def test_an_attribute_is_matched_by_name_may_change_type_and_is_deleted_by_guid(state):
    (title,) = state.cards[KNIGHT].attributes
    for value in (1, True):
        state.update(item("Card", KNIGHT, f"<Attributes>{attribute('title', value)}</Attributes>"))
        assert state.view(None).cards[KNIGHT].attributes[title].value is value
    gone = deleted("IntAttribute", title)
    state.update(item("Card", KNIGHT, f"<Attributes>{gone}</Attributes>"), actor=SOUTH)
    assert state.cards[KNIGHT].attributes == {}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda view: moving(view, KNIGHT, HAND), "may not change the slot"),
        (lambda view: moving(view, view.slots[HAND].cards[0], PILE), "may not change the slot"),
        (lambda view: placed(view.slots[HAND].cards[0], FrontFacing=True), "may not change"),
        (lambda view: deleted("Card", view.slots[HAND].cards[0]), "may not change the slot"),
        (lambda view: item("Card", view.slots[PILE].cards[0], "<Backface>x</Backface>"), "face up"),
        (lambda _: listing(HAND, SOUTH, "Read"), "Only an Owner"),
        (lambda _: listing(PILE, SOUTH, owner=True), "Only an Owner"),
        (lambda _: item("Slot", HAND, "<Hidden>false</Hidden>"), "Only an Owner"),
        (lambda _: item("Slot", HAND, "<Name>Mine</Name>"), "may not change the slot"),
        (lambda _: counting(NORTH, "Public", "life", 0), "your own actor"),
        (lambda _: deleted("Actor", SOUTH), "your own actor"),
        (lambda _: item("Actor", NEW, "<Name>Twin</Name>"), "your own actor"),
    ],
)
def test_a_forbidden_change_names_its_line_and_its_cause(state, change, reason):
    refusal = refusal_of(state, "\n\n" + change(state.view(SOUTH)), SOUTH)
    assert refusal.code == "FORBIDDEN"
    assert refusal.message.startswith("Line 3, <")
    assert reason in refusal.message


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (placed(NEW, PositionX=1), f"The Guid {NEW} is unknown"),
        (deleted("Card", NEW), f"The Guid {NEW} is unknown"),
        (holding(PILE, [WIZARD, KNIGHT, NEW]), f"No card has the Guid {NEW}"),
        (holding(PILE, [WIZARD]), "would lie in no slot"),
        (holding(PILE, [WIZARD, KNIGHT, DRAGON]), "would lie in two places"),
        (deleted("Slot", PILE), "would lie in no slot"),
        (listing(PILE, NEW), f"No actor has the Guid {NEW}"),
        (delta(placed(KNIGHT, PositionX=5) + placed(WIZARD, PositionX="NaN")), "<PositionX>"),
    ],
)
def test_even_a_trusted_update_must_leave_the_table_whole(state, change, reason):
    assert reason in refusal_of(state, change).message


def test_a_reader_sees_a_hand_but_cannot_touch_it(state):
    state.update(listing(HAND, SOUTH, "Read"), actor=NORTH)
    view = state.view(SOUTH)
    assert "Dragon" in state.prepare_xml(SOUTH)
    assert (
        refusal_of(state, moving(view, view.slots[HAND].cards[0], PILE), SOUTH).code == "FORBIDDEN"
    )


def test_nobody_can_make_a_slot_that_they_read_the_hand_of_another(state):
    state.update(listing(HAND, SOUTH, owner=True), actor=NORTH)
    with pytest.raises(Refusal, match="no hand"):
        state.draw(PILE, 1, SOUTH)


def test_a_slot_cannot_be_put_out_of_everyones_reach(state):
    assert "an owner" in refusal_of(state, listing(HAND, NORTH, "Read"), NORTH).message


def test_an_invisible_actor_keeps_its_entries_when_another_edits_the_slot(state):
    state.update(listing(HAND, SOUTH, "Read"), actor=NORTH)
    state.update(item("Actor", SOUTH, "<Visible>false</Visible>"), actor=SOUTH)
    state.update(item("Slot", HAND, "<Name>Mine</Name>"), actor=NORTH)
    assert SOUTH not in state.prepare_xml(NORTH)
    assert SOUTH in state.slots[HAND].actors
