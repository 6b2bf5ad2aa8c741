"""Decides for each pod whether it has waited too long for a node."""

import polars as pl

from podlife_kit.core.capture.expressions import collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.unschedulable import scheduler_messages
from podlife_kit.core.checks.unschedulable.requests import requests_of
from podlife_kit.core.frames.nodes import no_worker_is_ready
from podlife_kit.core.frames.pod_events import Events, events_like, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.kube.reasons import (
    DELETED_WHILE_QUEUED,
)

# "0/3 nodes are available: 1 node(s) had", as a narrow table leaves it: no sentence ends.
_CUT_SHORT = r"^0/\d+ nodes(?:[^.]|\.\S)*$"
REFUSALS = Events(["FailedScheduling"], unless=DELETED_WHILE_QUEUED, vague=_CUT_SHORT)
PROVISIONING = Events(["ProvisioningFailed", "FailedBinding", "VolumeMismatch"])
NO_CLAIM = r"persistentvolumeclaim \S+ not found"
NO_FITTING_VOLUME = "no persistent volumes available|Cannot bind to requested volume"
_SCALE_UPS = Events(["TriggeredScaleUp", "Nominated"])  # of the cluster autoscaler, and of Karpenter
# Claims are matched with volumes every 15 s, so one that was made together with its volume is bound by this time.
_BOUND_WITHIN_S = 20

_IS_UNBOUND = pl.col("is_unbound")
_IS_GATED = _IS_UNBOUND & (pl.col("gated") | pl.col("unscheduled_reason").eq_missing("SchedulingGated"))


def rows(capture: Capture, min_s: float = 60, recent_s: float = 900, gated_s: float = 300) -> pl.LazyFrame:
    has_event = pl.col("count").is_not_null() & (pl.col("shows_status") | is_recent(capture, "last", recent_s))
    is_refused = _IS_UNBOUND & ~_IS_GATED & (pl.col("unscheduled_reason").is_not_null() | has_event)
    # A pod that no scheduler has looked at has neither a condition nor an event.
    surely_has_no_node = pl.col("is_live") & _IS_UNBOUND & pl.col("shows_node") & pl.col("shows_status") & ~_IS_GATED
    start = pl.coalesce("first", "created")
    end = pl.when(_IS_UNBOUND).then("until").otherwise(pl.coalesce("scheduled", "last"))
    without_a_message = {
        "no-ready-node": no_worker_is_ready(capture),
        "no-scheduler": surely_has_no_node & pl.col("shows_spec") & ~is_refused,
    }
    pods = _pods(capture).with_columns(
        start=start,
        end=end,
        pending_s=seconds(end, start).clip(0),
        cause=pl.coalesce(first_fitting({"gate": _IS_GATED}), "cause", first_fitting(without_a_message, "unknown")),
        noted=is_refused | _IS_GATED | pl.col("count").is_not_null(),
        rank=~pl.col("said").str.contains(_CUT_SHORT),
    )
    pending_s, has_message = pl.col("pending_s"), pl.col("said").is_not_null()
    lasted = rules.has_lasted(capture, "start", min_s) & (has_message | (pending_s >= min_s))
    is_hopeless = _is_hopeless()
    # An audit log names the pods that were bound, and is silent on those that were not.
    was_bound = pl.any_horizontal(pl.col("scheduled", "started").is_not_null()) & pl.col("shows_history")
    return decide(
        pods,
        (
            pl.col("is_live") & is_refused & ~has_message & pending_s.is_null(),
            "it has no node, and the data says neither why nor since when",
        ),
        *rules.while_failing(capture, is_refused, count="count", first="first", lasted=lasted, is_hopeless=is_hopeless),
        (_IS_GATED & (pending_s >= gated_s), True),
        (surely_has_no_node & (pending_s >= min_s), True),
        (_IS_GATED | surely_has_no_node | (_IS_UNBOUND & (seconds("until", "created") < min_s)), rules.TOO_YOUNG),
        (~_IS_UNBOUND & (pl.col("shows_status") | was_bound), False),
        (pl.col("shows_status"), "it is Pending, and the data shows neither its node nor what the scheduler said"),
        otherwise=rules.NOT_SHOWN,
    ).filter(rules.IS_JUDGED)


def _is_hopeless() -> pl.Expr:
    """No node will ever do, and none is on its way; or no volume will."""
    no_node_will_do = (pl.col("is_hopeless") | pl.col("is_too_large")) & pl.col("scale_up_count").is_null()
    claim_said = pl.col("claim_said")
    has_no_volume = claim_said.str.contains(NO_FITTING_VOLUME) | pl.col("said").str.contains(NO_CLAIM)
    is_overdue = pl.col("pending_s") >= _BOUND_WITHIN_S
    return no_node_will_do | (has_no_volume & is_overdue) | claim_said.str.contains("not found")


def _pods(capture: Capture) -> pl.LazyFrame:
    """Each pod with what the scheduler said of it, taken apart, what it asks for, and the claim that it waits for."""
    more = ("scheduled", "started", "gated", "scheduling_gates", "unscheduled_reason", "unscheduled_message", "claims")
    refused = with_events(pod_states(capture, *more, "node_selector", "shows_node", "shows_spec"), capture, REFUSALS)
    refused = with_events(refused, capture, _SCALE_UPS, "scale_up_")
    pods = collected(refused.with_columns(said=pl.coalesce("unscheduled_message", "said")))
    cordoned_control_planes = capture.nodes.filter("cordoned", "control_plane").height
    messages = scheduler_messages.taken_apart(pods["said"].drop_nulls().unique(), cordoned_control_planes)
    pods = collected(pods.lazy().join(messages, on="said", how="left", maintain_order="left"))
    return (
        pods.lazy()
        .join(requests_of(pods, capture), on="uid", how="left", maintain_order="left")
        # A pod that is too large for every node loses nothing with one.
        .with_columns(nodes_lost=pl.when("is_too_large").then(0).otherwise("nodes_lost"))
        .join(_awaited_claims(capture, pods.lazy()), on="uid", how="left", maintain_order="left")
    )


def _awaited_claims(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """The claim that each pod waits for. Where a pod's volumes are not shown, its namespace's only such claim."""
    stated = capture.claims.lazy().select("namespace", "storage_class", "phase", claim="name")
    reported = events_like(capture, PROVISIONING).filter(kind="PersistentVolumeClaim").sort("last")
    reported = reported.group_by("namespace", claim="name").agg(claim_said=pl.last("message"))
    claims = stated.join(reported, on=["namespace", "claim"], how="full", coalesce=True, nulls_equal=True)
    claims = claims.filter(pl.col("phase").ne_missing("Bound")).with_columns(is_only=pl.len().over("namespace") == 1)
    return (
        pods.filter(cause="volume")
        .select("uid", "namespace", "claims")
        .join(claims, on="namespace", nulls_equal=True)
        .filter(pl.col("claims").list.contains(pl.col("claim")).fill_null(pl.col("is_only")))
        .sort("claim")
        .unique("uid", keep="first")
        .select("uid", "claim", "storage_class", "claim_said")
    )
