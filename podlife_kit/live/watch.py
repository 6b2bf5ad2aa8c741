"""One watch request, as a stream of frames."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlencode

import msgspec
from urllib3 import exceptions

from podlife_kit.live.listing import Listing
from podlife_kit.live.server import Refused, Unreachable

# The server ends each watch after the first; silence for as long as the second means that the connection is dead.
WATCH_S = 60
SILENCE_S = 75


class Frame(msgspec.Struct):
    type: str
    object: msgspec.Raw


class _Status(msgspec.Struct):
    code: int = 500
    message: str = "the watch failed"


class Watch:
    """Iterating ends when the connection does, whether cleanly or not. An ERROR frame raises Refused."""

    def __init__(self, listing: Listing, resource_version: str) -> None:
        query = urlencode(
            {"watch": 1, "resourceVersion": resource_version, "allowWatchBookmarks": "true", "timeoutSeconds": WATCH_S}
        )
        self._response = listing.server.request("GET", f"{listing.path}?{query}", stream=True, timeout_s=SILENCE_S)

    def __iter__(self) -> Iterator[Frame]:
        try:
            for line in self._lines():
                frame = msgspec.json.decode(line, type=Frame)
                if frame.type == "ERROR":
                    status = msgspec.json.decode(frame.object, type=_Status)
                    raise Refused(status.code, status.message)
                yield frame
        except exceptions.TimeoutError:
            raise Unreachable("The watch went silent.") from None
        except exceptions.HTTPError:
            return
        except msgspec.DecodeError:
            raise Unreachable("The watch sent something other than JSON.") from None
        finally:
            self._response.close()

    def interrupt(self) -> None:
        """Wakes the thread that is reading."""
        with suppress(OSError, ValueError, RuntimeError):  # It has ended by itself.
            self._response.shutdown()

    def _lines(self) -> Iterator[bytes]:
        unfinished = b""
        while chunk := self._response.read1(1 << 16, decode_content=True):
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            yield from filter(bytes.strip, lines)
