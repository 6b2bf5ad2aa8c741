"""Makes one object's revisions of all its sightings."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from podlife_kit.core.kube.schema import Metadata, Object, Spec, State, StateDetail, Status
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation, Printed, Shows
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.merging import overlay
from podlife_kit.core.readers.text.times import resolve

_TICK = timedelta(milliseconds=1)
_FINISHED = ("Succeeded", "Failed")
_PRECEDENCE = ("fragment", "describe", "row", "manifest")


class View(Struct):
    """A seen, and the block that it is in."""

    seen: PrintedObject
    block: Block
    at: datetime


class _Moment(Struct):
    """The views that show an object in one state."""

    at: datetime
    views: list[View]
    change: str | None = None


def revisions(views: list[View], missed_at: datetime | None, is_followed: bool) -> list[Observation]:
    """`is_followed` says that the object's listing was repeated, and `missed_at` when a repeat first lacked it."""
    manifests = [view for view in views if view.seen.form == "manifest"]
    shown = sorted((view for view in views if view.seen.form != "manifest"), key=lambda view: view.at)
    if any(not view.seen.is_handwritten for view in shown):
        shown = [view for view in shown if not view.seen.is_handwritten]
    if not shown:
        return [_revision(_Moment(manifests[-1].at, manifests[-1:]), [])]
    lives = list(_lives(shown))
    found: list[Observation] = []
    for number, life in enumerate(lives, 1):
        moments = _moments(life)
        history = [_revision(moment, manifests[-1:]) for moment in moments]
        _share_identity(history, life, number)
        if life[0].seen.kind == "Pod":
            _carry_on(history)
        gone_at = max(lives[number][0].at - _TICK / 2, moments[-1].at) if number < len(lives) else missed_at
        if is_followed or len(lives) > 1 or len(history) > 1 or moments[0].change or life[0].block.is_watch:
            _mark_changes(history, moments, gone_at)
        for one in history:
            assert one.object.metadata
            has_finished = one.object.status and one.object.status.phase in _FINISHED
            has_uid = ":" not in (one.object.metadata.uid or ":")
            if not one.shows.is_derived:
                one.shows = replace(one.shows, deletion=not has_finished if one.shows.deletion else has_uid)
        found += history
    return found


def _lives(views: list[View]) -> Iterator[list[View]]:
    life: list[View] = []
    uid, has_rows = None, False
    for view in views:
        own_uid = view.seen.metadata.uid
        if (view.seen.is_reborn and has_rows) or (uid and own_uid and uid != own_uid):
            yield life
            life, uid = [], None
        life.append(view)
        uid, has_rows = own_uid or uid, has_rows or view.seen.form == "row"
    yield life


def _moments(life: list[View]) -> list[_Moment]:
    """Rows make the timeline. A describe or a fragment joins the row of its time, or stands alone if it differs."""
    moments: list[_Moment] = []
    watched: Block | None = None
    for view in (view for view in life if view.seen.form == "row"):
        last = moments[-1] if moments else None
        is_repeat = last is not None and _state(last.views[-1].seen) == _state(view.seen)
        if view.block.is_watch and watched is not view.block and last and is_repeat and last.at == view.at:
            continue  # the same watch, given twice
        if last and is_repeat and not (view.block.is_watch or view.block.follows or view.seen.change):
            last.views.append(view)
            last.at = view.at
        elif not (last and is_repeat and last.at == view.at):
            moments.append(_Moment(view.at, [view], view.seen.change))
        watched = view.block
    for moment in moments[:-1]:  # a state that was listed again, and then ended, had begun by its first listing
        moment.at = moment.views[0].at
    times = [moment.at for moment in moments]
    later: list[_Moment] = []
    for view in (view for view in life if view.seen.form != "row"):
        index = max(0, bisect_right(times, view.at) - 1)
        home = later[-1] if later else moments[index] if moments else None
        if home and not any(_contradicts(view.seen, other.seen) for other in home.views[-4:]):
            home.views.append(view)
            home.at = max(home.at, view.at) if later or index == len(moments) - 1 else home.at
        else:
            later.append(_Moment(view.at, [view], view.seen.change))
    moments = sorted(moments + later, key=lambda moment: moment.at)
    for following, moment in pairwise(reversed(moments)):
        moment.at = min(moment.at, following.at - _TICK / 10)
    return moments


def _state(seen: PrintedObject) -> tuple[object, ...]:
    status = seen.status
    containers = (*(status.init_container_statuses or ()), *(status.container_statuses or ()))
    counts = (seen.spec.replicas, status.replicas, status.ready_replicas, status.succeeded, status.used, status.hard)
    return seen.printed.status, status.phase, seen.ready_count, [one.restart_count for one in containers], counts


def _contradicts(seen: PrintedObject, other: PrintedObject) -> bool:
    """Whether two views of the same form show different moments. Views of different forms always merge."""
    if seen.form != other.form:
        return False
    pairs = [(seen.status.phase, other.status.phase), (seen.status.used, other.status.used)]
    versions = (seen.metadata.resource_version, other.metadata.resource_version)
    is_whole = seen.status.phase and other.status.phase
    is_deleting = [bool(one.printed.deleting or one.metadata.deletion_timestamp) for one in (seen, other)]
    return any(a and b and a != b for a, b in (*pairs, versions)) or bool(is_whole and is_deleting[0] != is_deleting[1])


