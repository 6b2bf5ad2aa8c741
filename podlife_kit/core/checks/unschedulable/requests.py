"""What a pod asks for of the resource that nodes lack, held against the most that any node could ever give it."""

from collections import defaultdict
from collections.abc import Iterable

import polars as pl

from podlife_kit.common.units import parse_quantity, quantity
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import container_states, pod_states

_UNITS = {"cpu": "CPU", "memory": "of memory"}
_COLUMNS = pl.Schema(
    dict.fromkeys(("uid", "asks", "largest"), pl.String())
    | dict.fromkeys(("is_too_large", "counts_daemons"), pl.Boolean())
)


def requests_of(pods: pl.DataFrame, capture: Capture) -> pl.LazyFrame:
    """Takes pods with what the scheduler `said`, and how many `nodes` it counted."""
    rows: list[Row] = []
    for resource in _UNITS:
        short = pods.filter("is_unbound", pl.col("said").str.contains(f"Insufficient {resource}"))
        if short.height:
            rows += _compared(resource, short, capture)
    return pl.LazyFrame(rows, _COLUMNS).sort("is_too_large", maintain_order=True).unique("uid", keep="last")


def _compared(resource: str, pods: pl.DataFrame, capture: Capture) -> Iterable[Row]:
    sizes = _allocatable(resource, capture)
    taken = _taken_for_good(resource, capture)
    whole, room = max(sizes.values(), default=0), max((sizes[node] - taken.get(node, 0) for node in sizes), default=0)
    requests = _requests(resource, pods, capture)
    for uid, subject, nodes in pods["uid", "subject", "nodes"].rows():
        request = requests.get(uid, 0)
        # A DaemonSet's own old pod makes way for its new one.
        counts_daemons = request <= whole and room < whole and not subject.startswith("DaemonSet/")
        largest = max(0, room) if counts_daemons else whole
        knows_every_node = nodes is not None and len(sizes) >= nodes > 0
        yield {
            "uid": uid,
            "asks": f"{quantity(request, resource)} {_UNITS[resource]}" if request else None,
            "largest": quantity(largest, resource),
            "is_too_large": knows_every_node and request > largest,
            "counts_daemons": counts_daemons,
        }


def _allocatable(resource: str, capture: Capture) -> dict[str, float]:
    """By node. A cordoned control plane was never meant for the pod, so it gives nothing."""
    is_closed = pl.col("control_plane") & pl.col("cordoned").fill_null(False)
    nodes = capture.nodes.filter(pl.col("change").ne_missing("DELETED")).drop_nulls(f"{resource}_allocatable")
    stated = nodes.select("name", f"{resource}_allocatable", is_closed).rows()
    return {name: 0 if closed else parse_quantity(amount) or 0 for name, amount, closed in stated}


def _taken_for_good(resource: str, capture: Capture) -> dict[str, float]:
    """By node, what its DaemonSet and static pods ask for. Other pods may leave."""
    stays = pl.col("workload_kind").eq_missing("DaemonSet") | (pl.col("role") == "static")
    pods = pod_states(capture, "workload_kind").filter("is_live", stays).drop_nulls("node")
    requests = _requests(resource, pods, capture)
    taken: defaultdict[str, float] = defaultdict(float)
    for uid, node in pods.select("uid", "node").rows():
        taken[node] += requests.get(uid, 0)
    return taken


def _requests(resource: str, pods: pl.DataFrame, capture: Capture) -> dict[str, float]:
    """By pod. Init containers run one at a time before the others, so the largest counts if it outweighs them."""
    amount = pl.col(f"{resource}_request").map_elements(parse_quantity, pl.Float64)
    containers = container_states(capture).join(pods, on="uid", how="semi").with_columns(amount=amount)
    is_init = pl.col("role") == "init"
    in_turn, together = pl.col("amount").filter(is_init).max(), pl.col("amount").filter(~is_init).sum()
    return dict(containers.group_by("uid").agg(pl.max_horizontal(in_turn, together)).rows())
