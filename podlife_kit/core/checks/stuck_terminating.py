"""Is a pod stuck Terminating, and is anything waiting for it?"""

import polars as pl

from podlife_kit.core.capture import shown
from podlife_kit.core.capture.expressions import WORKLOAD, Row, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure, Recheck

FAILED_KILLS = Events(["FailedKillPod"])
_NOTICEABLY_LATE_S, _STILL_TRYING_S = 10, 900
_IS_HERE = pl.col("gone").is_null()
_OF_PODS = (
    "seen_as",
    "workload_kind",
    "workload",
    "owner_name",
    "revision",
    "ready",
    "deletion_requested",
    "deadline",
    "deadline_how",
    "finished",
    "gone_how",
    "last_seen",
    "watched",
    "ready_changed",
    "ready_reason",
    "containers_ready",
    "shows_containers",
    "shows_deletion",
    "finalizers",
    "within_grace",
    "grace_s",
    "toleration_s",
)


def rows(capture: Capture, overdue_s: float = 60) -> pl.LazyFrame:
    pods = pod_states(capture, *_OF_PODS).lazy()
    failing = with_events(pods, capture, FAILED_KILLS).filter(pl.col("deleting") | pl.col("count").is_not_null())
    staying = pods.join(failing, on="uid", how="anti").filter(pl.col("shows_status") | _IS_HERE)
    staying = decide(
        staying,
        (pl.col("shows_deletion") & pl.col("shows_status"), False),
        otherwise="the data does not show whether it is being deleted",
    ).select(*WORKLOAD, "name", "uid", "node", "holds", "why")
    deleted = collected(failing)
    return pl.concat([_judged(capture, deleted, overdue_s), staying], how="diagonal") if deleted.height else staying


@once_per_capture
def terminating(capture: Capture) -> pl.DataFrame:
    """Lives that were seen being deleted, with how overdue each was and whether its node was lost."""
    revisions = capture.pod_revisions.lazy().filter("deleting")
    # The node controller makes a pod unready while its containers still claim to be ready. So does a readiness gate.
    marked_unready = (
        ~pl.col("ready") & pl.col("containers_ready") & pl.col("ready_reason").ne_missing("ReadinessGatesNotReady")
    )
    running = (
        capture.tables["container_revisions"].lazy().filter(state="running").select("revision", runs=True).unique()
    )
    facts = (
        revisions.join(running, on="revision", how="left", maintain_order="left")
        .group_by("uid")
        .agg(
            pl.col("finalizers", "toleration_s", "within_grace", "runs").last(),
            unready=pl.col("ready_changed").filter(~pl.col("ready")).min(),
            looks_lost=(marked_unready & (pl.col("ready_changed") < pl.col("deletion_requested"))).any(),
        )
    )
    pods = capture.lives.lazy().filter("deleting").join(facts, on="uid")
    # For a pod that is gone, an outage counts if it overlapped the deletion; for one still there, if it lasts.
    waited_until = pl.when(_IS_HERE).then("last_seen").otherwise("deletion_requested")
    covers = (pl.col("lost") <= pl.col("last_seen")).fill_null(True) & (pl.col("back") > waited_until).fill_null(True)
    outages = capture.outages.lazy().select("node", "heartbeat", "lost", "back")
    during = pods.join(outages, on="node").filter(covers).sort("lost").unique("uid", keep="last")
    node_is_known = pl.col("node").is_in(capture.nodes["name"].implode()).fill_null(False)
    return collected(
        pods.join(during.select("uid", "heartbeat", "lost", on_lost=True), on="uid", how="left").with_columns(
            overdue_s=pl.coalesce(seconds("last_seen", "deadline").clip(0).round(1), pl.when("within_grace").then(0.0)),
            node_is_known=node_is_known,
            node_lost=pl.col("on_lost").fill_null(False) | (pl.col("looks_lost") & ~node_is_known),
        )
    )


