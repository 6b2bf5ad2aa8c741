"""Is a scheduled pod unable to start, for want of a sandbox, a volume, a device or its configuration?"""

import polars as pl

from podlife_kit.core.capture.expressions import Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.alerts import waiting_for, with_init
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure
from podlife_kit.core.kube.reasons import MISCONFIGURED

_CAUSE_OF_REASON = {
    **dict.fromkeys(("FailedCreatePodSandBox", "FailedCreatePodContainer", "NetworkNotReady"), "sandbox"),
    **dict.fromkeys(("FailedMount", "FailedMapVolume"), "mount"),
    "FailedAttachVolume": "attach",
    "FailedPrepareDynamicResources": "device",
}
_OUT_OF_MEMORY = "OOM-killed"
SET_UP = Events(
    list(_CAUSE_OF_REASON),
    vague="Unable to (?:attach or )?mount volumes.*(?:timed out|timeout expired|deadline exceeded)",
)
CONFIGURATION = Events(
    ["Failed"],
    r"(?i)^Error: .*(?:secret|configmap|couldn't find key|runAsNonRoot|subPath|environment|no command specified"
    r"|cannot find volume|CreateContainer(?:Config)?Error)",
)
ATTACHED = Events(["SuccessfulAttachVolume"])
_OF_PODS = (
    "scheduled",
    "started",
    "shows_containers",
    "reason",
    "has_run",
    "wait_message",
    "last_pulling",
    "last_pulled",
    "last_created",
    "last_start",
)


