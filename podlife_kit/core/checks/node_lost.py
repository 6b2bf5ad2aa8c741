"""Is a node unreachable or not Ready, and which pods does it still seem to run?"""

import polars as pl

from podlife_kit.core.capture import shown
from podlife_kit.core.capture.expressions import Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import clock_is_tight, covers, is_recent
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Cause, Check, Figure, Recheck

_LATELY_S, _USUAL_TOLERATION_S = 3600, 300
_OF_PODS = ("seen_as", "workload_kind", "ready", "ready_changed", "ready_reason", "ready_message", "toleration_s")


def rows(capture: Capture, min_s: float = 60) -> pl.LazyFrame:
    """`min_s` is for a node whose kubelet still reports, as a new one does until its network is up."""
    objects = capture.nodes.lazy().filter(pl.col("change").ne_missing("DELETED"))
    objects = objects.select(
        "ready",
        "ready_reason",
        "ready_changed",
        "source",
        "line",
        node="name",
        said="ready_message",
        is_read=True,
        shows_taints=shown.IS_WHOLE,
    )
    outages = capture.outages.lazy().unique("node", keep="last", maintain_order=True)
    nodes = (
        objects.join(outages, on="node", how="full", coalesce=True, suffix="_of_outage")
        .join(_pods_on_nodes(capture), on="node", how="full", coalesce=True)
        .filter(pl.col("is_read") | pl.col("how").is_not_null() | (~covers(capture, "Node") & (pl.col("live") > 0)))
    )
    had_outage, is_unready = pl.col("how").is_not_null(), pl.col("ready").eq_missing("False")
    is_lost = had_outage & pl.col("back").is_null() & (pl.col("is_read").is_not_null() | ~covers(capture, "Node"))
    # A table prints NotReady both for a kubelet that says so and for one that says nothing.
    is_bare = pl.col("is_read") & pl.all_horizontal(pl.col("ready_reason", "ready_changed", "tainted").is_null())
    causes = {"not-ready": is_unready, "unknown": is_lost & is_bare, "unreachable": is_lost, "recovered": had_outage}
    is_down = is_lost | is_unready
    nodes = nodes.with_columns(
        namespace=pl.lit(None, pl.String),
        subject="Node/" + pl.col("node"),
        cause=first_fitting(causes),
        start=pl.when(is_unready).then("ready_changed").otherwise("lost"),
        end=pl.when(is_down).then(capture.clock.now).otherwise("back"),
        source=pl.coalesce("source", "source_of_outage"),
        pods=pl.when(is_down).then("pods"),
        noted=had_outage | is_unready,
    ).with_columns(lost_s=pl.when(pl.col("end") > pl.col("start")).then(seconds("end", "start")))
    nodes = decide(
        nodes,
        (is_unready & (seconds("end", "start") < min_s) & clock_is_tight(capture), rules.TOO_YOUNG),
        (is_down & (pl.col("is_read") | is_recent(capture, "lost", _LATELY_S)), True),
        (pl.col("ready").is_not_null() | (had_outage & covers(capture, "Node")), False),
        (pl.col("is_read"), rules.NOT_SHOWN),
        otherwise="its object was not read",
    )
    running = pl.col("pods").list.len().fill_null(0)
    return nodes.with_columns(
        is_down=running > 0,
        pods_shown_running=pl.when(pl.lit(not capture.pods.is_empty())).then(running),
        is_waiting=pl.col("lost_s") < pl.col("toleration_s"),
        is_untainted=pl.col("heartbeat").is_not_null() & pl.col("tainted").is_null() & pl.col("shows_taints"),
    )