def _judged(capture: Capture, deleted: pl.DataFrame, overdue_s: float) -> pl.LazyFrame:
    facts = (
        terminating(capture)
        .lazy()
        .select("uid", "overdue_s", "node_lost", "node_is_known", "on_lost", "unready", "runs")
    )
    pods = _with_replacements(capture, deleted.lazy().join(facts, on="uid", how="left"))
    node_lost, overdue = pl.col("node_lost").fill_null(False), pl.col("overdue_s")
    # Events alone take a Killing for the end, so they must be asked whether the kill went on failing.
    may_be_here = _IS_HERE | (~pl.col("shows_status") & ~pl.col("pods_listed"))
    kill_fails = may_be_here & (seconds("last", "first") >= overdue_s) & is_recent(capture, "last", _STILL_TRYING_S)
    kill_fails &= pl.col("deleting") | ~pl.col("shows_status")
    is_stuck = (overdue >= overdue_s) | (_IS_HERE & node_lost) | kill_fails
    has_stopped = pl.col("finished").is_not_null() | pl.col("is_unbound") | (pl.col("grace_s") == 0)
    has_finalizers = pl.col("finalizers").list.len() > 0
    causes = {
        "finalizer": has_finalizers & has_stopped,
        "node": node_lost,
        "kubelet": pl.col("count").is_not_null()
        | (pl.col("shows_containers") & (pl.col("runs") | shown.LIFE_IS_WHOLE)),
    }
    pods = decide(
        pods,
        (is_stuck, True),
        (~pl.col("shows_status") & ~pl.col("pods_listed"), "events do not say whether a deleted pod is still there"),
        (pl.col("watched") & (seconds("gone", "deadline") >= overdue_s), "it went during a gap in the recording"),
        (~_IS_HERE | ~pl.col("deleting"), False),
        (overdue.is_null(), "it is Terminating with no deadline given, and AGE is not time spent Terminating"),
        (overdue > 0, rules.TOO_YOUNG),
        (
            pl.lit(not clock_is_tight(capture)),
            "it is Terminating, and the time of capture is not known. Give it as `now`",
        ),
        (pl.col("node_is_known") | pl.col("is_unbound"), False),
        otherwise="it is within its grace period, and its node's state is not in the data",
    )
    blocks = _IS_HERE & pl.col("blocks_member") & ~pl.col("replaced")
    back = pl.when("replaced").then(pl.coalesce("new_ready", "new_created")).otherwise("last_seen")
    is_missed = pl.col("replaced").is_not_null() & (pl.col("replaced") | pl.col("blocks_member") | node_lost)
    return pods.with_columns(
        noted=~may_be_here & (node_lost | (overdue >= _NOTICEABLY_LATE_S)).fill_null(False),
        cause=first_fitting(causes, "unknown"),
        severity=pl.when(blocks).then(pl.lit("error")).otherwise(pl.lit("warning")),
        blocks=blocks,
        looks_lost=node_lost & pl.col("on_lost").is_null(),
        is_here=may_be_here,
        start=pl.coalesce("deletion_requested", "first"),
        end="last_seen",
        how=pl.when(pl.col("deadline_how") == "observed")
        .then(pl.col("gone_how").fill_null(capture.clock.how))
        .otherwise(pl.lit("inferred")),
        stuck_pods=is_stuck.fill_null(False).cast(pl.Int64),
        unavailable_s=pl.when(is_missed).then(
            seconds(back, pl.min_horizontal("unready", "deletion_requested")).clip(0)
        ),
        eviction_delay_s=pl.when(node_lost).then(seconds("deletion_requested", "unready").clip(0)),
        toleration_s=pl.when(node_lost).then("toleration_s"),
        rank=_IS_HERE * 1e9 + overdue.fill_null(0),
    ).filter(pl.col("shows_status") | may_be_here)


