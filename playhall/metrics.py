"""What ``/metrics`` reports. Each process counts its own, apart from the rooms."""

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector

from playhall.refusals import Refusal
from playhall.timings import Timings


class Metrics:
    """A ``door`` is a Socket.IO namespace, or the route of another kind of socket."""

    def __init__(self) -> None:
        """Use a registry of our own, so that two apps in a process do not meet."""
        self.registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.connections = Gauge("playhall_connections", "Open sockets", ["door"], registry=own)
        self.rooms = Gauge("playhall_rooms", "Stored rooms", ["game"], registry=own)
        self.command_seconds = Timings(
            "playhall_command_seconds",
            "From reading a client's message to having dealt with it",
            ["door"],
            registry=own,
        )
        self.frame_seconds = Timings(
            "playhall_frame_seconds",
            "From a canvas's frame being due to its last viewer's copy being sent",
            [],
            registry=own,
        ).labels()
        self.dropped_frames = Counter(
            "playhall_dropped_frames", "Frames that a slow viewer skipped", registry=own
        )
        self._refusals = Counter("playhall_refusals", "Refusals sent", ["code"], registry=own)

    def count(self, refusal: Refusal) -> None:
        """Count a refusal once, however many ways it is told."""
        if not refusal.is_counted:
            refusal.is_counted = True
            self._refusals.labels(refusal.code).inc()
