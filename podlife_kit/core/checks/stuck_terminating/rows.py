"""Decides for each pod whether it is stuck Terminating, what holds it, and for how long its workload lacked it."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.deletions import deletions
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Recheck

FAILED_KILLS = Events(["FailedKillPod"])

_NOTICEABLY_LATE_S = 10  # a sound kubelet needs a few seconds after the deadline to tear a pod down
_STILL_TRYING_S = 900  # a kubelet writes a repeating event only every few minutes
_BEYOND_ANY_DELAY_S = 1e9  # ranks a pod that is still there above all that are gone
_NO_DEADLINE = "it is Terminating with no deadline given, and AGE is not time spent Terminating"
_NO_CLOCK = "it is Terminating, and the time of capture is not known. Give it as `now`"

_IS_HERE = pl.col("gone").is_null()
# Events take a Killing for the pod's end, and no event tells whether it then went.
_ONLY_EVENTS = ~pl.col("shows_status") & ~pl.col("pods_listed")
_MAY_BE_HERE = _IS_HERE | _ONLY_EVENTS
_NODE_LOST = pl.col("node_lost").fill_null(False)
_OVERDUE_S = pl.col("overdue_s")


def rows(capture: Capture, overdue_s: float = 60) -> pl.LazyFrame:
    of_deletion = ("deletion_requested", "deadline", "deadline_how", "finished", "gone_how", "last_seen")
    of_cause = ("finalizers", "grace_s", "toleration_s", "watched")
    shown = ("shows_containers", "shows_deletion", "shows_finalizers")
    pods = pod_states(capture, *of_deletion, *of_cause, *shown, "workload_kind", "workload", "owner_name")
    pods = collected(with_events(pods, capture, FAILED_KILLS))
    is_leaving = pl.col("deleting") | pl.col("count").is_not_null()
    staying = decide(
        pods.lazy().filter(~is_leaving, pl.col("shows_status") | _IS_HERE),
        (pl.col("shows_deletion") & pl.col("shows_status"), False),
        otherwise="the data does not show whether it is being deleted",
    ).select(*WORKLOAD, "name", "uid", "node", "holds", "why")
    leaving = pods.lazy().filter(is_leaving, pl.col("shows_status") | _MAY_BE_HERE)
    return pl.concat([_judged(capture, leaving, overdue_s), staying], how="diagonal")


def proof(after: Recheck) -> str | None:
    """A fix shows in a pod that was deleted in the same way, and went."""
    deleted = after.pods.filter("deleting")
    if deleted.filter(_IS_HERE).height:
        return "One of its pods is Terminating in AFTER, and may yet get stuck."
    on_lost_node = after.finding.cause == "node"
    if on_lost_node:
        deleted = deleted.join(after.capture.outages, on="node", how="semi")
    # A later snapshot cannot show the deletion, but it shows that the stuck pod has made way for another.
    is_successor = pl.col("shows_status") & ~pl.col("watched") & (pl.col("created") >= after.finding.start)
    if deleted.height or (after.finding.start and after.pods.filter(is_successor).height):
        return None
    return f"None of its pods was deleted{' on a lost node' if on_lost_node else ''} in AFTER."


def _judged(capture: Capture, leaving: pl.LazyFrame, overdue_s: float) -> pl.LazyFrame:
    of_pod = ("overdue_s", "unready", "was_running")
    of_node = ("node_lost", "node_is_known", "node_is_down", "node_looks_lost")
    pods = leaving.join(deletions(capture).lazy().select("uid", *of_pod, *of_node), on="uid", how="left")
    is_stuck = (overdue_s <= _OVERDUE_S) | (_IS_HERE & _NODE_LOST) | _kill_keeps_failing(capture, overdue_s)
    pods = decide(
        _with_replacements(capture, pods),
        (is_stuck, True),
        (_ONLY_EVENTS, "events do not say whether a deleted pod is still there"),
        (pl.col("watched") & (seconds("gone", "deadline") >= overdue_s), "it went during a gap in the recording"),
        (~_IS_HERE | ~pl.col("deleting"), False),
        (_OVERDUE_S.is_null(), _NO_DEADLINE),
        (_OVERDUE_S > 0, rules.TOO_YOUNG),
        (pl.lit(not clock_is_tight(capture)), _NO_CLOCK),
        (pl.col("node_is_known") | pl.col("is_unbound"), False),
        otherwise="it is within its grace period, and its node's state is not in the data",
    )
    blocks_its_set = _IS_HERE & pl.col("is_wanted_member") & ~pl.col("replaced")
    how_overdue = pl.col("gone_how").fill_null(capture.clock.how)
    return pods.select(
        *(*WORKLOAD, "name", "uid", "node", "holds", "why", "is_young", "shows_status", "source", "line"),
        *("count", "said", "event_reason", "event_source", "event_line"),
        *("overdue_s", "replaced", "finalizers", "is_wanted_member", "node_is_down", "node_looks_lost"),
        noted=~_MAY_BE_HERE & (_NODE_LOST | (_OVERDUE_S >= _NOTICEABLY_LATE_S)).fill_null(False),
        cause=_cause(),
        severity=first_fitting({"error": blocks_its_set}, "warning"),
        blocks_its_set=blocks_its_set,
        is_here=_MAY_BE_HERE,
        start=pl.coalesce("deletion_requested", "first"),
        end="last_seen",
        how=pl.when(deadline_how="observed").then(how_overdue).otherwise(pl.lit("inferred")),
        stuck_pods=is_stuck.fill_null(False).cast(pl.Int64),
        unavailable_s=_unavailable_s(),
        eviction_delay_s=pl.when(_NODE_LOST).then(seconds("deletion_requested", "unready").clip(0)),
        toleration_s=pl.when(_NODE_LOST).then("toleration_s"),
        rank=_IS_HERE * _BEYOND_ANY_DELAY_S + _OVERDUE_S.fill_null(0),
    )


def _kill_keeps_failing(capture: Capture, overdue_s: float) -> pl.Expr:
    """By its FailedKillPod events. The kubelet also kills pods that are not being deleted, and those do not count."""
    may_be_terminating = _MAY_BE_HERE & (pl.col("deleting") | ~pl.col("shows_status"))
    return may_be_terminating & (seconds("last", "first") >= overdue_s) & is_recent(capture, "last", _STILL_TRYING_S)


def _cause() -> pl.Expr:
    # While containers run, the pod would stay even without its finalizers.
    has_stopped = pl.col("finished").is_not_null() | pl.col("is_unbound") | (pl.col("grace_s") == 0)
    # Where the containers and the finalizers are shown, any other cause would be too. That leaves the kubelet.
    shows_the_kubelet = pl.col("shows_containers") & (pl.col("was_running") | pl.col("shows_finalizers"))
    causes = {
        "finalizer": (pl.col("finalizers").list.len() > 0) & has_stopped,
        "node": _NODE_LOST,
        "kubelet": pl.col("count").is_not_null() | shows_the_kubelet,
    }
    return first_fitting(causes, "unknown")


def _unavailable_s() -> pl.Expr:
    """Until its replacement was Ready, or until now. A pod that a scale-down removes is not missed."""
    is_missed = pl.col("replaced").is_not_null() & (pl.col("replaced") | pl.col("is_wanted_member") | _NODE_LOST)
    back = pl.when("replaced").then(pl.coalesce("new_ready", "new_created")).otherwise("last_seen")
    return pl.when(is_missed).then(seconds(back, pl.min_horizontal("unready", "deletion_requested")).clip(0))


def _with_replacements(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """Adds the first pod that was made in each one's place. `replaced` is null for a pod that has no owner."""
    # A StatefulSet's member is replaced only by a pod of the same name, and any other pod by any of its workload.
    is_member = pl.col("workload_kind").eq_missing("StatefulSet")
    slot = pl.col("namespace").fill_null("") + "/" + pl.when(is_member).then("name").otherwise("subject")
    newcomers = capture.lives.lazy().drop_nulls("created").select(slot=slot, new_created="created", new_ready="ready")
    # Times are whole seconds, so a replacement may seem a second early. But no pod is its own replacement.
    earliest = pl.max_horizontal(
        pl.coalesce("deletion_requested", "last_seen") - pl.duration(seconds=1),
        pl.col("created") + pl.duration(milliseconds=1),
    )
    sets = capture.workloads.lazy().filter(kind="StatefulSet").unique(["namespace", "name"], keep="last")
    ordinal = pl.col("name").str.extract(r"-(\d{1,9})$").cast(pl.Int64)
    return (
        pods.with_columns(slot=slot, earliest=earliest)
        .sort("earliest")
        .join_asof(
            newcomers.sort("new_created", maintain_order=True),
            left_on="earliest",
            right_on="new_created",
            by="slot",
            strategy="forward",
            check_sortedness=False,
        )
        .join(sets.select("namespace", "replicas", workload="name"), on=["namespace", "workload"], how="left")
        .with_columns(
            replaced=pl.when(pl.col("owner_name").is_not_null()).then(pl.col("new_created").is_not_null()),
            is_wanted_member=is_member & (ordinal < pl.col("replicas")).fill_null(True),
        )
    )
