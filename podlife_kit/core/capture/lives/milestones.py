"""One row per pod, deleted ones included: its milestones, and how each is known."""

import polars as pl

from podlife_kit.core.capture.coverage import SAME_CAPTURE, covers
from podlife_kit.core.capture.expressions import TIME, collected, seconds
from podlife_kit.core.capture.lives import from_events, owners
from podlife_kit.core.kube.pods import IS_REJECTED
from podlife_kit.core.kube.reasons import FINISHED_PHASES

MILESTONES = ("created", "scheduled", "started", "ready", "deletion_requested", "deadline", "finished", "gone")
_SHOWS = ("shows_owner", "shows_finalizers", "shows_tolerations", "shows_transitions")
_COLUMNS = (
    *("namespace", "name", "uid", "node", "subject", "workload_kind", "workload", "owner_kind", "owner_name"),
    *("owner_how", "revision", "role", "phase"),
    *(column for milestone in MILESTONES for column in (milestone, f"{milestone}_how")),
    *("lifetime_s", "deleting", "deleted_by", "rejection", "restarts", "first_seen", "last_seen"),
    *("only_in_events", "watched", "times_from", *_SHOWS, "seen_as", "source", "line"),
)
_FROM_LATEST = (
    *("uid", "namespace", "name", "node", "owner_kind", "owner_name", "generate_name", "template_hash", "static_hash"),
    *("deployment_config", "deployer_for", "build", "catalog", "restart_policy", "phase", "reason", "message"),
    *("deleting", "initialized", "change", "relisted", "form", "seen", "at", "last_seen", "source", "line"),
    *("times_from", "is_derived", *_SHOWS),
)

_ONLY_IN_EVENTS = pl.col("only_in_events")
_WAS_REMOVED = pl.col("change").eq_missing("DELETED")
_IS_SAMPLED = pl.col("times_from") == "samples"
_OBSERVED, _INFERRED = pl.lit("observed"), pl.lit("inferred")
# How a time is known that the source states. One that was counted back from an age is rough.
_AS_STATED = pl.when(times_from="ages").then(_INFERRED).otherwise(_OBSERVED)
# How the time is known at which the source saw a change. Metrics see it only at the next scrape.
_AS_SEEN = pl.when(_IS_SAMPLED).then(_INFERRED).otherwise(_AS_STATED)

_Candidate = tuple[pl.Expr | str, pl.Expr]  # a time, and how it is known


def derive(
    pods: pl.DataFrame,
    revisions: pl.DataFrame,
    containers: pl.DataFrame,
    events: pl.DataFrame,
    workloads: pl.DataFrame,
    coverage: pl.DataFrame,
) -> pl.DataFrame:
    objects = pods.lazy().select(_FROM_LATEST).join(_from_revisions(revisions, containers), on="uid")
    objects = objects.with_columns(only_in_events=False)
    joined = objects.join(from_events.summarize(events, pods), on="uid", how="full", coalesce=True)
    named = joined.with_columns(
        *(pl.coalesce(name, f"event_{name}") for name in ("namespace", "node", "owner_kind", "owner_name", "source")),
        _ONLY_IN_EVENTS.fill_null(True),
        pl.col(_SHOWS).fill_null(False),
    )
    lives = named.with_columns(
        *_milestones(coverage),
        name=pl.coalesce("name", "event_pod"),
        rejection=pl.coalesce(pl.when(IS_REJECTED).then("reason"), "event_rejection"),
        seen_as=pl.col("form").fill_null("events"),
        watched=pl.col("watched").fill_null(False),
    ).with_columns(
        phase=pl.coalesce("phase", pl.when(pl.col("rejection").is_not_null()).then(pl.lit("Failed"))),
        deleting=pl.col("deleting").fill_null(False) | pl.col("deletion_requested").is_not_null(),
        first_seen=pl.min_horizontal("created", "event_first", "first_at", "last_seen"),
        last_seen=pl.coalesce(
            pl.when(_WAS_REMOVED).then(pl.min_horizontal("gone", "last_seen")),
            pl.when(_ONLY_IN_EVENTS | pl.col("event_gone").is_not_null()).then("gone"),
            "last_seen",
            "event_last",
        ),
        # Most times are cut to whole seconds, so a creation time that is not would shorten every life.
        lifetime_s=seconds(
            pl.min_horizontal("deletion_requested", "finished").dt.truncate("1s"), pl.col("created").dt.truncate("1s")
        ).clip(0),
    )
    lives = lives.with_columns(deleted_by=pl.when("deleting").then(pl.coalesce("event_asker", "event_deleter")))
    whole = owners.with_owners(lives.pipe(collected), workloads)
    return whole.select(_COLUMNS).sort("namespace", "subject", "first_seen", "name", "uid")


