from functools import partial

import pytest

pytest.register_assert_rewrite(f"{__package__}.players")

from tests.cardtable.contract.players import Player, Table  # noqa: E402


@pytest.fixture
def visit(npm_bridge, open_client):
    """`visit(table, account, door, **query)`: connected, with the first view, and not seated.

    `door` is a Socket.IO library and transport, such as `python-polling`.
    """

    def visit(table, account=None, door="npm-websocket", **query) -> Player:
        client = open_client(
            table.server.url,
            *door.split("-"),
            namespace="/cardtable",
            query={"tableId": table.id, **query},
            auth={"uuid": account["uuid"]} if account else {},
        )
        return Player(client, table, account)

    return visit


@pytest.fixture
def table(any_server):
    """52 cards, made by Ada."""
    return Table.create(any_server)


@pytest.fixture
def join(visit, table):
    """`visit` bound to `table`."""
    return partial(visit, table)


@pytest.fixture
def ada(join, table):
    return join(table.creator).sit()


@pytest.fixture
def bob(ada, join, table):
    return join(table.account("Bob")).sit()
