"""Each kind that the kit reads, and its columns.

The readers, the live client, the recorder, the documented role, redaction and the saved format all follow from this.
"""

from typing import Literal

from msgspec import Struct

from podlife_kit.core.kube.columns import Table, condition, equals, is_there, is_true, since, value, words

_OBJECT = {
    "uid": value("metadata.uid"),
    "namespace": value("metadata.namespace"),
    "name": value("metadata.name"),
    "created": value("metadata.creationTimestamp"),
    "_written": value("metadata.managedFields[*].time"),
    "_transitions": value("status.conditions[*].lastTransitionTime"),
}
# OLM does not mark a catalog as its pods' controller, so the first owner stands in.
_OWNED = _OBJECT | {
    "owner_kind": words("metadata.ownerReferences[controller=true].kind", "metadata.ownerReferences[].kind"),
    "owner_name": value("metadata.ownerReferences[controller=true].name", "metadata.ownerReferences[].name"),
    "deployment_config": value(
        "metadata.annotations{openshift.io/deployment-config.name}", "metadata.labels{deploymentconfig}"
    ),
}
_UNSCHEDULED, _DISRUPTED = condition("PodScheduled", "False"), condition("DisruptionTarget", "True")
_SCALE_DOWN = ("ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption")
_UNREACHABLE = "key=node.kubernetes.io/unreachable"

PODS = Table(
    "pod_revisions",
    _OWNED
    | {
        "node": value("spec.nodeName"),
        "labels": value("metadata.labels"),
        "generate_name": value("metadata.generateName"),
        "phase": words("status.phase"),
        "reason": words("status.reason"),
        "message": words("status.message"),
        "ready": is_true(f"{condition('Ready')}.status"),
        "ready_changed": value(f"{condition('Ready')}.lastTransitionTime"),
        "ready_reason": words(f"{condition('Ready')}.reason"),
        "ready_message": words(f"{condition('Ready')}.message"),
        "containers_ready": is_true(f"{condition('ContainersReady')}.status"),
        "containers_ready_since": since("ContainersReady"),
        "scheduled": since("PodScheduled"),
        "sandbox_ready": since("PodReadyToStartContainers"),
        "initialized": since("Initialized"),
        "accepted": value("status.startTime"),
        "unscheduled_reason": words(f"{_UNSCHEDULED}.reason"),
        "unscheduled_message": words(f"{_UNSCHEDULED}.message"),
        "_unscheduled": words(f"{_UNSCHEDULED}.status"),
        "scheduling_gates": value("spec.schedulingGates[*].name"),
        "readiness_gates": value("spec.readinessGates[*].conditionType"),
        "claims": value("spec.volumes[*].persistentVolumeClaim.claimName"),
        "node_selector": value("spec.nodeSelector"),
        "priority_class": value("spec.priorityClassName"),
        "qos": words("status.qosClass"),
        "disruption": words(f"{_DISRUPTED}.reason"),
        "disruption_message": words(f"{_DISRUPTED}.message"),
        "disrupted": since("DisruptionTarget"),
        "deadline": value("metadata.deletionTimestamp"),
        "grace_s": value("metadata.deletionGracePeriodSeconds", "spec.terminationGracePeriodSeconds"),
        "_deletion_grace_s": value("metadata.deletionGracePeriodSeconds"),
        "finalizers": words("metadata.finalizers"),
        "restart_policy": words("spec.restartPolicy"),
        "active_deadline_s": value("spec.activeDeadlineSeconds"),
        "toleration_s": value(f"spec.tolerations[{_UNREACHABLE}].tolerationSeconds"),
        "template_hash": value("metadata.labels{pod-template-hash}", "metadata.labels{controller-revision-hash}"),
        "deployer_for": value("metadata.labels{openshift.io/deployer-pod-for.name}"),
        "build": value("metadata.labels{openshift.io/build.name}"),
        "catalog": value(
            "metadata.labels{olm.catalogSource}", "metadata.labels{catalogsource.operators.coreos.com/update}"
        ),
        "static_hash": value("metadata.annotations{kubernetes.io/config.hash}"),
        "printed_status": words(),
    },
)

