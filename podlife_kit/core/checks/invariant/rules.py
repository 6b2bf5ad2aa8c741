"""What the API promises of a pod's status, and where it says so. To add a rule, add a function and its entry here."""

from collections.abc import Callable

import polars as pl
from msgspec import Struct

from podlife_kit.core.checks.invariant import deletion, startup, transitions
from podlife_kit.core.checks.invariant.history import History

_LIFECYCLE = "https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/"
_API = "the API reference of ContainerStatus"
_E2E = "Kubernetes' test/e2e/node/pods.go"
_ORIGIN = "openshift/origin's pkg/monitortests/node/watchpods/collection.go"


class Rule(Struct, frozen=True, kw_only=True):
    cause: str
    sentence: str  # what a pod did, with the two values of `field`
    promise: str
    source: str
    field: str
    breaches: Callable[[History], pl.LazyFrame]


RULES = (
    Rule(
        cause="phase-regressed",
        sentence="went from {value_before} to {value}",
        promise="Succeeded and Failed are final, and a pod is Pending again only when it has to start over.",
        source=f"{_E2E}; {_ORIGIN}",
        field="status.phase",
        breaches=transitions.phase_regressed,
    ),
    Rule(
        cause="restarts-fell",
        sentence="had the restart count of {container} fall from {value_before} to {value}",
        promise="A restart count only grows, unless the node restarts and loses its state.",
        source=f"{_API}, restartCount",
        field="restartCount",
        breaches=transitions.restarts_fell,
    ),
    Rule(
        cause="revived",
        sentence="reported {container}, which may not restart, as {value_before} and then as {value}",
        promise="A container that has ended and may not restart stays terminated.",
        source=f"{_E2E}; the kubelet's checkContainerStateTransition",
        field="state",
        breaches=transitions.revived,
    ),
    Rule(
        cause="exit-rewritten",
        sentence="reported one run of {container} with the exit code {value_before}, and then with {value}",
        promise="A run ends once, with one exit code. Whatever acted on the other, such as a Job's podFailurePolicy, "
        "was misled.",
        source=f"{_API}, state.terminated.exitCode",
        field="exitCode",
        breaches=transitions.exit_rewritten,
    ),
    Rule(
        cause="false-start",
        sentence="briefly reported {container} as started, though its startup probe is not seen to pass",
        promise="A container counts as started only once its startup probe has passed. Until then it must get no "
        "traffic, and the containers after a sidecar must wait.",
        source=f"{_API}, started",
        field="started",
        breaches=startup.false_start,
    ),
    Rule(
        cause="never-terminal",
        sentence="was deleted, and was still {value} {apart_s} after its containers had stopped",
        promise="A deleted pod becomes Succeeded or Failed once its containers have stopped. Kubelets before 1.27 do "
        "not keep to this, and whatever waits for the phase waits for ever.",
        source=_LIFECYCLE,
        field="status.phase",
        breaches=deletion.never_terminal,
    ),
    Rule(
        cause="init-skipped",
        sentence="reported {container} as running while it should still be {value_before}",
        promise="No main container starts before each init container has succeeded.",
        source=_E2E,
        field="state",
        breaches=transitions.init_skipped,
    ),
    Rule(
        cause="statuses-removed",
        sentence="had the number of its container statuses fall from {value_before} to {value}",
        promise="A container's status, once reported, is never removed.",
        source=f"{_E2E}; {_ORIGIN}",
        field="status.containerStatuses",
        breaches=transitions.statuses_removed,
    ),
    Rule(
        cause="node-changed",
        sentence="moved from the node {value_before} to {value}",
        promise="A pod stays on the node that it was bound to.",
        source=_ORIGIN,
        field="spec.nodeName",
        breaches=transitions.node_changed,
    ),
    Rule(
        cause="deletion-undone",
        sentence="was being deleted, and then no longer",
        promise="A deletion cannot be taken back.",
        source=_ORIGIN,
        field="metadata.deletionTimestamp",
        breaches=transitions.deletion_undone,
    ),
    # No promise is broken here, so it is only noted.
    Rule(
        cause="started-reset",
        sentence="reported {container} as started, and in the same run as not started",
        promise="As designed: a kubelet that lost its state may take `started` back and probe again. Until the probe "
        "passes, the container is not ready.",
        source=f"{_API}, started",
        field="started",
        breaches=startup.started_reset,
    ),
)
