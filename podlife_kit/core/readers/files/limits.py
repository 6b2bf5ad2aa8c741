"""How much is read at once, and the limits that turn a hostile or absurd input into a quick refusal."""

from podlife_kit.common.errors import PodlifeError

MIB = 1 << 20
HEAD_BYTES = 64 << 10  # how much of a file is looked at to tell its format
PASTE_BYTES = MIB  # a file under this size may be a ticket that mixes formats
WINDOW_BYTES = MIB // 2  # how much of a file is decoded at once; more would not stay in the processor's cache
MAX_OBJECT_BYTES = 32 * MIB  # etcd stores 1.5 MiB at most
MAX_TEXT_BYTES = 64 * MIB
MAX_NESTING = 200
MAX_ARCHIVE_DEPTH = 4
MAX_UNPACKED_BYTES = 64 << 30
MAX_UNPACK_RATIO = 500  # applies past RATIO_FREE_BYTES
RATIO_FREE_BYTES = 128 * MIB


class UnreadableError(Exception):
    """One file cannot be read. The others still can."""


class NoInputError(UnreadableError):
    """A file holds nothing of a cluster, so leaving it out hides nothing."""


def too_large() -> UnreadableError:
    return UnreadableError(f"holds a single object larger than the limit of {MAX_OBJECT_BYTES // MIB} MiB")


def too_deep() -> UnreadableError:
    return UnreadableError(f"is nested deeper than the limit of {MAX_NESTING} levels")


class UnpackBudget:
    """Counts the bytes that come out of one compressed file."""

    def __init__(self, name: str, packed_bytes: int | None) -> None:
        self._name = name
        self._spent = 0
        by_ratio = MAX_UNPACKED_BYTES if packed_bytes is None else packed_bytes * MAX_UNPACK_RATIO
        self._allowed = min(MAX_UNPACKED_BYTES, max(RATIO_FREE_BYTES, by_ratio))

    def require(self, size: int) -> None:
        if self._spent + size > self._allowed:
            raise PodlifeError(
                f"{self._name}: unpacks to more than {self._allowed // MIB:,} MiB, past the limit of "
                f"{MAX_UNPACK_RATIO} times its size or {MAX_UNPACKED_BYTES >> 30} GiB. "
                "If you trust it, unpack it and name the folder."
            )

    def spend(self, size: int) -> None:
        self.require(size)
        self._spent += size