# Here `spec` and `status` are one container's.
CONTAINERS = Table(
    "container_revisions",
    {
        "container": value(),
        "role": words(),
        "state": words(),
        "own_restart_policy": words("spec.restartPolicy"),
        "has_restart_rules": is_there("spec.restartPolicyRules[].action"),
        "image": value("spec.image", "status.image"),
        "reason": words("status.state.waiting.reason", "status.state.terminated.reason"),
        # A terminated container's message may be private, so it is no column. It is among a Capture's `quotes`.
        "message": words("status.state.waiting.message"),
        "ready": value("status.ready"),
        "restarts": value("status.restartCount"),
        "started": value("status.state.running.startedAt", "status.state.terminated.startedAt"),
        "finished": value("status.state.terminated.finishedAt"),
        "exit_code": value("status.state.terminated.exitCode"),
        "last_reason": words("status.lastState.terminated.reason"),
        "last_exit_code": value("status.lastState.terminated.exitCode"),
        "last_started": value("status.lastState.terminated.startedAt"),
        "last_finished": value("status.lastState.terminated.finishedAt"),
        "has_started": value("status.started"),
        "has_pre_stop": is_there("spec.lifecycle.preStop"),
        "readiness_delay_s": value("spec.readinessProbe.initialDelaySeconds"),
        "readiness_period_s": value("spec.readinessProbe.periodSeconds"),
        "cpu_request": words("spec.resources.requests.cpu"),
        "memory_request": words("spec.resources.requests.memory"),
        "cpu_limit": words("spec.resources.limits.cpu"),
        "memory_limit": words("spec.resources.limits.memory"),
        "ports": value("spec.ports"),
    },
)

# One vocabulary for core/v1 and events.k8s.io.
EVENTS = Table(
    "event_revisions",
    {
        "uid": value("metadata.uid"),
        "event_name": value("metadata.name"),
        "namespace": value("involvedObject.namespace", "regarding.namespace", "metadata.namespace"),
        "kind": words("involvedObject.kind", "regarding.kind"),
        "name": value("involvedObject.name", "regarding.name"),
        "object_uid": value("involvedObject.uid", "regarding.uid"),
        "_field": value("involvedObject.fieldPath", "regarding.fieldPath"),
        "type": words("type"),
        "reason": words("reason"),
        "message": words("message", "note"),
        "count": value("series.count", "count", "deprecatedCount"),
        "first": value("firstTimestamp", "deprecatedFirstTimestamp", "eventTime"),
        "last": value("series.lastObservedTime", "lastTimestamp", "deprecatedLastTimestamp"),
        "_created": value("metadata.creationTimestamp"),
        "actor": value("source.component", "deprecatedSource.component", "reportingComponent", "reportingController"),
        "host": value("source.host", "deprecatedSource.host"),
    },
)

NODES = Table(
    "node_revisions",
    {name: column for name, column in _OBJECT.items() if name != "namespace"}
    | {
        "ready": words(f"{condition('Ready')}.status"),
        "ready_reason": words(f"{condition('Ready')}.reason"),
        "ready_message": words(f"{condition('Ready')}.message"),
        "ready_changed": value(f"{condition('Ready')}.lastTransitionTime"),
        "heartbeat": value(f"{condition('Ready')}.lastHeartbeatTime"),
        # Of a taint's two effects, only NoExecute carries its time in most versions.
        "tainted": value(f"spec.taints[{_UNREACHABLE},effect=NoExecute].timeAdded"),
        "pressure": words(),
        "cordoned": value("spec.unschedulable"),
        "cordoned_since": value(
            "spec.taints[key=node.kubernetes.io/unschedulable].timeAdded", "metadata.deletionTimestamp"
        ),
        "leaving": is_there("metadata.deletionTimestamp", *(f"spec.taints[key={key}]" for key in _SCALE_DOWN)),
        "control_plane": is_there(
            "metadata.labels{node-role.kubernetes.io/control-plane}", "metadata.labels{node-role.kubernetes.io/master}"
        ),
        "kubelet_version": words("status.nodeInfo.kubeletVersion"),
        "cpu_allocatable": words("status.allocatable.cpu"),
        "memory_allocatable": words("status.allocatable.memory"),
        "_conditions": words("status.conditions"),
        "_taints": words("spec.taints"),
        "taints": words(),
    },
    named_by=("name",),
    managed=("spec.unschedulable", "spec.taints"),
)


