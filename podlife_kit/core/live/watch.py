"""One watch request, as a stream of frames."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal
from urllib.parse import urlencode

import msgspec
from urllib3 import exceptions

from podlife_kit.core.live.listing import Lister
from podlife_kit.core.live.server import Refused, Unreachable

WATCH_S = 60
SILENCE_S = 75  # The server would have ended the watch by then, so the connection is dead.
# How far from its due time a watch may end. A busy machine is a little late; one that is later may have slept.
_EARLY_S, _LATE_S = 0.5, 3


class Frame(msgspec.Struct):
    type: Literal["ADDED", "MODIFIED", "DELETED", "BOOKMARK", "ERROR"]
    object: msgspec.Raw


class _Status(msgspec.Struct):
    code: int = 500
    message: str = "the watch failed"


class Watch:
    """Iterating raises unless the server ends the watch on time. Nothing else shows that a quiet watch was alive."""

    def __init__(self, lister: Lister, version: str, seconds: int, silence_s: float) -> None:
        query = {"watch": 1, "resourceVersion": version, "allowWatchBookmarks": "true", "timeoutSeconds": seconds}
        path = f"{lister.path}?{urlencode(query)}"
        self._earliest_end = time.time() + seconds  # The monotonic clock would not notice that this machine slept.
        accept = lister.resource.media_type("PartialObjectMetadata")
        self._response = lister.server.request("GET", path, accept=accept, stream=True, timeout_s=silence_s)
        self._latest_end = time.time() + seconds + _LATE_S

    def __iter__(self) -> Iterator[Frame]:
        try:
            for line in filter(bytes.strip, self._lines()):
                frame = msgspec.json.decode(line, type=Frame)
                if frame.type == "ERROR":
                    status = msgspec.json.decode(frame.object, type=_Status)
                    raise Refused(status.code, status.message)
                yield frame
        except exceptions.TimeoutError:
            raise Unreachable("The watch went silent.") from None
        except exceptions.HTTPError:
            raise Unreachable("The watch was cut off.") from None
        except msgspec.DecodeError:
            raise Unreachable("The watch sent something other than changes.") from None
        finally:
            self._response.close()
        if not self._earliest_end - _EARLY_S <= time.time() <= self._latest_end:
            raise Unreachable("The watch did not last as long as was asked.")

    def interrupt(self) -> None:
        """Wakes the thread that is reading."""
        with suppress(OSError, ValueError, RuntimeError):  # It has ended by itself.
            self._response.shutdown()

    def _lines(self) -> Iterator[bytes]:
        unfinished = b""
        while chunk := self._response.read1(1 << 16, decode_content=True):
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            yield from lines
        yield unfinished
