"""Turns the blocks' objects into observations. A pod in a table and in a describe is one pod."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from podlife_kit.core.kube.reasons import FINISHED_PHASES
from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation, Shows
from podlife_kit.core.readers.text import timelines
from podlife_kit.core.readers.text.blocks import Block, Key, PrintedObject
from podlife_kit.core.readers.text.timelines import Life, Moment, View
from podlife_kit.core.readers.text.times import resolve


class _Identity(NamedTuple):
    """What all views of one life share."""

    uid: str | None = None
    created: datetime | None = None
    age_slack_s: float | None = None


def observations(blocks: list[Block]) -> Iterator[Observation]:
    views: dict[Key, list[View]] = defaultdict(list)
    for block in blocks:
        for one in block.objects:
            views[one.key].append(View(one, block, block.time_of(one)))
    followed, missed = _repeated_listings(blocks)
    numbers = count()
    for key, own in views.items():
        yield from _of_one_name(own, missed.get(key), key in followed, numbers)


def _of_one_name(
    views: list[View], missed_at: datetime | None, is_followed: bool, numbers: Iterator[int]
) -> Iterator[Observation]:
    # A manifest shows no moment. The latest one says what was asked for at all of them.
    manifest = [view for view in views if view.object.form == "manifest"][-1:]
    states = [view for view in views if view.object.form != "manifest"]
    if not states:
        yield _observation(manifest[0], Moment(manifest[0].at, manifest), _Identity(), None)
        return
    for bearer, life in enumerate(timelines.lives(states, missed_at, is_followed), 1):
        identity = _identity(life, bearer)
        for moment in life.moments:
            of_moment = moment.best_first + manifest
            number = next(numbers) if len(of_moment) > 1 else None
            yield from (_observation(view, moment, identity, number) for view in of_moment)


def _observation(view: View, moment: Moment, identity: _Identity, number: int | None) -> Observation:
    one = view.object
    metadata = replace(
        one.metadata,
        name=one.name,
        namespace=one.namespace,
        uid=identity.uid,
        creation_timestamp=identity.created,
        deletion_timestamp=one.metadata.deletion_timestamp or resolve(one.overdue, view.at),
        resource_version=None,  # rows have none, so only the time can order all views
    )
    status = replace(one.status, phase=moment.phase, reason=moment.reason)
    printed = replace(one.printed, deleting=moment.is_deleting, age_slack_s=identity.age_slack_s)
    if printed.containers and one.restarted:
        printed.containers = replace(printed.containers, last_finished=resolve(one.restarted, view.at))
    return Observation(
        Object(one.kind, metadata=metadata, spec=one.spec, status=status),
        _shows(one, moment),
        view.block.file,
        one.line,
        seen=moment.at,
        change=moment.change,
        printed=printed,
        moment=number,
    )


def _shows(one: PrintedObject, moment: Moment) -> Shows:
    if one.is_handwritten:
        return FROM_A_LOG
    # Newer kubectl does not call a pod Terminating once it has finished.
    would_say_terminating = one.shows_deletion and moment.phase not in FINISHED_PHASES
    has_whole_metadata = bool(one.metadata.uid)  # `uid` is its last key
    deletion = would_say_terminating or has_whole_metadata
    return Shows(form="text", times_from="ages", deletion=deletion, spec=one.shows_spec)


def _identity(life: Life, bearer: int) -> _Identity:
    """The first bearer of a name gets no uid of its own, so that an object of that name from a dump can claim it."""
    first = life.views[0].object
    stated = [view.object.metadata for view in reversed(life.views)]
    made_up_uid = f"text:{first.namespace or ''}/{first.name}#{bearer}" if bearer > 1 else None
    uid = next(filter(None, (one.uid for one in stated)), made_up_uid)
    created = next(filter(None, (one.creation_timestamp for one in stated)), None)
    return _Identity(uid, created) if created else _Identity(uid, *_birth_by_age(life.views))


def _birth_by_age(views: list[View]) -> tuple[datetime | None, float | None]:
    """The latest time at which the object can have been created, and by how many seconds it may be older.

    Ages are rounded down. A pod that is `5m` old at 10:00 was created at 09:55, or up to 60 s before.
    """
    births = [(view.at - timedelta(seconds=age.low), age.slack) for view in views if (age := view.object.age)]
    if not births:
        return None, None
    starts = filter(None, (view.object.status.start_time for view in views))
    created = min([*starts, *(latest for latest, _ in births)])
    slack_s = min(slack - (latest - created).total_seconds() for latest, slack in births)
    return created, max(0.0, slack_s)


def _repeated_listings(blocks: list[Block]) -> tuple[set[Key], dict[Key, datetime]]:
    """The pods in listings that were run again with another result, and when each was first missing for good."""
    followed, missed = set[Key](), dict[Key, datetime]()
    for block in blocks:
        for one in block.objects:
            missed.pop(one.key, None)
        if block.follows and _summary(block) == _summary(block.follows):
            block.follows = None
        if block.follows:
            followed |= {one.key for one in (*block.objects, *block.follows.objects)}
            missed |= dict.fromkeys(_gone_since(block.follows, block), block.at)
    return followed, missed


def _summary(block: Block) -> set[tuple[Key, str | None, int | None, bool]]:
    return {(one.key, one.printed.status, one.ready_count, one.is_reborn) for one in block.objects}


def _gone_since(earlier: Block, later: Block) -> set[Key]:
    """The pods that a listing lacks, and that it would have shown if they were still there."""
    if later.at <= earlier.at or later.is_cut:
        return set()
    # `grep web` picks pods by name. `grep Running`, which has a capital as every status does, drops pods that exist.
    filters = later.command.filters
    picks_by_name = not filters or filters.islower()
    is_complete = picks_by_name and (later.has_header or later.command.verb)
    before = {one.key: one for one in earlier.objects}
    missing = before.keys() - {one.key for one in later.objects}
    return {key for key in missing if is_complete or before[key].printed.deleting}