def _from_revisions(revisions: pl.DataFrame, containers: pl.DataFrame) -> pl.LazyFrame:
    """For each pod, the earliest time of each step: `stated_*` is in a field, and `seen_*` when a stream showed it."""
    is_main = pl.col("role") == "main"
    runs = (
        containers.lazy()
        .group_by("revision")
        .agg(
            restarts=pl.when(pl.col("restarts").count() > 0).then(pl.sum("restarts")),
            # A status keeps a container's last two runs, so after a second restart its first is lost.
            first_run=pl.when(is_main & (pl.col("restarts").fill_null(0) <= 1))
            .then(pl.min_horizontal("started", "last_started"))
            .min(),
            any_run=pl.when(is_main).then(pl.min_horizontal("started", "last_started")).min(),
            exited=pl.col("finished").max(),
            has_ended_container=(is_main & (pl.col("state") == "terminated")).any(),
        )
    )
    is_streamed, is_done = pl.col("change").is_not_null(), pl.col("phase").is_in(FINISHED_PHASES)
    # A stream's first revision only shows how things stood; later ones show them change.
    witnessed = pl.when(is_streamed & (pl.col("uid") == pl.col("uid").shift())).then("at")
    # The kubelet's last delete rewrites the deadline, so only the first revision that has one tells the truth.
    first_deadline = pl.col("deadline").is_not_null() & (
        pl.col("deadline").shift().is_null() | (pl.col("uid") != pl.col("uid").shift())
    )
    rows = revisions.lazy().join(runs, on="revision", how="left", maintain_order="left")
    rows = rows.select(
        "uid",
        "restarts",
        "created",
        "scheduled",
        "accepted",
        "first_run",
        "any_run",
        first_at="at",
        watched=is_streamed & ~_IS_SAMPLED,
        sampled=pl.when(_IS_SAMPLED).then(pl.min_horizontal("scheduled", "accepted", "at")),
        stated_ready=pl.coalesce(pl.when("ready").then("ready_changed"), "containers_ready_since"),
        seen_ready=pl.when(pl.col("ready") & ~pl.col("ready").shift().fill_null(False)).then(witnessed),
        seen_running=pl.when(pl.col("phase") == "Running", pl.col("phase").shift() == "Pending").then(witnessed),
        stated_request=pl.when(first_deadline).then("deletion_requested"),
        stated_deadline=pl.when(first_deadline).then("deadline"),
        seen_deleting=pl.when(pl.col("deleting") & is_streamed).then("at"),
        grace_s="grace_s",
        ended_by_itself=pl.col("has_ended_container")
        & ~pl.col("deleting")
        & pl.col("phase").is_in(["Running", "Succeeded"]),
        exited=pl.when(is_done).then("exited"),
        seen_done=pl.when(is_done & (is_streamed | pl.col("shows_transitions"))).then("at"),
    )
    latest = ("restarts", "watched", "grace_s", "ended_by_itself")
    return rows.group_by("uid").agg(pl.col(latest).max(), pl.exclude("uid", *latest).min())


def _milestones(coverage: pl.DataFrame) -> list[pl.Expr]:
    """Each milestone takes the first of its candidates that is known."""
    candidates = _on_the_way_up() | _on_the_way_down(coverage)
    return [column for name, options in candidates.items() for column in _best_of(name, options)]