def _with_replacements(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    # A StatefulSet's member is replaced only by a pod of the same name.
    is_member = pl.col("workload_kind").eq_missing("StatefulSet")
    slot = pl.col("namespace").fill_null("") + "/" + pl.when(is_member).then("name").otherwise("subject")
    newcomers = capture.lives.lazy().drop_nulls("created").select(slot=slot, new_created="created", new_ready="ready")
    wanted = capture.workloads.lazy().filter(kind="StatefulSet").unique(["namespace", "name"], keep="last")
    since = pl.coalesce("deletion_requested", "last_seen") - pl.duration(seconds=1)
    ordinal = pl.col("name").str.extract(r"-(\d{1,9})$").cast(pl.Int64)
    return (
        pods.with_columns(slot=slot, since=pl.max_horizontal(since, pl.col("created") + pl.duration(milliseconds=1)))
        .sort("since")
        .join_asof(
            newcomers.sort("new_created"),
            left_on="since",
            right_on="new_created",
            by="slot",
            strategy="forward",
            check_sortedness=False,
        )
        .join(wanted.select("namespace", "replicas", workload="name"), on=["namespace", "workload"], how="left")
        .with_columns(
            replaced=pl.when(pl.col("owner_name").is_not_null()).then(pl.col("new_created").is_not_null()),
            blocks_member=is_member & (ordinal < pl.col("replicas")).fill_null(True),
        )
    )


def _summary(row: Row) -> str:
    if row["is_here"]:
        text = "{name} is Terminating[ {overdue_s} past its deadline]{means}."
    else:
        text = "{name} was gone " + ("{overdue_s} past" if row["overdue_s"] else "by") + " its deadline{means}."
    if row["blocks"]:
        text += " Its StatefulSet cannot replace it[: the member has been down for {unavailable_s}]."
    return text + "[{replaced} It has been replaced.][ So it is with {others:other pod}.]"


def _proof(later: Recheck) -> str | None:
    deleted = later.pods.filter("deleting")
    if deleted.filter(_IS_HERE).height:
        return "One of its pods is Terminating in AFTER, and may yet get stuck."
    on_lost_node = later.finding.cause == "node"
    deleted = deleted.join(later.capture.outages, on="node", how="semi") if on_lost_node else deleted
    # A later snapshot cannot show the deletion, but it shows that the stuck pod has made way for another.
    is_successor = pl.col("shows_status") & ~pl.col("watched") & (pl.col("created") >= later.finding.start)
    if deleted.height or (later.finding.start and later.pods.filter(is_successor).height):
        return None
    return f"None of its pods was deleted{' on a lost node' if on_lost_node else ''} in AFTER."


_TAINT = "kubectl taint node {node} node.kubernetes.io/out-of-service=nodeshutdown:NoExecute"
_FORCE = "A forced delete hides the pod, and may leave it running."

CHECK = Check(
    name="stuck-terminating",
    rows=rows,
    clear="No pod is Terminating past its deadline.",
    summary=_summary,
    causes=[
        Cause(
            "node",
            ", on node {node}[{on_lost}, which is down][{looks_lost}, which looks lost]",
            [
                f"[{{is_here}}Bring the node back, or make sure that it is powered off and run `{_TAINT}` (Kubernetes "
                "1.28 or later). Risk: it removes every pod of that node, and if the node is still running, two pods "
                "may write to one volume.]",
                f"[{{is_here}}Take the taint off again before the node returns: `{_TAINT}-`.]",
                "[{is_here}On older versions, once the node is off: "
                "`{kubectl} delete pod {name} --force --grace-period=0`. Risk: as above.]",
            ],
            explanation="As designed: only the kubelet can confirm that a pod has stopped, and this one does not "
            "answer."
            "[{blocks_member} A StatefulSet never runs two pods of one name, so its member stays down until someone "
            "vouches for the node.]",
        ),
        Cause(
            "finalizer",
            ", held by the finalizer {finalizers}",
            [
                "Repair the controller that owns the finalizer.",
                "[{is_here}If that controller is gone for good: "
                """`{kubectl} patch pod {name} --type merge -p '{"metadata":{"finalizers":null}}'`. """
                "Risk: this removes all its finalizers, and their clean-up never happens.]",
            ],
            explanation="As designed: the object stays until each finalizer is removed, and its controller has not "
            "done so.",
        ),
        Cause(
            "kubelet",
            ", waiting for the kubelet[ on {node}][, which failed to kill it {count:times}: {said}]",
            [f"Read the logs of the kubelet and the container runtime on that node. {_FORCE}"],
            explanation="The kubelet should have killed the containers at the deadline. A hung volume unmount, network "
            "teardown or container runtime is the usual fault.[ Removing the finalizer {finalizers} would not end it.]",
        ),
        Cause(
            "unknown",
            remedies=[f"Look for finalizers and running containers: `{{kubectl}} get pod {{name}} -o yaml`. {_FORCE}"],
            explanation="A pod should be gone at its deadline. The data does not show what holds this one.",
        ),
    ],
    figures={
        "overdue_s": Figure("max", harm=True),
        "unavailable_s": Figure("max"),
        "replaced": Figure("min"),
        "stuck_pods": Figure("sum", harm=True),
        **dict.fromkeys(("eviction_delay_s", "toleration_s"), Figure()),
    },
    needs=["Pod"],
    collect="{kubectl} get pod {name} -o yaml; kubectl get nodes; date -u",
    claims=[FAILED_KILLS],
    cites="metadata.deletionTimestamp",
    caused_by=[CausedBy("node-lost", ["node", "kubelet", "unknown"])],
    proof=_proof,
    notebook="stuck-terminating",
    alert=Alert(
        "time() - max by ($pod) (kube_pod_deletion_timestamp) >= $overdue_s",
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} is Terminating past its deadline.",
    ),
)
