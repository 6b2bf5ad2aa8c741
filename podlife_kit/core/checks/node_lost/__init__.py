"""Is a node unreachable or not Ready, and which pods does it still seem to run?"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.node_lost import wording
from podlife_kit.core.frames.pod_events import Events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import clock_is_tight, covers, is_recent
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Check, Figure, Recheck

# Without the node's object, an older NodeNotReady event may have been answered by one that has expired.
_LATELY_S = 3600

_HAD_OUTAGE = pl.col("how").is_not_null()
_SAYS_NOT_READY = pl.col("ready").eq_missing("False")


def rows(capture: Capture, min_s: float = 60) -> pl.LazyFrame:
    """`min_s` is for a node whose kubelet still reports, as a new one does until its network is up."""
    nodes_were_listed = covers(capture, "Node")
    deleted = capture.nodes.filter(change="DELETED")["name"]
    still_exists = pl.col("is_read").is_not_null() | ~nodes_were_listed
    is_lost = _HAD_OUTAGE & pl.col("back").is_null() & still_exists
    is_down = is_lost | _SAYS_NOT_READY
    # A table prints NotReady both for a kubelet that says so and for one that says nothing.
    is_bare_row = pl.col("is_read") & pl.all_horizontal(pl.col("ready_reason", "ready_changed", "tainted").is_null())
    causes = {
        "not-ready": _SAYS_NOT_READY,
        "unknown": is_lost & is_bare_row,
        "unreachable": is_lost,
        "recovered": _HAD_OUTAGE,
    }
    nodes = _nodes(capture).with_columns(
        namespace=pl.lit(None, pl.String),
        subject="Node/" + pl.col("node"),
        cause=first_fitting(causes),
        start=pl.when(_SAYS_NOT_READY).then("ready_changed").otherwise("lost"),
        end=pl.when(is_down).then(capture.clock.now).otherwise("back"),
        pods=pl.when(is_down).then("pods"),
        noted=_HAD_OUTAGE | _SAYS_NOT_READY,
    )
    nodes = decide(
        nodes,
        (pl.col("node").is_in(deleted.implode()) & pl.col("is_read").is_null(), False),
        (_SAYS_NOT_READY & (seconds("end", "start") < min_s) & clock_is_tight(capture), rules.TOO_YOUNG),
        (is_down & (pl.col("is_read") | is_recent(capture, "lost", _LATELY_S)), True),
        (pl.col("ready").is_not_null() | (_HAD_OUTAGE & nodes_were_listed), False),
        (pl.col("is_read"), rules.NOT_SHOWN),
        otherwise="its object was not read",
    )
    running = pl.col("pods").list.len().fill_null(0)
    lost_s = pl.when(pl.col("end") > pl.col("start")).then(seconds("end", "start"))
    return nodes.with_columns(
        lost_s=lost_s,
        is_down=running > 0,
        pods_shown_running=pl.when(pl.lit(not capture.pods.is_empty())).then(running),
        is_tolerated=lost_s < pl.col("toleration_s"),
        is_untainted=pl.col("heartbeat").is_not_null() & pl.col("tainted").is_null() & pl.col("shows_taints"),
    )


def _nodes(capture: Capture) -> pl.LazyFrame:
    """Each node with its latest outage. Where nodes were not listed, those that pods name count too."""
    objects = (
        capture.nodes.lazy()
        .filter(pl.col("change").ne_missing("DELETED"))
        .select(
            *("ready", "ready_reason", "ready_changed", "shows_taints", "source", "line"),
            node="name",
            said="ready_message",
            is_read=True,
        )
    )
    outages = capture.outages.lazy().unique("node", keep="last", maintain_order=True)
    return (
        objects.join(outages, on="node", how="full", coalesce=True, suffix="_of_outage")
        .join(_pods_on_nodes(capture), on="node", how="full", coalesce=True)
        .filter(pl.col("is_read") | _HAD_OUTAGE | (~covers(capture, "Node") & (pl.col("live") > 0)))
        .with_columns(source=pl.coalesce("source", "source_of_outage"))
    )


def _pods_on_nodes(capture: Capture) -> pl.LazyFrame:
    is_running = (pl.col("phase") == "Running") & pl.col("gone").is_null()
    stays = is_running & ~pl.col("deleting")
    belongs_to_node = pl.col("workload_kind").eq_missing("DaemonSet") | (pl.col("role") == "static")
    is_evictable = stays & ~belongs_to_node
    pods = pod_states(capture, "workload_kind", "toleration_s", "shows_tolerations").lazy().drop_nulls("node")
    return pods.group_by("node").agg(
        pods=pl.col("name").filter(is_running),
        live=pl.sum("is_live"),
        terminating=(is_running & pl.col("deleting")).sum(),
        daemons=(stays & belongs_to_node).sum(),
        unevicted=is_evictable.sum(),
        toleration_s=pl.col("toleration_s").filter(is_evictable).min(),
        shows_tolerations=pl.col("shows_tolerations").filter(is_evictable).all(),
    )


def _proof(after: Recheck) -> str | None:
    is_read = after.finding.subject.removeprefix("Node/") in after.capture.nodes["name"]
    return None if is_read else "AFTER does not hold that node's object."


CHECK = Check(
    name="node-lost",
    rows=rows,
    judges="node",
    clear="Every node is Ready.",
    summary=wording.summary,
    passed="{node} was unreachable[ for {lost_s}].",
    explanation=(
        "The node's kubelet stopped reporting. As designed, Kubernetes cannot tell a dead node from a cut "
        "cable, so it evicts the pods after their toleration and then waits for the kubelet to confirm."
    ),
    causes=wording.CAUSES,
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