def _on_the_way_up() -> dict[str, list[_Candidate]]:
    any_run = pl.col("any_run")
    # A Started event that is later than a known run is of a restart.
    first_start_event = pl.when(any_run.is_null() | (pl.col("event_started") <= any_run)).then("event_started")
    before_lost_runs = pl.when(any_run.is_not_null()).then(
        pl.min_horizontal(pl.coalesce("initialized", "accepted"), any_run)
    )
    # A snapshot keeps only the latest change of readiness, which need not be the first.
    ready_how = pl.when("watched").then(_AS_STATED).otherwise(_INFERRED)
    return {
        "created": [
            ("created", _AS_STATED),
            ("event_created", _OBSERVED),
            ("event_queued", _INFERRED),
            ("sampled", _INFERRED),
        ],
        "scheduled": [("scheduled", _OBSERVED), ("event_scheduled", _AS_STATED), ("accepted", _INFERRED)],
        "started": [
            ("first_run", _OBSERVED),
            (first_start_event, _AS_STATED),
            (before_lost_runs, _INFERRED),
            ("seen_running", _INFERRED),
        ],
        "ready": [("stated_ready", ready_how), ("seen_ready", _INFERRED)],
    }


def _on_the_way_down(coverage: pl.DataFrame) -> dict[str, list[_Candidate]]:
    # Events of a deletion do not count against an object that shows none, unless they are later than it.
    may_be_deleted = _ONLY_IN_EVENTS | pl.col("deleting")
    may_have_stopped = may_be_deleted | (pl.col("event_stop") > pl.col("last_seen"))
    stopped = pl.when(may_have_stopped & pl.col("event_failed").is_null()).then("event_stop")
    is_logged = pl.col("is_derived") | pl.col("event_gone").is_not_null()
    event_deleted = pl.when(may_be_deleted | is_logged).then("event_deleted")
    request = pl.coalesce("stated_request", event_deleted, stopped, "seen_deleting")
    is_absent = _ONLY_IN_EVENTS & (covers(coverage, "Pod") | stopped.is_not_null())
    # kubectl's watch stamps nothing, and a list shows only that the pod went some time before.
    removal_is_undated = pl.col("seen").is_null() | pl.col("relisted")
    return {
        "deletion_requested": [
            ("stated_request", _AS_SEEN),
            (event_deleted, _AS_STATED),
            (stopped, _INFERRED),
            ("seen_deleting", _INFERRED),
            (pl.when(_WAS_REMOVED & ~pl.col("relisted")).then("at"), _INFERRED),
        ],
        "deadline": [("stated_deadline", _AS_STATED), (request + pl.duration(seconds="grace_s"), _INFERRED)],
        "finished": [
            (pl.when(_ONLY_IN_EVENTS).then("event_failed"), _AS_STATED),
            ("exited", _OBSERVED),
            (pl.when(pl.col("phase").is_in(FINISHED_PHASES)).then("event_failed"), _AS_STATED),
            ("seen_done", _INFERRED),
        ],
        "gone": [
            (pl.when(removal_is_undated).then("event_gone"), _OBSERVED),
            (pl.when(_WAS_REMOVED).then("at"), pl.when("relisted").then(_INFERRED).otherwise(_AS_SEEN)),
            ("event_gone", _OBSERVED),
            (pl.when(is_absent).then("event_last"), _INFERRED),
            (_missed_by_later_list(coverage), _INFERRED),
        ],
    }


def _missed_by_later_list(coverage: pl.DataFrame) -> pl.Expr:
    """The time of the latest whole list of the pod's namespace, if that is clearly after the pod was last seen."""
    lists = coverage.filter(kind="Pod").drop_nulls("listed_at")
    by_namespace = lists.drop_nulls("namespace").group_by("namespace").agg(pl.max("listed_at"))
    own = pl.col("namespace").replace_strict(*by_namespace.get_columns(), default=None, return_dtype=TIME)
    latest = pl.max_horizontal(own, pl.lit(lists.filter("everywhere")["listed_at"].max(), TIME))
    return pl.when(latest > pl.col("last_seen") + SAME_CAPTURE).then(latest)


def _best_of(name: str, candidates: list[_Candidate]) -> tuple[pl.Expr, pl.Expr]:
    """The first known time among the candidates, and how that one is known."""
    times = [(pl.col(time) if isinstance(time, str) else time).cast(TIME) for time, _ in candidates]
    how = pl.coalesce(pl.when(time.is_not_null()).then(how) for time, (_, how) in zip(times, candidates, strict=True))
    return pl.coalesce(times).alias(name), how.alias(f"{name}_how")
