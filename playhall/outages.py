"""What is said when storage fails: to the client each time, and to the operator now and then."""

import logging
import time

from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
_QUIET_SECONDS = 10


class Unavailable(Refusal):
    """A database or Redis is away, or the disk is full. Trying later may work."""

    def __init__(self) -> None:
        """Say nothing of the cause, which is the operator's business."""
        problem = Phrase("The server cannot save just now. Try again in a moment.")
        super().__init__(Code.UNAVAILABLE, "{problem}", problem=problem)


class Damaged(Refusal):
    """What is stored of one room cannot be read."""

    def __init__(self, room_id: str, error: Exception) -> None:
        """Tell the operator which room, by enough of its id to find it but not to enter."""
        log.error("The room %s... is damaged: %r", room_id[:8], error)
        problem = Phrase("What was saved of this room is damaged. Make a new one.")
        super().__init__(Code.DAMAGED, "{problem}", problem=problem)


class Outages:
    """Those of one service."""

    def __init__(self, service: str) -> None:
        """``service`` starts a sentence."""
        self._service = service
        self._quiet_until = 0.0

    def refusal(self, cause: BaseException) -> Unavailable:
        """The refusal for a failure, which is logged unless one just was."""
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            log.warning("%s is failing: %s", self._service, str(cause).partition("\n")[0])
        return Unavailable()
