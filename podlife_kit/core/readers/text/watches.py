"""Times the rows of a `get -w` stream, which prints ages but no clock.

web-x2rkm   1/1   Running       0   60s
web-b8hnk   0/1   Pending       0   0s
web-x2rkm   1/1   Terminating   0   90s      30 s after the first row
"""

from datetime import timedelta

from podlife_kit.core.readers.text.blocks import Block, Key, PrintedObject
from podlife_kit.core.readers.text.event_tables import ages_of
from podlife_kit.core.readers.text.names import is_generated

_STEP_S = 0.001  # keeps rows of the same second in their order
_PASSES = 6  # each pass can move births later, and this bounds the work where they never settle


def set_times(block: Block) -> None:
    rows = block.objects
    lives = _lives(rows)
    stamps = [row.stamp.replace(tzinfo=None) for row in rows if row.stamp]
    # A log that got all rows at once stamps them alike.
    is_stamped = len(stamps) == len(rows) and abs(stamps[-1] - stamps[0]) >= timedelta(seconds=1)
    if is_stamped:
        times = [-age.low for age in ages_of(stamps)]
        block.stamp = rows[-1].stamp
    else:
        times = _earliest_times(rows, lives)
    end = times[-1]  # taken before the steps are added, so that each second's rows stay within that second
    listing = _length_of_listing(rows, times)
    for index in range(listing, len(rows)):
        times[index] = max(times[index], times[index - 1] + _STEP_S)
    for row, time in zip(rows, times, strict=True):
        row.before_end_s = end - time
    if block.stamp and not is_stamped:  # a date above a watch is when it began
        block.stamp += timedelta(seconds=end - times[0])


def _lives(rows: list[PrintedObject]) -> list[int]:
    """For each row, the index of its pod's first row. A name can pass from one pod to the next."""
    latest: dict[Key, tuple[int, PrintedObject]] = {}
    lives = []
    for index, row in enumerate(rows):
        life, before = latest.get(row.key, (index, None))
        if before and not is_generated(row.name or ""):
            is_younger = bool(row.age and before.age and row.age.high + 1 < before.age.low)
            starts_over = bool(before.printed.deleting) and row.printed.status == "Pending"
            if is_younger or starts_over or before.change == "DELETED":
                life, row.is_reborn = index, True
        latest[row.key] = life, row
        lives.append(life)
    return lives


def _earliest_times(rows: list[PrintedObject], lives: list[int]) -> list[float]:
    """The earliest time for each row that keeps the rows in order and gives every pod the age that it shows.

    A later row can prove that a pod was born later than it first seemed, which moves its earlier rows too.
    """
    times, births = [0.0] * len(rows), dict[int, float]()
    for _ in range(_PASSES):
        clock, before = 0.0, dict(births)
        for index, (row, life) in enumerate(zip(rows, lives, strict=True)):
            if row.age:
                birth = births.setdefault(life, clock - row.age.high)
                clock = max(clock, birth + row.age.low)
                births[life] = max(birth, clock - row.age.low - max(row.age.slack, 1))
            times[index] = clock
        if births == before:
            break
    return times


def _length_of_listing(rows: list[PrintedObject], times: list[float]) -> int:
    """A watch opens with a sorted listing, all of one moment."""
    for index in range(1, len(rows)):
        row, before = rows[index], rows[index - 1]
        is_sorted = (before.namespace or "", before.name or "") < (row.namespace or "", row.name or "")
        if not is_sorted or times[index] != times[0]:
            return index
    return len(rows)
