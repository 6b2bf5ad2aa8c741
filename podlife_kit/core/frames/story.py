"""A pod's or a workload's story in order, from its events, states, node and owner."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from difflib import get_close_matches

import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import counted
from podlife_kit.core.capture.changes.rows import in_words
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.expressions import TIME, Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.touched import changes_around
from podlife_kit.core.frames.workload_states import controllers, workload_states
from podlife_kit.core.kube.kinds import KINDS

_MILESTONES = {
    "created": "Created",
    "scheduled": "Scheduled",
    "started": "Main containers started",
    "ready": "Ready",
    "deletion_requested": "Deletion requested",
    "finished": "Finished",
    "deadline": "Deletion deadline passed",
    "gone": "Gone",
}
_ABOUT_ORDER = {"change": -1, "node": 0, "owner": 1, "pod": 2, "event": 3, "container": 4}  # of steps within one second
_MAX_SIMILAR, _MAX_NAMES_COMPARED = 5, 20_000  # difflib is slow on more
_MOST_PODS_TOLD = 12
_LEAD_UP = timedelta(minutes=15)  # changes this long before a pod was made belong to its story
_SKEW = timedelta(seconds=2)  # an owner's or a node's event may be dated just outside the pod's life


@dataclass(frozen=True, repr=False)
class Narrative:
    """`steps` has `time`, `about` (pod, container, event, node, owner or change), `what`, `how` and `uid`."""

    title: str
    steps: pl.DataFrame
    clock: Clock
    namespace: str | None
    name: str  # a pod's, or a workload's subject


def story_of(capture: Capture, name: str) -> Narrative:
    """A pod's, if one bears that name, and else a workload's."""
    if lives := pods_named(capture, name):
        return _pod_story(capture, lives)
    if workload := _workload_named(capture, name):
        return _workload_story(capture, *workload)
    alike = _similar_names(capture, name.rpartition("/")[2])
    raise PodlifeError(f"no pod or workload is named {name!r}." + (f" Similar: {', '.join(alike)}" if alike else ""))


def _pod_story(capture: Capture, lives: list[Row]) -> Narrative:
    is_told_once = (pl.col("about") != "change") | pl.struct("time", "what").is_first_distinct()
    steps = _in_order(pl.concat([_steps(capture, life) for life in lives]).filter(is_told_once))
    return Narrative(_title(lives), steps, capture.clock, lives[-1]["namespace"], lives[-1]["name"])


def _workload_story(capture: Capture, namespace: str | None, subject: str) -> Narrative:
    """Its controllers' events, and the milestones and warnings of its latest pods."""
    is_own = pl.col("namespace").eq_missing(namespace) & (pl.col("subject") == subject)
    lives = capture.lives.filter(is_own).sort("first_seen", maintain_order=True)
    owners = {
        *lives["owner_name"].drop_nulls(),
        *controllers(capture).filter(is_own)["name"],
        subject.rpartition("/")[2],
    }
    of_owners = capture.events.filter(
        pl.col("namespace").eq_missing(namespace), pl.col("name").is_in(list(owners)), pl.col("pod").is_null()
    )
    parts = [_about("owner", _events(of_owners, capture.clock))]
    parts.append(_about("change", _changes(changes_around(capture, namespace, subject))))
    for life in lives.tail(_MOST_PODS_TOLD).to_dicts():
        warnings = capture.events.filter(pod_uid=life["uid"], type="Warning")
        for about, steps in (("pod", _milestones(life)), ("event", _events(warnings, capture.clock))):
            parts.append(_about(about, steps, life["uid"]).with_columns(what=f"{life['name']}: " + pl.col("what")))
    told = f", of which the latest {_MOST_PODS_TOLD} are told" if lives.height > _MOST_PODS_TOLD else ""
    title = "/".join(filter(None, (namespace, subject))) + f": {counted(lives.height, 'pod')}{told}"
    return Narrative(title, _in_order(pl.concat(parts)), capture.clock, namespace, subject)


def _about(about: str, steps: pl.DataFrame, uid: str | None = None) -> pl.DataFrame:
    return steps.select("time", about=pl.lit(about), what="what", how="how", uid=pl.lit(uid, pl.String))


