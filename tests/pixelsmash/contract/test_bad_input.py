"""Whatever an event carries, it gets a clear refusal and changes nothing."""

import itertools
import json

from tests.harness.refusals import event_refusal
from tests.pixelsmash.contract.canvases import paint, pixel, state_at, worm, writes_seen

GOOD_PIXEL = pixel(0, 0, 1)
STEP = (1, 0, 1)

NOT_AN_OBJECT = [None, "text", json.dumps(GOOD_PIXEL), 7, True, [None], ["text"], [[GOOD_PIXEL]]]
NOT_A_NUMBER = [None, "text", True, [], {}, 2**31, -(2**31), 10**20, 1e300]
NOT_A_COORDINATE = [*NOT_A_NUMBER, 0.5]

BAD_PIXELS = [
    *NOT_AN_OBJECT,
    {},
    {"x": 0, "y": 0},
    *({"x": 0, "y": 0, "state": state} for state in (None, 3, "text", [], {})),
    *(pixel(x, 0, 1) for x in NOT_A_COORDINATE),
    *(pixel(0, y, 1) for y in NOT_A_COORDINATE),
    *(pixel(0, 0, color) for color in NOT_A_NUMBER),
    pixel(0, 0, 1, status="x" * 257),
    pixel(0, 0, 1, status="李" * 100),
    [GOOD_PIXEL, pixel(1, 1, "red")],
    [GOOD_PIXEL] * 10_001,
]

BAD_PAYLOADS = {
    "set-pixel": BAD_PIXELS,
    "draft-pixel": BAD_PIXELS,
    "set-phaser": [
        *NOT_AN_OBJECT,
        {},
        *({"x": 0, "y": 0, "payload": steps} for steps in (None, "text", {}, [], [None], [{}])),
        *(worm(x, 0, STEP) for x in (*NOT_A_COORDINATE, -1, 4)),
        *(worm(0, 0, STEP, (0, y, 1)) for y in NOT_A_COORDINATE),
        *(worm(0, 0, (1, 0, color)) for color in NOT_A_NUMBER),
        worm(0, 0, *[STEP] * 1001),
        [worm(0, 0, STEP)] * 1001,
    ],
    "chat": [
        *NOT_AN_OBJECT,
        {},
        *({"message": text} for text in (None, "", 7, 1e300, ["text"], {}, "x" * 501)),
        *({"message": "hi", "to": to} for to in (7, 0, False, [], ["sid"], {})),
        *({"message": "hi", "from": name} for name in (7, [], "x" * 1000)),
        ["text"] * 10_001,
    ],
    "request-state": ["text", 7, True, 1e300, [0] * 10_001],
}

# JavaScript would turn these into null or a float, so they go as text, in place of HOLE.
BAD_LITERALS = ["NaN", "Infinity", "-Infinity", "1e999", "9" * 400, "[" * 2000 + "]" * 2000]
HOLE = "<literal>"
WITH_A_HOLE = {
    "set-pixel": [HOLE, pixel(HOLE, 0, 1), pixel(0, 0, HOLE), pixel(0, 0, 1, status=HOLE)],
    "draft-pixel": [HOLE, pixel(0, HOLE, 1), pixel(0, 0, HOLE), pixel(0, 0, 1, status=[HOLE])],
    "set-phaser": [HOLE, worm(HOLE, 0, STEP), worm(0, 0, (HOLE, 0, 1)), worm(0, 0, (1, 0, HOLE))],
    "chat": [HOLE, {"message": HOLE}, {"message": "hi", "to": HOLE}],
    "request-state": [HOLE],
}
SENDERS_FAULT = {"INVALID", "TOO_LARGE"}


def answers_to_bad_input(client):
    """Yields each event, its payload, and the answer."""
    calls = [
        (event, bad, client.ask(event, bad))
        for event in BAD_PAYLOADS
        for bad in BAD_PAYLOADS[event]
    ]
    for event, payload, call in calls:
        yield event, payload, client.answer(call)
    for event in ("set-pixel", "draft-pixel", "set-phaser", "chat"):
        yield event, "no payload", client.call(event)
    for event, shapes in WITH_A_HOLE.items():
        for shape, literal in itertools.product(shapes, [*BAD_LITERALS, r'"\ud800"']):
            text = json.dumps(shape).replace(json.dumps(HOLE), literal)
            yield event, text, client.call_verbatim(event, text)


def test_every_event_refuses_bad_input_and_the_canvas_is_unchanged(connect, canvas):
    sender, host = canvas.join(connect), canvas.join(connect, host=True)
    before = canvas.state()

    wrongly_answered = [
        (event, repr(payload)[:100], answer)
        for event, payload, answer in answers_to_bad_input(sender)
        if answer["ok"] or event_refusal(answer) not in SENDERS_FAULT
    ]

    assert wrongly_answered == []
    assert canvas.state() == before
    state_at(host, paint(sender, pixel(3, 2, 9)))
    assert writes_seen(host) == [pixel(3, 2, 9, owner=sender.sid, status="")]
    assert not {"draft", "set-phaser", "chat"} & {event.name for event in host.events}


def test_a_player_may_have_only_so_many_live_worms(connect, canvas):
    greedy, other = canvas.join(connect, delta=True), canvas.join(connect, delta=True)
    long_lived = worm(0, 0, *[(0, 0, 0)] * 200)

    answers = (greedy.call("set-phaser", long_lived) for _ in range(500))

    assert event_refusal(next(answer for answer in answers if not answer["ok"])) == "LIMIT_REACHED"
    assert other.call("set-phaser", long_lived) == {"ok": True}
