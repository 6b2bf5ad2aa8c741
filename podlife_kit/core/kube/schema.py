"""The fields of Kubernetes objects that the kit reads.

This is an allow-list: env values, commands, arguments, Secret data and unlisted annotations are dropped
while decoding, so they cannot reach a Capture, a recording or a report. Only a pod template is decoded whole, and
`pod_templates.py` says what is kept of it. One lenient `Object` covers every kind,
because list items often carry no kind, and kubectl prints a list's kind after its items.
"""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from msgspec import field

from podlife_kit.core.kube.messages import without_arguments

UNDATED_NOW = datetime(1970, 1, 1, tzinfo=UTC)  # stands for the time of capture where only ages are known
UNNAMED = "(unnamed)"  # the name of a pod that pasted text describes and never names

Quantity = str | int | float


class Part(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    """A piece of an object, in which every field may be absent."""


class Annotations(Part):
    static_hash: str | None = field(default=None, name="kubernetes.io/config.hash")
    deployment_config: str | None = field(default=None, name="openshift.io/deployment-config.name")
    change_cause: str | None = field(default=None, name="kubernetes.io/change-cause")
    revision: str | None = field(default=None, name="deployment.kubernetes.io/revision")
    earlier_revisions: str | None = field(default=None, name="deployment.kubernetes.io/revision-history")
    config_version: str | None = field(default=None, name="openshift.io/deployment-config.latest-version")

    def __post_init__(self) -> None:
        self.change_cause = self.change_cause and without_arguments(self.change_cause)


class Reference(Part):
    kind: str | None = None
    namespace: str | None = None
    name: str | None = None
    uid: str | None = None
    field_path: str | None = None
    controller: bool | None = None


class Owned(Part):
    """That it is there says all. polars cannot read a struct without fields, so it has one that is never set."""

    unused: bool | None = None


class OwnedSpec(Part, rename="f:{}".format):
    replicas: Owned | None = None
    template: Owned | None = None
    unschedulable: Owned | None = None
    taints: Owned | None = None
    selector: Owned | None = None
    ports: Owned | None = None


class OwnedFields(Part, rename="f:{}".format):
    spec: OwnedSpec | None = None
    data: Owned | None = None


class FieldWrite(Part):
    """A field manager, the fields that it owns, and when it last changed any of them."""

    time: datetime | None = None
    manager: str | None = None
    fields_v1: OwnedFields | None = None


class Metadata(Part):
    name: str | None = None
    generate_name: str | None = None
    namespace: str | None = None
    uid: str | None = None
    resource_version: str | None = None
    generation: int | None = None
    creation_timestamp: datetime | None = None
    deletion_timestamp: datetime | None = None
    deletion_grace_period_seconds: int | None = None
    finalizers: list[str] | None = None
    labels: dict[str, str] | None = None
    annotations: Annotations | None = None
    owner_references: list[Reference] | None = None
    managed_fields: list[FieldWrite] | None = None


class Probe(Part):
    initial_delay_seconds: int | None = None
    period_seconds: int | None = None
    failure_threshold: int | None = None


class Amounts(Part):
    cpu: Quantity | None = None
    memory: Quantity | None = None


class Resources(Part):
    requests: Amounts | None = None
    limits: Amounts | None = None


class Sleep(Part):
    seconds: int | None = None


class Hook(Part):
    sleep: Sleep | None = None


class Lifecycle(Part):
    pre_stop: Hook | None = None


class ContainerPort(Part):
    name: str | None = None
    container_port: int | None = None
    protocol: str | None = None


class ServicePort(Part):
    name: str | None = None
    port: int | None = None
    target_port: str | int | None = None  # a number, or the name of a container's port
    protocol: str | None = None


class RestartRule(Part):
    action: str | None = None


class Container(Part):
    name: str | None = None
    image: str | None = None
    restart_policy: str | None = None
    restart_policy_rules: list[RestartRule] | None = None
    resources: Resources | None = None
    startup_probe: Probe | None = None
    liveness_probe: Probe | None = None
    readiness_probe: Probe | None = None
    lifecycle: Lifecycle | None = None
    ports: list[ContainerPort] | None = None


class TemplateMetadata(Part):
    labels: dict[str, str] | None = None


class TemplateContainer(Part):
    ports: list[ContainerPort] | None = None


class TemplateSpec(Part):
    containers: list[TemplateContainer] | None = None


class Template(Part):
    metadata: TemplateMetadata | None = None
    spec: TemplateSpec | None = None


class Taint(Part):
    """A node's taint, or a pod's toleration of one."""

    key: str | None = None
    effect: str | None = None
    time_added: datetime | None = None
    toleration_seconds: int | None = None


class Named(Part):
    name: str | None = None


class Rolling(Part):
    max_unavailable: Quantity | None = None
    max_surge: Quantity | None = None
    partition: int | None = None


class RegistryPoll(Part):
    interval: str | None = None


class Strategy(Part):
    type: str | None = None
    rolling_update: Rolling | None = None
    rolling_params: Rolling | None = None
    registry_poll: RegistryPoll | None = None


class Gate(Part):
    condition_type: str | None = None


class ClaimName(Part):
    claim_name: str | None = None


class Volume(Part):
    persistent_volume_claim: ClaimName | None = None


class Requirement(Part):
    key: str | None = None
    scope_name: str | None = None
    operator: str | None = None
    values: list[str] | None = None

    @property
    def term(self) -> str:
        values = "|".join(sorted(self.values or ()))
        forms = {"In": f"{self.key}={values}", "NotIn": f"{self.key}!={values}", "DoesNotExist": f"!{self.key}"}
        return forms.get(self.operator or "", str(self.key))


class ScopeSelector(Part):
    match_expressions: list[Requirement] | None = None


# A Service's selector is a map of labels. Most other kinds have `matchLabels` and `matchExpressions` in that place.
Selector = dict[str, str | dict[str, str] | list[Requirement | str] | None]


def selector_terms(selector: Selector) -> list[str]:
    """Either form as one list.

    >>> selector_terms({"app": "web"}), selector_terms({"matchLabels": {"app": "web"}})
    (['app=web'], ['app=web'])
    """
    terms = []
    for key, stated in selector.items():
        if isinstance(stated, str):
            terms.append(f"{key}={stated}")
        elif isinstance(stated, dict):
            terms += map("=".join, stated.items())
        elif stated:
            terms += [one.term for one in stated if isinstance(one, Requirement) and one.key]
    return sorted(terms)


class Usage(Part):
    hard: dict[str, Quantity] | None = None
    used: dict[str, Quantity] | None = None


class Spec(Part):
    # Pod
    node_name: str | None = None
    node_selector: dict[str, str] | None = None
    restart_policy: str | None = None
    active_deadline_seconds: int | None = None
    termination_grace_period_seconds: int | None = None
    containers: list[Container] | None = None
    init_containers: list[Container] | None = None
    tolerations: list[Taint] | None = None
    scheduling_gates: list[Named] | None = None
    readiness_gates: list[Gate] | None = None
    volumes: list[Volume] | None = None
    priority_class_name: str | None = None
    # Node
    taints: list[Taint] | None = None
    unschedulable: bool | None = None
    # ResourceQuota
    hard: dict[str, Quantity] | None = None
    scopes: list[str] | None = None
    scope_selector: ScopeSelector | None = None
    # PersistentVolumeClaim
    storage_class_name: str | None = None
    # Service
    type: str | None = None
    ports: list[ServicePort] | None = None
    cluster_ip: str | None = field(default=None, name="clusterIP")
    external_name: str | None = None
    publish_not_ready_addresses: bool | None = None
    # Workloads, PodDisruptionBudget and Service
    selector: Selector | str | None = None
    selector_terms: list[str] | None = field(default=None, name="podlifeSelector")
    template: Any = None  # whole, until a reader or the recorder takes it out
    pod: Template | None = field(default=None, name="podlifePod")  # the part of it that has columns
    unhealthy_pod_eviction_policy: str | None = None
    paused: bool | None = None
    replicas: int | None = None
    completions: int | None = None
    parallelism: int | None = None
    suspend: bool | None = None
    min_ready_seconds: int | None = None
    strategy: Strategy | None = None
    update_strategy: Strategy | None = None
    # HorizontalPodAutoscaler
    scale_target_ref: Reference | None = None
    min_replicas: int | None = None
    max_replicas: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.selector, dict):
            self.selector_terms = selector_terms(self.selector)
        if self.template and not self.pod:
            with suppress(msgspec.ValidationError):
                self.pod = msgspec.convert(self.template, Template)