def _revision(moment: _Moment, manifests: list[View]) -> Observation:
    # Among views of one form, the latest knows best.
    views = [*reversed(moment.views), *manifests]
    views.sort(key=lambda view: _PRECEDENCE.index(view.seen.form))
    found, printed = _object(views[0]), replace(views[0].seen.printed)
    for view in views[1:]:
        other = _object(view)
        if view.seen.form == "row" and other.status:
            _fit_row(other.status, found)
        found, printed = overlay(found, other), overlay(printed, view.seen.printed)
    deletion, spec = any(view.seen.shows_deletion for view in views), any(view.seen.shows_spec for view in views)
    best = views[0]
    shows = (
        FROM_A_LOG if best.seen.is_handwritten else Shows(form="text", times_from="ages", deletion=deletion, spec=spec)
    )
    return Observation(found, shows, best.block.file, best.seen.line, moment.at, printed=printed)


def _fit_row(row: Status, detailed: Object) -> None:
    """A row's one nameless container gives way to real ones, or takes the name of the only one there is."""
    status, named = detailed.status or Status(), (detailed.spec or Spec()).containers or []
    if real := [*(status.container_statuses or ()), *(status.init_container_statuses or ())]:
        # A scrap of one container must not erase what the row says of it.
        is_scrap = len(real) == 1 and (real[0].state is None or real[0].restart_count is None)
        for field in ("container_statuses", "init_container_statuses"):
            own = getattr(row, field) if is_scrap and getattr(status, field) else None
            setattr(row, field, own and [replace(own[0], name=real[0].name)])
    elif named and row.container_statuses:
        [container] = row.container_statuses
        says_something = container.state or container.restart_count
        renamed = replace(container, name=named[0].name if len(named) == 1 else "")
        row.container_statuses = [renamed] if says_something else None


def _object(view: View) -> Object:
    seen, status = view.seen, replace(view.seen.status)
    metadata = replace(seen.metadata, name=seen.name, namespace=seen.namespace, resource_version=None)
    metadata.deletion_timestamp = metadata.deletion_timestamp or resolve(seen.overdue, view.at)
    if seen.restarted:
        last_state = State(terminated=StateDetail(finished_at=resolve(seen.restarted, view.at)))
        for container in status.container_statuses or status.init_container_statuses or ():
            container.last_state = last_state
    if isinstance(status.active, list):
        status.active = len(status.active)
    return Object(
        kind=seen.kind,
        metadata=metadata,
        spec=seen.spec if seen.spec != Spec() else None,
        status=status,
    )


def _share_identity(history: list[Observation], life: list[View], number: int) -> None:
    """Gives every revision of one life the same uid, birth, owner, labels and node."""
    first = life[0].seen
    shared = Metadata(uid=f"text:{first.namespace or ''}/{first.name}#{number}" if number > 1 else None)
    for view in life:
        own = view.seen.metadata
        shared.uid, shared.labels = own.uid or shared.uid, own.labels or shared.labels
        shared.owner_references = own.owner_references or shared.owner_references
        shared.creation_timestamp = own.creation_timestamp or shared.creation_timestamp
    slack_s = None
    aged = [(view.at - timedelta(seconds=view.seen.age.low), view.seen.age.slack) for view in life if view.seen.age]
    if aged and not shared.creation_timestamp:
        starts = [view.seen.status.start_time for view in life if view.seen.status.start_time]
        born = shared.creation_timestamp = min(*starts, *(youngest for youngest, _ in aged), aged[0][0])
        slack_s = max(0.0, min(slack - (youngest - born).total_seconds() for youngest, slack in aged))
    for revision in history:
        revision.object.metadata = overlay(shared, revision.object.metadata or Metadata())
        revision.printed = replace(revision.printed or Printed(), age_slack_s=slack_s)


def _carry_on(history: list[Observation]) -> None:
    """Corrects each row by its neighbours: STATUS shows one fact at a time, and hides the others."""
    for before, revision in pairwise(history):
        if not (before.printed and before.object.status and revision.printed and revision.object.status):
            continue
        if before.printed.deleting:
            revision.printed.deleting = True
        if revision.object.status.phase is None:
            revision.object.status.phase, revision.object.status.reason = (
                before.object.status.phase,
                before.object.status.reason,
            )
        if before.object.spec and before.object.spec.node_name:
            revision.object.spec = overlay(revision.object.spec or Spec(), before.object.spec)
    for after, revision in pairwise(reversed(history)):
        status, is_row = revision.object.status, bool(revision.printed and revision.printed.status)
        # An exit that a restart follows did not finish the pod.
        if is_row and status and status.phase in _FINISHED and not status.reason and after.object.status:
            goes_on = after.object.status.phase == "Running"
            status.phase = "Running" if goes_on else status.phase


def _mark_changes(history: list[Observation], moments: list[_Moment], gone_at: datetime | None) -> None:
    for index, (revision, moment) in enumerate(zip(history, moments, strict=True)):
        revision.change = "DELETED" if moment.change == "DELETED" else "MODIFIED" if index else "ADDED"
    last = history[-1]
    if last.change == "DELETED":
        return
    if _ends_in_removal(history, moments, is_replaced=gone_at is not None):
        last.change = "DELETED"
    elif gone_at and gone_at >= moments[-1].at:
        history.append(replace(last, seen=gone_at, change="DELETED"))


def _ends_in_removal(history: list[Observation], moments: list[_Moment], is_replaced: bool) -> bool:
    """A watch prints a pod's removal as one more copy of its last row, after the kubelet's own last two updates."""
    rows = [moment.views[0] for moment in moments[-3:]]
    last = history[-1]
    if (
        len(rows) < 2
        or not rows[-1].block.is_watch
        or rows[-1].seen.change
        or not (last.printed and last.printed.deleting)
    ):
        return False
    copies = sum(_state(row.seen) == _state(rows[-1].seen) for row in rows)
    has_exited = rows[-1].seen.printed.status != "Terminating"
    return copies >= (2 if is_replaced or has_exited else 3) and (is_replaced or not rows[-1].seen.ready_count)