def _in_order(steps: pl.DataFrame) -> pl.DataFrame:
    second, is_end = pl.col("time").dt.truncate("1s"), pl.col("what") == _MILESTONES["gone"]
    return steps.drop_nulls("time").sort(
        second, is_end, pl.col("about").replace_strict(_ABOUT_ORDER), maintain_order=True
    )


def _title(lives: list[Row]) -> str:
    last = lives[-1]
    title = "/".join(filter(None, (last["namespace"], last["name"])))
    if last["subject"] != f"Pod/{last['name']}":
        title += f" of {last['subject']}"
        if last["owner_how"] == "inferred":
            title += " (owner inferred from its name)"
    if last["node"]:
        title += f", on {last['node']}"
    if len(lives) > 1:
        title += f"; {len(lives)} pods bore this name"
    return title


def pods_named(capture: Capture, pod: str) -> list[Row]:
    full_name = pl.concat_str("namespace", "name", separator="/", ignore_nulls=True)
    wanted = pod.removeprefix("pod/").removeprefix("Pod/")
    lives = capture.lives.filter((pl.col("name") == wanted) | (full_name == wanted) | (pl.col("uid") == wanted))
    if lives["namespace"].n_unique() > 1:
        choices = lives.select(full_name.unique().sort()).to_series()
        raise PodlifeError(f"several namespaces have a pod {pod!r}. Name one of: {', '.join(choices)}")
    return lives.sort("first_seen", maintain_order=True).to_dicts()


def _workload_named(capture: Capture, name: str) -> tuple[str | None, str] | None:
    """Takes `web`, `deploy/web` or `Deployment/web`, each perhaps after `NAMESPACE/`."""
    *before, own_name = name.split("/")
    kinds = {word: kind.name for kind in KINDS.values() for word in (kind.name.lower(), kind.plural, kind.short)}
    kind = kinds.get(before[-1].lower()) if before else None
    namespaces = before[:-1] if kind else before
    fitting = workload_states(capture, "workload").filter(
        pl.col("workload") == own_name,
        (pl.col("workload_kind") == kind).fill_null(True) if kind else True,
        pl.col("namespace").is_in(namespaces) if namespaces else True,
    )
    if fitting.height > 1:
        choices = fitting.select(pl.concat_str("namespace", "subject", separator="/", ignore_nulls=True)).to_series()
        raise PodlifeError(f"several workloads are named {name!r}. Name one of: {', '.join(choices)}")
    return fitting.select("namespace", "subject").row(0) if fitting.height else None


def _similar_names(capture: Capture, name: str) -> list[str]:
    names = capture.lives["name"].unique().sort()
    containing = names.filter(names.str.contains(name, literal=True)).head(_MAX_SIMILAR).to_list()
    return containing or get_close_matches(name, names.head(_MAX_NAMES_COMPARED).to_list())


def _steps(capture: Capture, life: Row) -> pl.DataFrame:
    is_near = pl.col("time").is_between(pl.lit(life["first_seen"], TIME) - _LEAD_UP, pl.lit(life["last_seen"], TIME))
    parts = {
        "pod": pl.concat([_milestones(life), _readiness(capture, life)]),
        "container": _containers(capture, life),
        "event": _events(capture.events.filter(pl.col("pod_uid") == life["uid"]), capture.clock),
        "owner": _events(_around(capture, life, _is_owner(life)), capture.clock),
        "node": _node(capture, life),
        "change": _changes(changes_around(capture, life["namespace"], life["subject"], life["node"]).filter(is_near)),
    }
    return pl.concat(_about(about, part, life["uid"]) for about, part in parts.items())


def _frame(rows: Sequence[tuple[object, ...]]) -> pl.DataFrame:
    return pl.DataFrame(rows, {"time": TIME, "what": pl.String, "how": pl.String}, orient="row")


def _changes(changes: pl.DataFrame) -> pl.DataFrame:
    return _frame([(change["time"], in_words(change), change["how"]) for change in changes.to_dicts()])