class RevisionData(Part):
    """A ControllerRevision's `data`. That of a ConfigMap or a Secret holds only strings, and none is kept."""

    spec: Spec | str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.spec, str):
            self.spec = None


class Condition(Part):
    type: str | None = None
    status: str | None = None
    reason: str | None = None
    message: str | None = None
    last_transition_time: datetime | None = None
    last_heartbeat_time: datetime | None = None


class StateDetail(Part):
    reason: str | None = None
    message: str | None = None
    exit_code: int | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None


class State(Part):
    waiting: StateDetail | None = None
    running: StateDetail | None = None
    terminated: StateDetail | None = None


class ContainerStatus(Part):
    name: str | None = None
    image: str | None = None
    ready: bool | None = None
    started: bool | None = None
    restart_count: int | None = None
    state: State | None = None
    last_state: State | None = None


class NodeInfo(Part):
    kubelet_version: str | None = None


class Status(Part):
    phase: str | None = None
    reason: str | None = None
    message: str | None = None
    start_time: datetime | None = None
    conditions: list[Condition] | None = None
    container_statuses: list[ContainerStatus] | None = None
    init_container_statuses: list[ContainerStatus] | None = None
    node_info: NodeInfo | None = None
    allocatable: Amounts | None = None
    hard: dict[str, Quantity] | None = None
    used: dict[str, Quantity] | None = None
    total: Usage | int | None = None  # of a quota across namespaces
    qos_class: str | None = None
    replicas: int | None = None
    ready_replicas: int | None = None
    number_ready: int | None = None
    desired_number_scheduled: int | None = None
    current_number_scheduled: int | None = None
    active: int | list[Named] | None = None  # a Job counts its pods, a CronJob lists its Jobs
    succeeded: int | None = None
    failed: int | None = None
    last_successful_time: datetime | None = None
    observed_generation: int | None = None
    updated_replicas: int | None = None
    updated_number_scheduled: int | None = None
    current_revision: str | None = None
    update_revision: str | None = None
    disruptions_allowed: int | None = None
    current_healthy: int | None = None
    desired_healthy: int | None = None
    expected_pods: int | None = None


