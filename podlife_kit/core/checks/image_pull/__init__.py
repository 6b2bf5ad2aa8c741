"""Is a pod waiting for an image that cannot be pulled?"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.image_pull.causes import CAUSES, HOPELESS
from podlife_kit.core.frames.pod_events import Events, from_a_sibling, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.alerts import waiting_for, with_init
from podlife_kit.core.judge.deciding import NotYet, decide
from podlife_kit.core.judge.declaration import Alert, Check, Figure
from podlife_kit.core.kube.reasons import (
    NO_IMAGE,
)

_REASONS = ("Failed", "BackOff", "InspectFailed", "ErrImageNeverPull")
# A kubelet's log words it otherwise than its event: `rpc error: ... not found (ErrImagePull)`.
_WITH_CAUSE = r"(?i)failed to (?:pull|inspect|apply default) image|not present with pull policy|\(ErrImagePull\)$"
ATTEMPTS = Events(_REASONS, _WITH_CAUSE)
# Between attempts the kubelet only repeats that it failed.
FAILURES = Events(
    _REASONS,
    rf"{_WITH_CAUSE}|Back-off pulling image|ErrImagePull|ImagePullBackOff|InvalidImageName",
    vague=r"^Back-off pulling image \S+$|^Error: \w+$",
)
# Failed to pull image "registry.example/shop/web:1": ... Get "https://registry.example/v2/": ... shop/web:1: not found
_IMAGE = r'[Ii]mage \\?"([^"\\]+)'
_NAMES = r'(?i)(image|reference|tag) \\?"[^"]*"|https?://\S+|\S+/\S+:'
_WRAPPINGS = r'(?i)^(?:failed to [a-z ]+ \\?"[^"]*": |rpc error: code = \w+ desc = |Error response from daemon: )+'

_STATUS_SAYS_SO = pl.col("waits").is_in(NO_IMAGE).fill_null(False)
_MAY_WAIT = pl.col("is_starting") | ~pl.col("shows_states")


def rows(capture: Capture, min_s: float = 30, recent_s: float = 900, hung_s: float = 900) -> pl.LazyFrame:
    more = ("scheduled", "wait_image", "wait_message", "last_pulling", "last_pulled", "event_reasons")
    pods = with_events(pod_states(capture, *more), capture, FAILURES)
    pods = with_events(pods, capture, ATTEMPTS, "attempt_")

    events_say_so = _MAY_WAIT & _was_not_pulled_since("last") & is_recent(capture, "last", recent_s)
    is_failing = _STATUS_SAYS_SO | events_say_so
    is_pulling = pl.col("is_starting") & _was_not_pulled_since("last_pulling")
    hangs = pl.col("is_live") & is_pulling & ~is_failing & (seconds("until", "last_pulling") >= hung_s)
    status_message = pl.when(_STATUS_SAYS_SO).then("wait_message")
    pods = _with_error(pods, status_message).with_columns(
        start=pl.when(hangs).then("last_pulling").otherwise(pl.coalesce("first", "scheduled", "created")),
        end=pl.when(is_failing | hangs).then("until").otherwise("last"),
        # The message comes first: the pull of an image volume fails in the status of a container with another image.
        image=pl.coalesce(
            status_message.str.extract(_IMAGE),
            pl.col("said").str.extract(_IMAGE),
            pl.when(_STATUS_SAYS_SO | hangs).then("wait_image"),
        ),
        event_error=_without_names(pl.coalesce("sibling_said", "said")),
        status_error=_without_names(status_message),
        cause=pl.when(hangs).then(pl.lit("hung")),
        noted=is_failing | pl.col("count").is_not_null(),
        attempts="attempt_count",
    )
    is_hopeless = pl.any_horizontal(pl.col("event_error", "status_error", "waits").str.contains(HOPELESS))
    events_would_tell = pl.col("event_reasons").is_not_null() & pl.col("shows_history")
    pods = decide(
        pods,
        (hangs, True),
        *rules.while_failing(
            capture,
            is_failing,
            count="count",
            first="first",
            lasted=rules.has_lasted(capture, "start", min_s),
            is_hopeless=is_hopeless,
        ),
        (is_pulling, NotYet("its image is still being pulled")),
        (pl.col("shows_states") & ~pl.col("is_starting"), False),
        (pl.col("is_starting") & events_would_tell, False),
        (pl.col("is_starting"), "it is being created, and the data does not show what it waits for"),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(failing_s=seconds("end", "start").clip(0), rank="attempts").filter(rules.IS_JUDGED)


def _with_error(pods: pl.LazyFrame, status_message: pl.Expr) -> pl.LazyFrame:
    """`error_said` is the runtime's error without its wrappings. A pod that shows none takes up a sibling's."""
    own = pl.coalesce("attempt_said", status_message.str.extract(r"(?s)(?:ErrImagePull: |^)((?:rpc|[Ff]ailed).*)"))
    theirs = from_a_sibling("attempt_")
    is_same_image = (theirs.str.extract(_IMAGE) == pl.col("wait_image")).fill_null(True)
    pods = pods.with_columns(sibling_said=pl.when(_STATUS_SAYS_SO, own.is_null(), is_same_image).then(theirs))
    is_borrowed = pl.col("sibling_said").is_not_null()
    return pods.with_columns(
        error_said=pl.coalesce(own, "sibling_said").str.replace(_WRAPPINGS, "").replace("", None),
        whose=pl.when(is_borrowed).then(pl.lit("Another pod's")).otherwise(pl.lit("The")),
        how=pl.when(is_borrowed).then(pl.lit("inferred")).otherwise("how"),
    )


def _was_not_pulled_since(time: str) -> pl.Expr:
    return pl.col(time).is_not_null() & (pl.col("last_pulled") < pl.col(time)).fill_null(True)


def _without_names(message: pl.Expr) -> pl.Expr:
    """Causes go by words such as "timeout" and "denied", and an image or a repository may be called that."""
    return message.str.replace_all(_NAMES, "$1")


CHECK = Check(
    name="image-pull",
    rows=rows,
    clear="No pod is waiting for an image.",
    summary="{who} cannot pull the image[ {image}]: {means}.[ It has gone on for {failing_s}.]"
    "[ {whose} error: {error_said}.]",
    passed="{who} could not, for a while, pull the image[ {image}]: {means}.",
    explanation=(
        "As designed, the kubelet tries again without end, up to 5 min apart. The pod holds its place on the "
        "node and runs nothing."
    ),
    causes=CAUSES,
    messages=["event_error", "status_error", "waits"],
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