def rows(capture: Capture, min_s: float = 60, recent_s: float = 900, silent_s: float = 900) -> pl.LazyFrame:
    """A pod that is still being created after `silent_s` counts even without an event that says why."""
    pods = pod_states(capture, *_OF_PODS).lazy()
    for claim, prefix in ((SET_UP, ""), (CONFIGURATION, "config_"), (ATTACHED, "attach_")):
        pods = with_events(pods, capture, claim, prefix)
    is_misconfigured = pl.col("waits").is_in(MISCONFIGURED).fill_null(False)
    is_config = is_misconfigured | (
        pl.col("config_count").is_not_null() & (pl.col("config_last") >= pl.col("last")).fill_null(True)
    )
    of_events = ("count", "first", "last", "uncounted", "said", "event_reason", "event_source", "event_line")
    cause = (
        pl.when(is_config)
        .then(pl.lit("config"))
        .otherwise(pl.col("event_reason").replace_strict(_CAUSE_OF_REASON, default="unknown"))
    )
    pods = pods.with_columns(
        *(pl.when(is_config).then(f"config_{name}").otherwise(name).alias(name) for name in of_events),
        cause=pl.when(pl.col("said").str.contains(_OUT_OF_MEMORY)).then(pl.lit("oom")).otherwise(cause),
    )
    # Images are pulled after the sandbox and the volumes are in place, but before each attempt at configuration.
    began = pl.max_horizontal("last_pulling", "last_pulled", "last_created", "last_start")
    was_attached = pl.when(pl.col("cause") == "attach").then("attach_last")
    moved_on = pl.when(cause="config").then("last_start").otherwise(pl.max_horizontal(began, was_attached))
    is_last_word = pl.col("count").is_not_null() & (moved_on < pl.col("last")).fill_null(True)
    # A running pod also reports FailedMount, when a Secret cannot be refreshed.
    may_wait = pl.col("is_starting") | (
        ~pl.col("shows_states") & pl.col("started").is_null() & is_recent(capture, "last", recent_s)
    )
    is_blocked = is_misconfigured | (may_wait & is_last_word)
    is_silent = (
        pl.col("is_live") & pl.col("is_starting") & pl.col("count").is_null() & began.is_null() & ~pl.col("has_run")
    )
    # `Init:0/1` may as well be an init container that runs.
    is_silent &= pl.col("shows_containers") | pl.col("waits").is_not_null()
    pods = pods.with_columns(
        start=pl.coalesce("first", "scheduled", "created"),
        end=pl.when(is_blocked | is_silent).then("until").otherwise("last"),
        said=pl.coalesce(pl.when(is_misconfigured).then("wait_message"), "said"),
        noted=is_blocked | pl.col("count").is_not_null(),
        is_waiting=is_blocked | is_silent,
        errors="count",
    )
    is_hopeless = pl.col("said").str.contains(f"runAsNonRoot|{_OUT_OF_MEMORY}")
    pods = decide(
        pods,
        *rules.while_failing(
            capture, is_blocked, lasted=rules.has_lasted(capture, "start", min_s), is_hopeless=is_hopeless
        ),
        (is_silent & (seconds("until", "start") >= silent_s) & clock_is_tight(capture), True),
        (pl.col("is_starting") & (seconds("until", "start") < min_s), rules.TOO_YOUNG),
        (pl.col("is_starting"), "it is being created, and no event says what it waits for"),
        (pl.col("shows_states"), False),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(blocked_s=seconds("end", "start").clip(0), rank="errors").filter(rules.IS_JUDGED)


_LOOK = "See the latest error: `{kubectl} describe pod {name}`."
_SANDBOX, _MOUNT, _CONFIG = (
    "its sandbox cannot be set up",
    "a volume cannot be mounted",
    "a container cannot be configured",
)
_MISSING = r"(?:secret|configmap)s? \S+ not found|couldn't find key|non-existent (?:secret|config) key"
_CREATE_IT = "Create the Secret, ConfigMap or key that the message names, or correct the pod's reference to it."


def _summary(row: Row) -> str:
    return (
        "{who} could not start[ for {blocked_s}]: {means}.[ {said}.]"
        if row["is_waiting"]
        else "{who} had {cause} errors.[ {said}.]"
    )


CHECK = Check(
    name="start-blocked",
    rows=rows,
    clear="No pod is blocked from starting.",
    summary=_summary,
    passed="{who} had {cause} errors that no longer hold.[ {said}.]",
    explanation="As designed, the kubelet keeps trying, and the pod starts by itself once the cause is gone.",
    causes=[
        Cause(
            "oom",
            "the runtime is killed for lack of memory while it sets the pod up",
            ["Raise the memory limit, and check its unit: m is a thousandth of a byte, and Mi a mebibyte."],
        ),
        Cause(
            "sandbox",
            _SANDBOX,
            ["Free pod addresses on that node, or widen its range.", _LOOK],
            said="no IP addresses|assign an IP|allocate for range|range is full",
        ),
        Cause("sandbox", _SANDBOX, ["Check the network plugin's pods on that node.", _LOOK], said="network|cni"),
        Cause(
            "sandbox",
            _SANDBOX,
            ["Correct runtimeClassName, or set up that handler in the node's runtime."],
            said="no runtime for|RuntimeHandler",
        ),
        Cause("sandbox", _SANDBOX, ["Read the container runtime's log on that node.", _LOOK]),
        Cause("mount", _MOUNT, [_CREATE_IT], said=_MISSING),
        Cause(
            "mount",
            _MOUNT,
            ["Create that path on the node, or correct the volume's path or type."],
            said="hostPath type check failed",
        ),
        Cause(
            "mount",
            _MOUNT,
            ["Install the CSI driver, or get its pod running on that node."],
            said="registered CSI drivers",
        ),
        Cause("mount", _MOUNT, ["Read the log of the storage driver on that node.", _LOOK]),
        Cause(
            "attach",
            "a volume is still attached to another node",
            [
                "Find the node that holds it: `kubectl get volumeattachments`. It moves once the pod that uses it "
                "there has stopped. Risk: that pod may be the one that serves, and detaching by force can corrupt "
                "the volume."
            ],
            said="Multi-Attach|already attached|in use",
        ),
        Cause("attach", "a volume cannot be attached", ["Read the log of the storage driver's controller.", _LOOK]),
        Cause("device", "its devices cannot be prepared", ["Check the resource driver's pod on that node.", _LOOK]),
        Cause(
            "config",
            _CONFIG,
            [
                "Set a numeric runAsUser other than 0, or use an image that does not run as root. Risk: the program "
                "may need files that only root can use."
            ],
            said="runAsNonRoot",
        ),
        Cause("config", _CONFIG, [_CREATE_IT], said=_MISSING),
        Cause(
            "config",
            _CONFIG,
            ["Give the container a command, or its image an entrypoint."],
            said="no command specified",
        ),
        Cause("config", _CONFIG, [_LOOK]),
        Cause("unknown", "no event says why", ["Read the kubelet's log on its node.", _LOOK]),
    ],
    figures={"affected_pods": Figure("count", harm=True), "blocked_s": Figure("max"), "errors": Figure("sum")},
    claims=[SET_UP, CONFIGURATION],
    looks_for=f"{_OUT_OF_MEMORY} runAsNonRoot",
    cites="status.containerStatuses",
    caused_by=[CausedBy("node-lost"), CausedBy("node-lost", ["attach"], anywhere=True)],
    proof=proofs.all_have(proofs.HAS_STARTED, "started"),
    alert=Alert(
        f"""
        max by ($pod) (
          {with_init(waiting_for(MISCONFIGURED))} == 1
          or (
            {waiting_for(["ContainerCreating"])} == 1
            or kube_pod_init_container_status_waiting == 1 unless on ($pod) (
              kube_pod_init_container_status_waiting == 0
              or kube_pod_init_container_status_waiting_reason{{reason!~"PodInitializing|ContainerCreating"}} == 1
            )
          ) and on ($pod) time() - kube_pod_start_time >= $silent_s
        )
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} cannot start.",
        lasting="min_s",
    ),
)