def _rolling(field: str) -> list[str]:
    places = ("strategy.rollingUpdate", "strategy.rollingParams", "updateStrategy.rollingUpdate")
    return [f"spec.{place}.{field}" for place in places]


_CHANGE_CAUSE = words("metadata.annotations{kubernetes.io/change-cause}")
_REFUSED, _FAILED = condition("ReplicaFailure", "True"), condition("Failed", "True")

WORKLOADS = Table(
    "workload_revisions",
    {"kind": words("kind")}
    | _OWNED
    | {
        "replicas": value("spec.replicas", "status.desiredNumberScheduled", "spec.parallelism"),
        "current": value("status.replicas", "status.currentNumberScheduled", "status.active"),
        "ready": value("status.readyReplicas", "status.numberReady"),
        "unavailable_since": since("Available", "False"),
        "completions": value("spec.completions"),
        "succeeded": value("status.succeeded"),
        "suspended": value("spec.suspend"),
        "min_ready_s": value("spec.minReadySeconds"),
        "strategy": words("spec.strategy.type", "spec.updateStrategy.type"),
        "max_unavailable": words(*_rolling("maxUnavailable")),
        "max_surge": words(*_rolling("maxSurge")),
        "poll_interval": words("spec.updateStrategy.registryPoll.interval"),
        "phase": words("status.phase", *(f"{condition(outcome, 'True')}.type" for outcome in ("Complete", "Failed"))),
        "reason": words("status.reason", f"{_REFUSED}.reason"),
        "message": words("status.message", f"{_REFUSED}.message"),
        "failing_since": since("ReplicaFailure"),
        "selector": value("spec.podlifeSelector"),
        "pod_labels": value("spec.podlifePod.metadata.labels"),
        "pod_ports": value("spec.podlifePod.spec.containers[*].ports"),
        "_generation": value("metadata.generation"),
        "_observed_generation": value("status.observedGeneration"),
        "updated": value("status.updatedReplicas", "status.updatedNumberScheduled"),
        "current_revision": value("status.currentRevision"),
        "update_revision": value("status.updateRevision"),
        "paused": value("spec.paused"),
        "partition": value("spec.updateStrategy.rollingUpdate.partition"),
        "progress": words(f"{condition('Progressing')}.reason"),
        "progress_changed": value(f"{condition('Progressing')}.lastTransitionTime"),
        "failed": value("status.failed"),
        "failure": words(f"{_FAILED}.reason", f"{condition('FailureTarget', 'True')}.reason"),
        "ended": value(f"{_FAILED}.lastTransitionTime", f"{condition('Complete', 'True')}.lastTransitionTime"),
        "last_success": value("status.lastSuccessfulTime"),
        "change_cause": _CHANGE_CAUSE,
    },
    named_by=("kind", "namespace", "name"),
    managed=("spec.replicas", "spec.template"),
)

CONTROLLER_REVISIONS = Table("controller_revisions", _OWNED | {"change_cause": _CHANGE_CAUSE})

AUTOSCALERS = Table(
    "autoscaler_revisions",
    _OBJECT
    | {
        "owner_kind": _OWNED["owner_kind"],
        "target_kind": words("spec.scaleTargetRef.kind"),
        "target_name": value("spec.scaleTargetRef.name"),
        "min_replicas": value("spec.minReplicas"),
        "max_replicas": value("spec.maxReplicas"),
    },
)

# ConfigMaps and Secrets: when they were written and by whom, and nothing of what they hold.
CONFIGS = Table(
    "config_revisions", {"kind": words("kind")} | _OBJECT, named_by=("kind", "namespace", "name"), managed=("data",)
)

QUOTAS = Table(
    "quota_revisions",
    {"kind": words("kind")}
    | _OBJECT
    | {
        "resource": words(),
        "scopes": words("spec.scopes", "spec.scopeSelector.matchExpressions[*].scopeName"),
        "priority_classes": value("spec.scopeSelector.matchExpressions[scopeName=PriorityClass,operator=In].values"),
    },
)