class EventSource(Part):
    component: str | None = None
    host: str | None = None


class Series(Part):
    count: int | None = None
    last_observed_time: datetime | None = None


Run = Literal["termination", "previous", "current"]  # a termination message, or the log of one of two runs


class Quote(Part):
    """The lines that tell why a container failed. It is the kit's own, and stands here since recordings hold it."""

    pod: str  # or a workload as Kind/name, where `kubectl logs deploy/web` did not say which pod it chose
    namespace: str | None = None
    container: str | None = None
    run: Run = "current"
    uid: str | None = None
    source: str | None = None
    line: int | None = None
    text: str | None = None  # None where only their place may be kept
    alike: int | None = None  # Quotes that say the same have one number, also once their text is dropped.

    @property
    def is_of_a_workload(self) -> bool:
        return "/" in self.pod

    def may_be_of(self, namespace: str | None, container: str | None) -> bool:
        """A name that either side does not know is no obstacle."""
        pairs = (self.namespace, namespace), (self.container, container)
        return all(own == other or not (own and other) for own, other in pairs)


class ScenarioStep(Part):
    """What a scenario did, such as `restart kubelet` on a `node`. Like a Quote, it is the kit's own."""

    step: str
    detail: str | None = None
    node: str | None = None


class Object(Part):
    kind: str | None = None
    api_version: str | None = None
    metadata: Metadata | None = None
    spec: Spec | None = None
    status: Status | None = None
    # ControllerRevision
    revision: int | None = None
    data: RevisionData | None = None
    # Event, in its core/v1 and events.k8s.io spellings. A watch frame also has a `type`.
    type: str | None = None
    reason: str | None = None
    message: str | None = None
    note: str | None = None
    involved_object: Reference | None = None
    regarding: Reference | None = None
    count: int | None = None
    deprecated_count: int | None = None
    first_timestamp: datetime | None = None
    deprecated_first_timestamp: datetime | None = None
    last_timestamp: datetime | None = None
    deprecated_last_timestamp: datetime | None = None
    event_time: datetime | None = None
    series: Series | None = None
    source: EventSource | None = None
    deprecated_source: EventSource | None = None
    reporting_component: str | None = None
    reporting_controller: str | None = None
    # A list, and a watch frame.
    items: "list[Object] | None" = None
    object: "Object | None" = None
    # The lines of a recording.
    podlife_recording: int | None = None
    origin: dict[str, str] | None = None
    namespace: str | None = None
    since: datetime | None = None
    seen: datetime | None = None
    listed: bool | None = None
    quote: Quote | None = None
    scenario_step: ScenarioStep | None = None
