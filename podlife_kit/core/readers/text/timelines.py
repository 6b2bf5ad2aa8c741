"""Puts all that a text shows of one name on a timeline: which pod bore the name, and which moment each view shows.

    NAME   READY   STATUS        AGE
    db-0   1/1     Running       9d     first life, ADDED
    db-0   1/1     Terminating   9d     first life, MODIFIED; a describe of db-0 that follows shows this moment too
    db-0   0/1     Pending       0s     the first life is DELETED, and a second is ADDED

Nothing is merged here. The views of one moment are handed over together, and `capture/views.py` makes one row of them.
"""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from podlife_kit.core.kube.reasons import FINISHED_PHASES
from podlife_kit.core.readers.text.blocks import Block, PrintedObject

# What happens within one second keeps its order by steps that are too small to show.
_BETWEEN_MOMENTS = timedelta(microseconds=100)
_BETWEEN_LIVES = timedelta(microseconds=500)
_MOST_EXACT_FIRST = ("fragment", "describe", "row", "manifest")
# Comparing a view with the latest few bounds the work for a text that describes one pod thousands of times.
_VIEWS_COMPARED = 4


class View(Struct):
    """An object as one block printed it, and when."""

    object: PrintedObject
    block: Block
    at: datetime


class Moment(Struct):
    """The views that show an object in one state. `phase` and what follows are corrected by the moments around it."""

    at: datetime
    views: list[View]
    change: str | None = None
    phase: str | None = None
    reason: str | None = None
    is_deleting: bool = False

    @property
    def best_first(self) -> list[View]:
        """Among views of one form, the latest knows best."""
        latest_first = self.views[::-1]
        return sorted(latest_first, key=lambda view: _MOST_EXACT_FIRST.index(view.object.form))


class Life(Struct):
    """One bearer of a name."""

    views: list[View]
    moments: list[Moment]


def lives(views: list[View], missed_at: datetime | None, is_followed: bool) -> list[Life]:
    """`is_followed` says that the object's listing was repeated, and `missed_at` when a repeat first lacked it."""
    views = sorted(_without_notes(views), key=lambda view: view.at)
    found = [Life(own, _moments(own)) for own in _by_bearer(views)]
    for life, successor in zip(found, [*found[1:], None], strict=True):
        _correct_states(life.moments)
        if is_followed or len(found) > 1 or _is_a_stream(life):
            gone_at = max(successor.views[0].at - _BETWEEN_LIVES, life.moments[-1].at) if successor else missed_at
            _mark_changes(life.moments, gone_at)
    return found


def _without_notes(views: list[View]) -> list[View]:
    """What a person noted down counts only where kubectl printed nothing."""
    return [view for view in views if not view.object.is_handwritten] or views


def _by_bearer(views: list[View]) -> Iterator[list[View]]:
    """A name has passed on where the uid changes, or where a row is younger than the rows before it."""
    own: list[View] = []
    uid, has_rows = None, False
    for view in views:
        stated_uid = view.object.metadata.uid
        if (view.object.is_reborn and has_rows) or (uid and stated_uid and uid != stated_uid):
            yield own
            own, uid = [], None
        own.append(view)
        uid, has_rows = stated_uid or uid, has_rows or view.object.form == "row"
    yield own


def _is_a_stream(life: Life) -> bool:
    return len(life.moments) > 1 or bool(life.moments[0].change) or life.views[0].block.is_watch


def _moments(views: list[View]) -> list[Moment]:
    """Rows make the timeline, and describes and fragments are then fitted into it."""
    of_rows = _moments_of_rows([view for view in views if view.object.form == "row"])
    of_details = _fit_details([view for view in views if view.object.form != "row"], of_rows)
    moments = sorted(of_rows + of_details, key=lambda moment: moment.at)
    for later, earlier in pairwise(reversed(moments)):
        earlier.at = min(earlier.at, later.at - _BETWEEN_MOMENTS)
    return moments


def _moments_of_rows(rows: list[View]) -> list[Moment]:
    moments: list[Moment] = []
    for row in rows:
        latest = moments[-1] if moments else None
        if not latest or _cells(latest.views[-1]) != _cells(row):
            moments.append(Moment(row.at, [row], row.object.change))
        elif not _is_an_update(row):  # another table shows the same state
            latest.views.append(row)
            latest.at = row.at
        elif row.at != latest.at:  # at the same time, it is one watch that was pasted twice
            moments.append(Moment(row.at, [row], row.object.change))
    # The present state held until it was last listed. One that ended had begun by the time it was first listed.
    for moment in moments[:-1]:
        moment.at = moment.views[0].at
    return moments