BUDGETS = Table(
    "budget_revisions",
    _OBJECT
    | {
        "selector": value("spec.podlifeSelector"),
        "unhealthy_policy": words("spec.unhealthyPodEvictionPolicy"),
        "allowed": value("status.disruptionsAllowed"),
        "healthy": value("status.currentHealthy"),
        "needed": value("status.desiredHealthy"),
        "expected": value("status.expectedPods"),
        "exhausted": since("DisruptionAllowed", "False"),
    },
)

CLAIMS = Table(
    "claim_revisions", _OBJECT | {"phase": words("status.phase"), "storage_class": value("spec.storageClassName")}
)

SERVICES = Table(
    "service_revisions",
    _OWNED
    | {
        "type": words("spec.type"),
        "selector": value("spec.podlifeSelector"),
        "ports": value("spec.ports"),
        "headless": equals("spec.clusterIP", "None"),
        "external_name": value("spec.externalName"),
        "publishes_unready": value("spec.publishNotReadyAddresses"),
    },
    managed=("spec.selector", "spec.ports"),
)


class Kind(Struct, frozen=True):
    name: str
    api_version: str
    table: Table
    short: str | None = None  # as kubectl abbreviates it
    namespaced: bool = True
    only_explains: bool = False  # it tells what changed. No verdict rests on it, and pasted text is not read for it.
    requested: Literal["whole", "metadata", "never"] = "whole"  # from a live cluster

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def plural(self) -> str:
        return f"{self.name.lower()}s"

    @property
    def is_built_in(self) -> bool:
        return "." not in self.group

    def has_version(self, api_version: str | None) -> bool:
        """Other projects reuse these names, such as Longhorn's Node. Some kinds have had other groups of their own."""
        return (api_version or "").rpartition("/")[0] in (self.group, "", "extensions", "events.k8s.io")


KINDS = {
    kind.name: kind
    for kind in (
        Kind("Pod", "v1", PODS, "po"),
        Kind("Event", "v1", EVENTS, "ev"),
        Kind("Node", "v1", NODES, "no", namespaced=False),
        Kind("ResourceQuota", "v1", QUOTAS, "quota"),
        Kind("PersistentVolumeClaim", "v1", CLAIMS, "pvc"),
        Kind("Service", "v1", SERVICES, "svc"),
        Kind("PodDisruptionBudget", "policy/v1", BUDGETS, "pdb"),
        Kind("ReplicationController", "v1", WORKLOADS, "rc"),
        Kind("Deployment", "apps/v1", WORKLOADS, "deploy"),
        Kind("ReplicaSet", "apps/v1", WORKLOADS, "rs"),
        Kind("StatefulSet", "apps/v1", WORKLOADS, "sts"),
        Kind("DaemonSet", "apps/v1", WORKLOADS, "ds"),
        Kind("Job", "batch/v1", WORKLOADS),
        Kind("CronJob", "batch/v1", WORKLOADS, "cj"),
        Kind("Build", "build.openshift.io/v1", WORKLOADS),
        Kind("DeploymentConfig", "apps.openshift.io/v1", WORKLOADS, "dc"),
        Kind("ClusterResourceQuota", "quota.openshift.io/v1", QUOTAS, "clusterquota", namespaced=False),
        Kind("CatalogSource", "operators.coreos.com/v1alpha1", WORKLOADS, "catsrc"),
        Kind("ControllerRevision", "apps/v1", CONTROLLER_REVISIONS, only_explains=True),
        Kind("HorizontalPodAutoscaler", "autoscaling/v1", AUTOSCALERS, "hpa", only_explains=True),
        Kind("ConfigMap", "v1", CONFIGS, "cm", only_explains=True, requested="metadata"),
        Kind("Secret", "v1", CONFIGS, only_explains=True, requested="never"),
    )
}
JUDGED_KINDS = {name: kind for name, kind in KINDS.items() if not kind.only_explains}
WORKLOAD_KINDS = tuple(name for name, kind in KINDS.items() if kind.table is WORKLOADS)
# These keep a number of pods running, whatever helpers they also start.
KEEPS_PODS = ("Deployment", "DeploymentConfig", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController")
TABLES = {table.name: table for table in (*(kind.table for kind in KINDS.values()), CONTAINERS)}
