"""Is a pod waiting for an image that cannot be pulled?"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.alerts import waiting_for, with_init
from podlife_kit.core.judge.deciding import NotYet, decide
from podlife_kit.core.judge.declaration import Alert, Cause, Check, Figure
from podlife_kit.core.kube.reasons import NO_IMAGE

_REASONS = ("Failed", "BackOff", "InspectFailed", "ErrImageNeverPull")
_WITH_CAUSE = r"(?i)failed to (?:pull|inspect|apply default) image|not present with pull policy"
_VAGUE = r"^Back-off pulling image \S+$|^Error: \w+$"
ATTEMPTS = Events(_REASONS, _WITH_CAUSE)
FAILURES = Events(
    _REASONS, rf"{_WITH_CAUSE}|Back-off pulling image|ErrImagePull|ImagePullBackOff|InvalidImageName", vague=_VAGUE
)

_IMAGE = r'[Ii]mage \\?"([^"\\]+)'
_INVALID = r"invalid reference format|InvalidImageName|couldn't parse image"
_PLAIN_HTTP = r"HTTP response to HTTPS client"
_MISSING = r"not ?found|manifest unknown|name unknown|does not exist"
_NEVER_PULL = r"not present with pull policy|ErrImageNeverPull"
_PLATFORM = r"no match for platform|no matching manifest"
_HOPELESS = f"(?i){_INVALID}|{_PLAIN_HTTP}|{_MISSING}|{_NEVER_PULL}|{_PLATFORM}"
_OF_PODS = ("scheduled", "started", "wait_image", "wait_message", "event_reasons", "last_pulling", "last_pulled")


def rows(capture: Capture, min_s: float = 30, recent_s: float = 900, hung_s: float = 900) -> pl.LazyFrame:
    pods = with_events(
        with_events(pod_states(capture, *_OF_PODS).lazy(), capture, FAILURES), capture, ATTEMPTS, "attempt_"
    )
    is_stated = pl.col("waits").is_in(NO_IMAGE).fill_null(False)
    may_wait = pl.col("is_starting") | ~pl.col("shows_states")
    is_last_word = pl.col("count").is_not_null() & (pl.col("last_pulled") < pl.col("last")).fill_null(True)
    is_failing = is_stated | (may_wait & is_last_word & is_recent(capture, "last", recent_s))
    is_pulling = (
        may_wait
        & pl.col("last_pulling").is_not_null()
        & (pl.col("last_pulled") < pl.col("last_pulling")).fill_null(True)
    )
    hangs = (
        pl.col("is_live")
        & is_pulling
        & ~is_failing
        & pl.col("is_starting")
        & (seconds("until", "last_pulling") >= hung_s)
    )
    messages = pl.concat_str(
        "said", pl.when(is_stated).then(pl.col("wait_message", "waits")), separator=" ", ignore_nulls=True
    )
    pods = pods.with_columns(
        start=pl.when(hangs).then("last_pulling").otherwise(pl.coalesce("first", "scheduled", "created")),
        end=pl.when(is_failing | hangs).then("until").otherwise("last"),
        # The message comes first: the pull of an image volume fails in the status of a container with another image.
        image=pl.coalesce(
            pl.when(is_stated).then(pl.col("wait_message").str.extract(_IMAGE)),
            pl.col("said").str.extract(_IMAGE),
            pl.when(is_stated | hangs).then("wait_image"),
        ),
        # An image may be called "timeout", and so may its repository inside a URL.
        clue=messages.str.replace_all(r'(?i)(image|reference|tag) \\?"[^"]*"|https?://\S+|\S+/\S+:', "$1"),
        cause=pl.when(hangs).then(pl.lit("hung")),
        noted=is_failing | pl.col("count").is_not_null(),
        attempts="attempt_count",
    )
    pods = decide(
        pods,
        (hangs, True),
        *rules.while_failing(
            capture,
            is_failing,
            lasted=rules.has_lasted(capture, "start", min_s),
            is_hopeless=pl.col("clue").str.contains(_HOPELESS),
        ),
        (is_pulling & pl.col("is_starting"), NotYet("its image is still being pulled")),
        (pl.col("shows_states") & ~pl.col("is_starting"), False),
        (pl.col("is_starting") & pl.col("event_reasons").is_not_null() & pl.col("shows_history"), False),
        (pl.col("is_starting"), "it is being created, and no event says what it waits for"),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(failing_s=seconds("end", "start").clip(0), rank=pl.col("attempts")).filter(rules.IS_JUDGED)


CHECK = Check(
    name="image-pull",
    rows=rows,
    clear="No pod is waiting for an image.",
    summary="{who} cannot pull the image[ {image}]: {means}.[ It has gone on for {failing_s}.]",
    passed="{who} could not, for a while, pull the image[ {image}]: {means}.",
    explanation="As designed, the kubelet tries again without end, up to 5 min apart. The pod holds its place on the "
    "node and runs nothing.",
    # In order: registries wrap one error in another, and the earlier ones here are the more telling.
    causes=[
        Cause(
            "throttled",
            "the kubelet's own limit on pulls was hit",
            [
                "It passes as the other pulls end. If not, raise the kubelet's registryPullQPS. Risk: more load on "
                "the registry."
            ],
            said="QPS exceeded",
        ),
        Cause(
            "rate-limit",
            "the registry's rate limit was hit",
            ["Pull with credentials or through a mirror."],
            said="toomanyrequests|too many requests|rate limit",
        ),
        Cause("invalid-name", "the name is not valid", ["Correct the image's name."], said=_INVALID),
        Cause(
            "disk",
            "the node's disk is full",
            ["Free space on the node, or give it a larger disk."],
            said="no space left on device",
        ),
        Cause(
            "denied",
            "access was denied, which some registries also say of a missing image",
            ["Check the image's name and the pod's imagePullSecrets."],
            said="unauthorized|unauthorised|denied|forbidden|authentication required|authorization failed|no basic "
            "auth",
        ),
        Cause(
            "not-found",
            "it was not built for this node's platform",
            ["Push an image for the node's architecture, or select nodes that fit."],
            said=_PLATFORM,
        ),
        Cause(
            "not-found",
            "it is not on the node, and its pull policy is Never",
            ["Load the image onto the node, or change imagePullPolicy."],
            said=_NEVER_PULL,
        ),
        Cause(
            "not-found",
            "the image was not found",
            ["Check the name and the tag, and that it was pushed."],
            said=_MISSING,
        ),
        Cause(
            "network",
            "the registry speaks plain HTTP, and the runtime wants HTTPS",
            [
                "Serve the registry over TLS, or list it as insecure in each node's container runtime. Risk: pulls "
                "from it can then be read and altered on the way."
            ],
            said=_PLAIN_HTTP,
        ),
        Cause(
            "network",
            "the node does not accept the registry's certificate",
            ["Renew the certificate, or add its CA to each node's container runtime."],
            said="x509|certificate",
        ),
        Cause(
            "network",
            "the registry's name does not resolve",
            ["Check the registry's name, and DNS on the node."],
            said="no such host|server misbehaving|name resolution",
        ),
        Cause(
            "network",
            "the registry could not be reached",
            ["Check DNS, proxy and firewall from the node."],
            said="timeout|timed out|deadline exceeded|connection refused|connection reset|unreachable|no route|dial "
            "tcp|tls|EOF|unavailable|bad gateway",
        ),
        Cause(
            "unknown",
            "its error names no usual cause[ ({said})]",
            ["Try `crictl pull {image}` on the node.", "Read the runtime's log on its node."],
            said="failed to pull",
        ),
        Cause(
            "unknown", "the data does not show why", ["Read the registry's answer: `{kubectl} describe pod {name}`."]
        ),
        Cause(
            "hung",
            "the pull has neither ended nor failed",
            ["Try `crictl pull {image}` on the node, and read the runtime's log."],
            explanation="By default the kubelet pulls one image at a time, so a pull that hangs holds up the node's "
            "others.",
        ),
    ],
    messages=["clue"],
    figures={"affected_pods": Figure("count", harm=True), "failing_s": Figure("max"), "attempts": Figure("sum")},
    claims=[FAILURES],
    cites="status.containerStatuses",
    proof=proofs.all_have(proofs.HAS_STARTED, "started"),
    alert=Alert(
        f"max by ($pod) {with_init(waiting_for(NO_IMAGE))} == 1",
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} cannot pull an image.",
        lasting="min_s",
        misses=["hung"],
    ),
)
