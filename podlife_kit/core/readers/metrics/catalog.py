"""The metrics that the kit reads, and the labels that it keeps of each. Nothing else is asked for or kept."""

from typing import NamedTuple

PHASE, DELETION = "kube_pod_status_phase", "kube_pod_deletion_timestamp"
POD_INFO, NODE_INFO = "kube_pod_info", "kube_node_info"


class Metric(NamedTuple):
    by: tuple[str, ...] = ()  # the labels that tell an object's series apart
    says: tuple[str, ...] = ()  # labels that stand for the value, and hold while it is not 0
    only: tuple[tuple[str, str], ...] = ()  # the other series are of no use
    kind: str = ""

    @property
    def name_label(self) -> str:
        return "job_name" if self.kind == "Job" else self.kind.lower()


def _numbers(*names: str, by: tuple[str, ...] = ()) -> dict[str, Metric]:
    return dict.fromkeys(names, Metric(by))


_CONTAINER = ("container",)
_OWNER = {"owner": Metric(("owner_kind", "owner_name", "owner_is_controller"))}
_IS_TRUE = Metric(only=(("condition", "true"),))
_CONDITIONS = {"status_condition": Metric(("condition",), ("status", "reason"))}
_REPLICAS = _numbers("created", "spec_replicas", "status_replicas")
_OF_CONTAINERS = {
    "info": Metric(_CONTAINER, ("image_spec", "image", "restart_policy")),
    "resource_limits": Metric(_CONTAINER, only=(("resource", "memory"),)),
    **_numbers("status_ready", "status_restarts_total", "status_waiting", "status_running", by=_CONTAINER),
    **{f"status_{state}_reason": Metric(_CONTAINER, ("reason",)) for state in ("waiting", "terminated")},
    "status_last_terminated_reason": Metric(_CONTAINER, ("reason",)),
}
_BY_KIND = {
    "Pod": {
        "status_phase": Metric(says=("phase",)),
        "status_reason": Metric(("reason",), ("reason",)),
        "status_ready": _IS_TRUE,
        "info": Metric(says=("node", "created_by_kind", "created_by_name")),
        "restart_policy": Metric(says=("type",)),
        "tolerations": Metric(says=("toleration_seconds", "key"), only=(("key", "node.kubernetes.io/unreachable"),)),
        **_OWNER,
        **_numbers("created", "start_time", "completion_time", "deletion_timestamp", "status_unschedulable"),
        **_numbers(*(f"status_{step}_time" for step in ("scheduled", "initialized", "container_ready", "ready"))),
        **{f"{role}_{name}": one for role in ("container", "init_container") for name, one in _OF_CONTAINERS.items()},
        **_numbers("container_state_started", by=_CONTAINER),
        **_numbers(*(f"container_status_last_terminated_{what}" for what in ("exitcode", "timestamp")), by=_CONTAINER),
    },
    "Node": {
        "info": Metric(says=("kubelet_version",)),
        "spec_taint": Metric(("key", "effect")),
        **_CONDITIONS,
        **_numbers("created", "spec_unschedulable"),
    },
    "Deployment": _REPLICAS
    | _CONDITIONS
    | _numbers("spec_paused", "status_replicas_ready", "status_replicas_updated")
    | _numbers(*(f"spec_strategy_rollingupdate_max_{x}" for x in ("surge", "unavailable"))),
    "ReplicaSet": _OWNER,
    "StatefulSet": _numbers(
        "created", "replicas", "status_replicas", "status_replicas_ready", "status_replicas_updated"
    )
    | {f"status_{which}_revision": Metric(says=("revision",)) for which in ("current", "update")},
    "DaemonSet": _numbers("created", "status_number_ready")
    | _numbers(*(f"status_{which}_number_scheduled" for which in ("desired", "current", "updated"))),
    "Job": _OWNER
    | {"complete": _IS_TRUE, "failed": _IS_TRUE, "status_failed": Metric(("reason",))}
    | _numbers("created", "spec_completions", "spec_parallelism", "status_active", "status_succeeded")
    | _numbers("status_start_time", "status_completion_time"),
    "CronJob": _numbers("created", "spec_suspend", "status_last_successful_time"),
    "PodDisruptionBudget": _numbers("status_pod_disruptions_allowed", "status_expected_pods")
    | _numbers("status_current_healthy", "status_desired_healthy"),
}
METRICS = {
    f"kube_{kind.lower()}_{name}": metric._replace(kind=kind)
    for kind, metrics in _BY_KIND.items()
    for name, metric in metrics.items()
}
_READ_LABELS = {
    label for metric in METRICS.values() for label in (metric.name_label, *metric.by, *metric.says, *dict(metric.only))
}
_UNREAD_LABELS = {
    *("host_ip", "pod_ip", "host_network", "priority_class", "image_id", "container_id", "unit", "operator", "value"),
    *("kernel_version", "os_image", "container_runtime_version", "kubeproxy_version", "provider_id", "pod_cidr"),
    *("system_uuid", "internal_ip"),
}
# What kube-state-metrics itself puts on these metrics. Any other label was added by whoever scraped or stored them.
OWN_LABELS = frozenset(
    prefix + label
    for label in ("__name__", "namespace", "uid", *_READ_LABELS, *_UNREAD_LABELS)
    for prefix in ("", "exported_")
)
# Where one of these was dropped, a null in its column would pass for "no".
FILLS = {
    "kube_node_spec_unschedulable": "node_revisions.cordoned",
    "kube_job_status_failed": "workload_revisions.phase",
    "kube_poddisruptionbudget_status_pod_disruptions_allowed": "budget_revisions.allowed",
}