def _milestones(life: Row) -> pl.DataFrame:
    details = {
        "scheduled": life["node"] and f" to {life['node']}",
        "deletion_requested": life["deleted_by"] and f" by {life['deleted_by']}",
        "finished": f": {life['rejection'] or life['phase'] or 'Failed'}",
    }
    has_passed = life["deadline"] and life["deadline"] <= life["last_seen"]
    rows = [
        (life[name], words + (details.get(name) or ""), life[f"{name}_how"])
        for name, words in _MILESTONES.items()
        if name != "deadline" or has_passed
    ]
    return _frame(rows)


def _readiness(capture: Capture, life: Row) -> pl.DataFrame:
    spans = capture.spans.filter(pl.col("uid") == life["uid"])
    # The first time that it was Ready is among the milestones.
    is_after_first_ready = pl.col("start") > pl.lit(life["ready"], TIME)
    changes = spans.filter(pl.col("ready") != pl.col("ready").shift(), is_after_first_ready)
    what = pl.when("ready").then(pl.lit("Ready again")).otherwise(pl.lit("No longer Ready"))
    standing = spans.tail(1 if life["gone"] is None else 0).select(
        time="end", what="Last seen: " + pl.col("state"), how=pl.lit(capture.clock.how)
    )
    return pl.concat([changes.select(time="start", what=what, how="how"), standing])


def _containers(capture: Capture, life: Row) -> pl.DataFrame:
    spans = capture.container_spans.filter(pl.col("uid") == life["uid"], not life["only_in_events"])
    code = "exit code " + pl.col("exit_code").cast(pl.String)
    detail = pl.concat_str("reason", code, separator=", ", ignore_nulls=True).replace("", None)
    name = pl.col("container").replace("", "A container")
    return spans.select(
        time="start", what=pl.concat_str(name, " " + pl.col("state"), " (" + detail + ")", ignore_nulls=True), how="how"
    )


def _events(events: pl.DataFrame, clock: Clock) -> pl.DataFrame:
    return _frame([_event(event, clock) for event in events.sort("first").iter_rows(named=True)])


def _event(event: Row, clock: Clock) -> tuple[datetime, str, str]:
    what = f"{event['reason']}: {event['message'].strip()}"
    if event["count"] > 1:
        what += f" ({event['count']} times, until {clock.say(event['last'])})"
    if event["is_incidental"]:  # one line among many on other things, so the reader is told where to find it
        what += f" [{event['source']}:{event['line']}]"
    return event["first"], what, "inferred" if event["times_from"] == "ages" else "observed"


def _is_owner(life: Row) -> pl.Expr:
    is_named: pl.Expr = (pl.col("name") == life["workload"]) | (
        pl.col("name") == (life["owner_name"] or life["workload"])
    )
    return pl.all_horizontal(is_named, pl.col("namespace").eq_missing(life["namespace"]), pl.col("pod").is_null())


def _around(capture: Capture, life: Row, about: pl.Expr) -> pl.DataFrame:
    during = pl.col("first").is_between(pl.lit(life["first_seen"]) - _SKEW, pl.lit(life["last_seen"]) + _SKEW)
    return capture.events.filter(about, during)


def _node(capture: Capture, life: Row) -> pl.DataFrame:
    if not life["node"]:
        return _frame([])
    rows = [
        (outage[column], f"{life['node']} {words}", outage["how"])
        for outage in capture.outages.filter(pl.col("node") == life["node"]).to_dicts()
        for column, words in (
            ("heartbeat", "last posted its status"),
            ("lost", "became unreachable"),
            ("back", "came back or was removed"),
        )
        if outage[column] and life["first_seen"] <= outage[column] <= life["last_seen"]
    ]
    is_news = (pl.col("type") == "Warning") | pl.col("reason").str.contains(
        r"^Node(?:NotReady|Ready|Has[A-Za-z]*Pressure|NotSchedulable)$"
    )
    is_news &= ~pl.col("reason").str.starts_with("NodeHasNo")
    news = _around(capture, life, (pl.col("kind") == "Node") & (pl.col("name") == life["node"]) & is_news)
    return pl.concat([_frame(rows), _events(news, capture.clock)])
