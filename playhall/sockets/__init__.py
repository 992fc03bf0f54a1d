"""Socket.IO, plain WebSockets and streamed responses, on eventlet and on Werkzeug."""

from playhall.sockets.open_connections import OpenConnection
from playhall.sockets.packets import Packet, event_packet, read_event
from playhall.sockets.parts import JoinedPacket, Part
from playhall.sockets.plain import WebSocketSession
from playhall.sockets.send_queue import SendQueue
from playhall.sockets.streaming import allow_streaming, has_hung_up
from playhall.sockets.transport import SendAll, Transport
from playhall.sockets.websocket import RESTARTING

__all__ = [
    "RESTARTING",
    "JoinedPacket",
    "OpenConnection",
    "Packet",
    "Part",
    "SendAll",
    "SendQueue",
    "Transport",
    "WebSocketSession",
    "allow_streaming",
    "event_packet",
    "has_hung_up",
    "read_event",
]
