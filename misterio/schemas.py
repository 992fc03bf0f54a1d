"""The fields of each action. Clients send others too, which are ignored."""

from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_load

from misterio.bots import LEVELS
from misterio.rules.cards import HIDDEN_KINDS, KIND_OF, NAMES, Kind
from misterio.rules.game import MOST_PLAYERS
from playhall.phrases import Phrase
from playhall.schemas import (
    KEY_LENGTH,
    MESSAGE_LENGTH,
    NAME_LENGTH,
    ROOM_NAME_LENGTH,
    Choice,
    Flag,
    Schema,
    Several,
    Text,
    Verbatim,
    WholeNumber,
)


def _in_any_case(*names: str) -> dict[str, Any]:
    """JSON Schema's patterns have no flags."""
    spelt = ("".join(f"[{c.upper()}{c.lower()}]" for c in name) for name in names)
    return {"type": "string", "pattern": rf"^\s*({'|'.join(spelt)})\s*$"}


class Name(Choice):
    """One of a set of names, in any case."""

    def __init__(self, names: Iterable[str], **options: Any) -> None:
        """It comes out spelt as in ``names``."""
        self._spelling = {name.casefold(): name for name in names}
        super().__init__(list(self._spelling.values()), **options)

    def json_schema(self) -> dict[str, Any]:
        """See ``Text``."""
        return {"anyOf": [{"enum": list(self._names)}, _in_any_case(*self._names)]}

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        name = value.strip()[:KEY_LENGTH] if isinstance(value, str) else ""
        known = self._spelling.get(name.casefold())
        return super()._deserialize(known)


class HelloSchema(Schema):
    """``hello``."""

    uuid = fields.String(load_default=None)
    resume = Flag(load_default=True)


class _PlayerSchema(Schema):
    player = Text(NAME_LENGTH, data_key="player_name", load_default=None)


class LobbySchema(_PlayerSchema):
    """An action on a lobby, by its name or id."""

    code = Text(ROOM_NAME_LENGTH, data_key="lobby_name", required=True)


class NewLobbySchema(LobbySchema):
    """``lobby_create``."""

    private = Flag(load_default=False)
    turn_seconds = WholeNumber(0, 3600, as_text=True, load_default=120)
    question_seconds = WholeNumber(0, 3600, as_text=True, load_default=30)
    bots = Several(Choice(LEVELS), MOST_PLAYERS - 1, load_default=list)
    key = Verbatim(64, load_default=None)


class AddBotSchema(LobbySchema):
    """``lobby_add_bot``."""

    level = Choice(LEVELS, load_default="easy")


class RemoveBotSchema(LobbySchema):
    """``lobby_remove_bot``."""

    number = WholeNumber(0, required=True)


class MatchSchema(_PlayerSchema):
    """An action on a match, by its name or id."""

    code = Text(ROOM_NAME_LENGTH, data_key="match_name", required=True)


class MoveSchema(MatchSchema):
    """``match_move``."""

    pos_x = WholeNumber(as_text=True, required=True)
    pos_y = WholeNumber(as_text=True, required=True)


class GuessSchema(MatchSchema):
    """``match_suspect`` and ``match_accuse``."""

    monster = Name(NAMES[Kind.MONSTER], required=True)
    victim = Name(NAMES[Kind.VICTIM], required=True)
    room = Name(NAMES[Kind.ROOM], required=True)


class WitchSchema(MatchSchema):
    """``match_use_witch``."""

    card_type = Name(HIDDEN_KINDS, required=True)


class AnswerSchema(MatchSchema):
    """``match_question_res``."""

    response = Name(("affirmative", "negative"), required=True)
    reply_card = Name(KIND_OF, load_default=None)

    def json_schema(self, usual: dict[str, Any]) -> dict[str, Any]:
        """What the two hooks below make of ``reply_card``."""
        return usual | {
            "properties": usual["properties"] | {"reply_card": {"description": "If affirmative."}},
            "if": {"properties": {"response": _in_any_case("affirmative")}},
            "then": {
                "required": ["reply_card"],
                "properties": {"reply_card": Name(KIND_OF).json_schema()},
            },
        }

    @pre_load
    def _ignore_a_negatives_card(self, data: object, **_: object) -> object:
        if isinstance(data, dict) and str(data.get("response")).strip().casefold() == "negative":
            return data | {"reply_card": None}
        return data

    @post_load
    def _require_a_card(self, data: dict[str, Any], **_: object) -> dict[str, Any]:
        if data["response"] == "affirmative" and data["reply_card"] is None:
            raise ValidationError(Phrase("This is required."), "reply_card")
        return data


class MarkSchema(MatchSchema):
    """``match_mark``."""

    card = Name(KIND_OF, required=True)
    column = WholeNumber(0, load_default=None)
    mark = Choice(("yes", "no", "maybe"), load_default=None)


class ChatSchema(_PlayerSchema):
    """``chat_lobby_send`` and ``chat_match_send``."""

    code = Text(ROOM_NAME_LENGTH, data_key="chat_name", required=True)
    message = Text(MESSAGE_LENGTH, lines=True, required=True)