def _is_an_update(row: View) -> bool:
    """In a watch or a repeated listing, even a row that looks unchanged stands for a moment of its own."""
    return bool(row.block.is_watch or row.block.follows or row.object.change)


def _cells(row: View) -> tuple[object, ...]:
    """What a row says of its object's state, which leaves out the age."""
    one, status = row.object, row.object.status
    counts = (one.spec.replicas, status.replicas, status.ready_replicas, status.succeeded, status.used, status.hard)
    return one.printed.status, status.phase, one.ready_count, one.restarts, counts


def _fit_details(details: list[View], of_rows: list[Moment]) -> list[Moment]:
    """Each joins the row of its time. Returns the new moments that begin where one contradicts those before it."""
    times = [moment.at for moment in of_rows]
    added: list[Moment] = []
    for view in details:
        # Once the details have shown a change, the rows are behind them.
        home = added[-1] if added else _moment_at(view.at, of_rows, times)
        if not home or any(_contradict(view.object, other.object) for other in home.views[-_VIEWS_COMPARED:]):
            added.append(Moment(view.at, [view], view.object.change))
            continue
        home.views.append(view)
        if home is (added or of_rows)[-1]:  # the present state has held that much longer
            home.at = max(home.at, view.at)
    return added


def _moment_at(time: datetime, moments: list[Moment], times: list[datetime]) -> Moment | None:
    return moments[max(0, bisect_right(times, time) - 1)] if moments else None


def _contradict(one: PrintedObject, other: PrintedObject) -> bool:
    """Views of different forms never do: each words a state in its own way, and they were typed one after another."""
    if one.form != other.form:
        return False
    return any(None not in (this, that) and this != that for this, that in zip(_marks(one), _marks(other), strict=True))


def _marks(one: PrintedObject) -> tuple[object, ...]:
    """What tells one moment from another. None is a mark that the view does not show."""
    is_deleting = bool(one.printed.deleting or one.metadata.deletion_timestamp) if one.status.phase else None
    return one.status.phase or None, is_deleting, one.status.used or None, one.metadata.resource_version or None


def _correct_states(moments: list[Moment]) -> None:
    """STATUS shows one fact at a time. `Terminating` hides the phase, and a later `Error` hides the deletion."""
    before = Moment(moments[0].at, [])
    for moment in moments:
        _set_state(moment, before)
        before = moment
    for after, moment in pairwise(reversed(moments)):
        if after.phase == "Running" and _is_a_row_of_an_exit(moment):  # a restart followed, so the pod had not finished
            moment.phase = "Running"


def _set_state(moment: Moment, before: Moment) -> None:
    views = [view.object for view in moment.best_first]
    moment.phase = next(filter(None, (one.status.phase for one in views)), None)
    moment.reason = next(filter(None, (one.status.reason for one in views)), None)
    moment.is_deleting = before.is_deleting or any(one.printed.deleting for one in views)
    if not moment.phase and views[0].kind == "Pod":
        moment.phase, moment.reason = before.phase, moment.reason or before.reason


def _is_a_row_of_an_exit(moment: Moment) -> bool:
    has_status_cell = any(view.object.printed.status for view in moment.views)
    return has_status_cell and moment.phase in FINISHED_PHASES and not moment.reason


def _mark_changes(moments: list[Moment], gone_at: datetime | None) -> None:
    for moment in moments:
        if moment.change != "DELETED":
            moment.change = "ADDED" if moment is moments[0] else "MODIFIED"
    last = moments[-1]
    if last.change == "DELETED" or _ends_in_removal(moments, is_known_gone=gone_at is not None):
        last.change = "DELETED"
    elif gone_at and gone_at >= last.at:
        moments.append(replace(last, at=gone_at, change="DELETED"))


def _ends_in_removal(moments: list[Moment], is_known_gone: bool) -> bool:
    """A plain watch prints a pod's removal as one more copy of its last row.

    The kubelet's own last update prints a copy too. So `0/1 Terminating` must stand three times, unless the row shows
    an exit, or the pod is known to have gone.
    """
    rows = [moment.views[0] for moment in moments[-3:]]
    last = rows[-1].object
    if not rows[-1].block.is_watch or last.change or not moments[-1].is_deleting:
        return False
    copies = sum(_cells(row) == _cells(rows[-1]) for row in rows)
    if is_known_gone:
        return copies >= 2
    return not last.ready_count and copies >= (3 if last.printed.status == "Terminating" else 2)
