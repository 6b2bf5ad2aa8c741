"""An emulated kube-state-metrics: what it would have said of a watched cluster, every 15 s."""

from collections import defaultdict
from datetime import UTC, datetime

import polars as pl

from tests.helpers.metrics.series import STEP_S

_TIMES = {
    "created": "created",
    "start_time": "accepted",
    "deletion_timestamp": "deadline",
    "status_scheduled_time": "scheduled",
    "status_container_ready_time": "containers_ready_since",
}


def scraped(capture):
    """As the result of a query."""
    containers = capture.container_revisions.rows_by_key("revision", named=True)
    start, end = (int(time.timestamp()) for time in (capture.history_start, capture.clock.now))
    series = defaultdict(list)
    for second in range(start, end, STEP_S):

        def present(table, now=datetime.fromtimestamp(second, UTC)):  # noqa: B008
            latest = capture.tables[table].filter(pl.col("at") <= now).unique("uid", keep="last")
            return latest.filter(pl.col("change").ne_missing("DELETED")).to_dicts()

        objects = [("node", row, _node(row)) for row in present("node_revisions")]
        objects += [("pod", row, _pod(row, containers.get(row["revision"], []))) for row in present("pod_revisions")]
        objects += [(row["kind"].lower(), row, _workload(row)) for row in present("workload_revisions")]
        for kind, row, samples in objects:
            own = {"job_name" if kind == "job" else kind: row["name"], "namespace": row.get("namespace")}
            own |= {"uid": row["uid"] if kind == "pod" else None, "job": "kube-state-metrics"}
            for name, value, labels in samples:
                if value is not None:
                    key = tuple((k, v) for k, v in ({"__name__": f"kube_{kind}_{name}"} | own | labels).items() if v)
                    series[key].append([second, str(value.timestamp() if isinstance(value, datetime) else int(value))])
    return [{"metric": dict(labels), "values": values} for labels, values in series.items()]


def _node(row):
    yield "info", 1, {}
    yield "spec_unschedulable", bool(row["cordoned"]), {}
    for status in ("True", "False", "Unknown"):
        yield "status_condition", row["ready"] == status, {"condition": "Ready", "status": status.lower()}


def _pod(row, containers):
    yield "info", 1, {"node": row["node"], "created_by_kind": row["owner_kind"], "created_by_name": row["owner_name"]}
    yield "restart_policy", 1, {"type": row["restart_policy"]}
    yield from ((name, row[column], {}) for name, column in _TIMES.items())
    yield from (("status_phase", row["phase"] == one, {"phase": one}) for one in ("Pending", "Running", "Failed"))
    yield "status_phase", row["phase"] == "Succeeded", {"phase": "Succeeded"}
    yield "status_reason", row["reason"] == "Evicted", {"reason": "Evicted"}
    yield "status_ready", row["ready"], {"condition": "true"}
    yield "status_ready_time", row["ready_changed"] if row["ready"] else None, {}
    yield "status_unschedulable", row["unscheduled_reason"] and 1, {}
    yield (
        "completion_time",
        max(filter(None, (c["finished"] for c in containers if c["role"] == "main")), default=None),
        {},
    )
    for one in (one for one in containers if one["state"]):
        role, name = "container" if one["role"] == "main" else "init_container", {"container": one["container"]}
        yield f"{role}_info", 1, name | {"image": one["image"], "restart_policy": one["role"] == "sidecar" and "Always"}
        yield from ((f"{role}_status_{state}", one["state"] == state, name) for state in ("waiting", "running"))
        yield f"{role}_status_{one['state']}_reason", one["reason"] and 1, name | {"reason": one["reason"]}
        yield f"{role}_status_ready", one["ready"], name
        yield f"{role}_status_restarts_total", one["restarts"], name
        yield f"{role}_status_last_terminated_reason", one["last_reason"] and 1, name | {"reason": one["last_reason"]}
        if role == "container":
            yield "container_state_started", one["started"], name
            yield "container_status_last_terminated_exitcode", one["last_exit_code"], name


def _workload(row):
    yield "owner", 1, {"owner_kind": row["owner_kind"], "owner_name": row["owner_name"]}
    if row["kind"] == "Job":
        yield "failed", 1 if row["phase"] == "Failed" else None, {"condition": "true"}
        yield "complete", 1 if row["phase"] == "Complete" else None, {"condition": "true"}
        yield "status_failed", bool(row["failure"]), {"reason": row["failure"]}
        return
    yield "replicas" if row["kind"] == "StatefulSet" else "spec_replicas", row["replicas"], {}
    for name, column in {"": "current", "_ready": "ready", "_updated": "updated"}.items():
        yield f"status_replicas{name}", row[column] or 0, {}
    for name in ("current_revision", "update_revision"):
        yield f"status_{name}", row[name] and 1, {"revision": row[name]}
    is_late, is_refused = row["progress"] == "ProgressDeadlineExceeded", row["reason"] == "FailedCreate"
    yield "status_condition", is_late, {"condition": "Progressing", "status": "false"}
    yield "status_condition", is_refused or None, {"condition": "ReplicaFailure", "status": "true"}