def _pods_on_nodes(capture: Capture) -> pl.LazyFrame:
    is_running = (pl.col("phase") == "Running") & pl.col("gone").is_null()
    stays = is_running & ~pl.col("deleting")
    is_bound_to_node = pl.col("workload_kind").eq_missing("DaemonSet") | (pl.col("role") == "static")
    return (
        pod_states(capture, *_OF_PODS)
        .lazy()
        .drop_nulls("node")
        .group_by("node")
        .agg(
            shows_tolerations=shown.LIFE_IS_WHOLE.filter(stays & ~is_bound_to_node).all(),
            pods=pl.col("name").filter(is_running),
            live=pl.sum("is_live"),
            terminating=(is_running & pl.col("deleting")).sum(),
            daemons=(stays & is_bound_to_node).sum(),
            unevicted=(stays & ~is_bound_to_node).sum(),
            toleration_s=pl.col("toleration_s").filter(stays & ~is_bound_to_node).min(),
        )
    )


def _summary(row: Row) -> str:
    if row["cause"] == "not-ready":
        return (
            "{node} has been NotReady[ for {lost_s}], though its kubelet still reports.[ {said}.][ It holds "
            "{pods_shown_running:Running pod}.]"
        )
    state = "is NotReady" if row["cause"] == "unknown" else "has been unreachable[ for {lost_s}]"
    pods = " It still lists {pods_shown_running:pod} as Running[ ({terminating} Terminating)]" if row["pods"] else ""
    stale = ": its last report, not a live state." if row["cause"] == "unreachable" else "."
    return f"{{node}} {state}.{pods and pods + stale}{_why_not_evicted(row)}"


def _why_not_evicted(row: Row) -> str:
    daemons = "[ {daemons:DaemonSet or static pod} will never be evicted.]"
    if not row["unevicted"] or row["lost_s"] is None:
        return daemons
    if row["is_waiting"]:
        return " {unevicted:pod} will be evicted when a toleration of {toleration_s} runs out." + daemons
    if row["is_untainted"]:
        return (
            " Nothing is evicted, since the node has no NoExecute taint: the controller holds that back while many "
            "nodes are down." + daemons
        )
    if row["toleration_s"] is None and row["lost_s"] > _USUAL_TOLERATION_S and row["shows_tolerations"]:
        return " {unevicted:pod} stayed, with no time limit on a toleration of this." + daemons
    return daemons


def _proof(later: Recheck) -> str | None:
    is_read = later.finding.subject.removeprefix("Node/") in later.capture.nodes["name"]
    return None if is_read else "AFTER does not hold that node's object."


_LOOK = "`kubectl describe node {node}`"

CHECK = Check(
    name="node-lost",
    rows=rows,
    judges="node",
    clear="Every node is Ready.",
    summary=_summary,
    passed="{node} was unreachable[ for {lost_s}].",
    explanation="The node's kubelet stopped reporting. As designed, Kubernetes cannot tell a dead node from a cut "
    "cable, so it evicts the pods after their toleration and then waits for the kubelet to confirm.",
    causes=[
        Cause("unreachable", remedies=[f"Check the machine, its network and its kubelet, starting from {_LOOK}."]),
        *(
            Cause(
                "not-ready",
                remedies=[remedy],
                said=said,
                explanation="The kubelet is alive, and says that it cannot run pods. As designed, its pods are "
                "evicted once their toleration runs out.",
            )
            for said, remedy in {
                "network plugin|cni|NetworkReady": "Get the network plugin's pod running on that node.",
                "runtime|PLEG": "Read the runtime's log there, and restart it. Risk: containers may restart.",
                "": f"Read the kubelet's reason: {_LOOK}.",
            }.items()
        ),
        Cause(
            "unknown",
            remedies=[f"See which it is: {_LOOK}."],
            explanation="NotReady is printed both for a kubelet that is silent and for one that reports a fault.",
        ),
        Cause("recovered"),
    ],
    figures={"lost_s": Figure(), "pods_shown_running": Figure(harm=True)},
    needs=["Node"],
    claims=[Events(["NodeNotReady"])],
    cites="status.conditions[Ready]",
    proof=_proof,
    alert=Alert(
        'max by (cluster, node) (kube_node_status_condition{condition="Ready", status="true"}) == 0',
        "Node {{ $labels.node }} is not Ready.",
        lasting="min_s",
    ),
)
