"""One row per pod, deleted ones included: its milestones, and how each is known."""

import polars as pl

from podlife_kit.core.capture.coverage import SAME_CAPTURE, covers
from podlife_kit.core.capture.expressions import TIME, collected, seconds
from podlife_kit.core.capture.lives import from_events, owners
from podlife_kit.core.capture.shown import IS_REJECTED, IS_WHOLE
from podlife_kit.core.kube.reasons import FINISHED_PHASES

MILESTONES = ("created", "scheduled", "started", "ready", "deletion_requested", "deadline", "finished", "gone")
_COLUMNS = (
    *("namespace", "name", "uid", "node", "subject", "workload_kind", "workload", "owner_kind", "owner_name"),
    *("owner_how", "revision", "role", "phase"),
    *(column for milestone in MILESTONES for column in (milestone, f"{milestone}_how")),
    *("lifetime_s", "deleting", "deleted_by", "rejection", "restarts", "first_seen", "last_seen"),
    *("seen_as", "watched", "source", "line"),
)
_FROM_LATEST = (
    *("uid", "namespace", "name", "node", "owner_kind", "owner_name", "generate_name", "template_hash", "static_hash"),
    *("deployment_config", "deployer_for", "build", "catalog", "restart_policy", "phase", "reason", "message"),
    *("deleting", "initialized", "change", "relisted", "form", "seen", "at", "last_seen", "source", "line"),
)

Candidate = tuple[pl.Expr | str, str | pl.Expr]


def derive(
    pods: pl.DataFrame,
    revisions: pl.DataFrame,
    containers: pl.DataFrame,
    events: pl.DataFrame,
    workloads: pl.DataFrame,
    coverage: pl.DataFrame,
) -> pl.DataFrame:
    objects = pods.lazy().select(_FROM_LATEST).join(_from_revisions(revisions, containers), on="uid")
    joined = objects.join(from_events.summarize(events, pods), on="uid", how="full", coalesce=True)
    is_only_in_events = pl.col("form").is_null()
    was_removed = pl.col("change").eq_missing("DELETED")
    named = joined.with_columns(
        pl.coalesce(name, f"event_{name}") for name in ("namespace", "node", "owner_kind", "owner_name", "source")
    )
    lives = named.with_columns(
        *_milestones(is_only_in_events, coverage),
        name=pl.coalesce("name", "event_pod"),
        rejection=pl.coalesce(pl.when(IS_REJECTED).then("reason"), "event_rejection"),
        seen_as=pl.col("form").fill_null("events"),
        watched=pl.col("watched").fill_null(False),
    ).with_columns(
        phase=pl.coalesce("phase", pl.when(pl.col("rejection").is_not_null()).then(pl.lit("Failed"))),
        deleting=pl.col("deleting").fill_null(False) | pl.col("deletion_requested").is_not_null(),
        first_seen=pl.min_horizontal("created", "event_first", "first_at", "last_seen"),
        last_seen=pl.coalesce(
            pl.when(was_removed).then(pl.min_horizontal("gone", "last_seen")),
            pl.when(is_only_in_events | pl.col("event_gone").is_not_null()).then("gone"),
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
    is_main = pl.col("role") == "main"
    runs = (
        containers.lazy()
        .group_by("revision")
        .agg(
            restarts=pl.when(pl.col("restarts").count() > 0).then(pl.sum("restarts")),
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
        watched=is_streamed & (pl.col("form") != "metrics"),
        sampled=pl.when(form="metrics").then(pl.min_horizontal("scheduled", "accepted", "at")),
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
        seen_done=pl.when(is_done & (is_streamed | IS_WHOLE)).then("at"),
    )
    latest = ("restarts", "watched", "grace_s", "ended_by_itself")
    return rows.group_by("uid").agg(pl.col(latest).max(), pl.exclude("uid", *latest).min())


def _milestones(is_only_in_events: pl.Expr, coverage: pl.DataFrame) -> list[pl.Expr]:
    stated = pl.when(pl.col("form") == "text").then(pl.lit("inferred")).otherwise(pl.lit("observed"))
    # Metrics hold a few exact times, and date the rest to within a scrape.
    seen = pl.when(form="metrics").then(pl.lit("inferred")).otherwise(stated)
    # A snapshot keeps only the latest change of readiness, which need not be the first.
    ready_how = (
        pl.when(pl.col("watched") & (pl.col("form") != "text")).then(pl.lit("observed")).otherwise(pl.lit("inferred"))
    )
    may_be_deleted = is_only_in_events | pl.col("deleting") | (pl.col("event_stop") > pl.col("last_seen"))
    stopped = pl.when(may_be_deleted & pl.col("event_failed").is_null()).then("event_stop")
    is_logged = (pl.col("form") == "log") | pl.col("event_gone").is_not_null()
    event_deleted = pl.when(is_only_in_events | pl.col("deleting") | is_logged).then("event_deleted")
    was_removed = pl.col("change").eq_missing("DELETED")
    is_absent = is_only_in_events & (covers(coverage, "Pod") | stopped.is_not_null())
    request = pl.coalesce("stated_request", event_deleted, stopped, "seen_deleting")
    candidates: dict[str, list[Candidate]] = {
        "created": [
            ("created", stated),
            ("event_created", "observed"),
            ("event_queued", "inferred"),
            ("sampled", "inferred"),
        ],
        "scheduled": [("scheduled", "observed"), ("event_scheduled", stated), ("accepted", "inferred")],
        "started": [
            ("first_run", "observed"),
            (
                pl.when(pl.col("any_run").is_null() | (pl.col("event_started") <= pl.col("any_run"))).then(
                    "event_started"
                ),
                stated,
            ),
            (
                pl.when(pl.col("any_run").is_not_null()).then(
                    pl.min_horizontal(pl.coalesce("initialized", "accepted"), "any_run")
                ),
                "inferred",
            ),
            ("seen_running", "inferred"),
        ],
        "ready": [("stated_ready", ready_how), ("seen_ready", "inferred")],
        "deletion_requested": [
            ("stated_request", seen),
            (event_deleted, stated),
            (stopped, "inferred"),
            ("seen_deleting", "inferred"),
            (pl.when(was_removed & ~pl.col("relisted")).then("at"), "inferred"),
        ],
        "deadline": [("stated_deadline", stated), (request + pl.duration(seconds="grace_s"), "inferred")],
        "finished": [
            (pl.when(is_only_in_events).then("event_failed"), stated),
            ("exited", "observed"),
            (pl.when(pl.col("phase").is_in(FINISHED_PHASES)).then("event_failed"), stated),
            ("seen_done", "inferred"),
        ],
        "gone": [
            # kubectl's watch stamps nothing.
            (pl.when(pl.col("seen").is_null() | pl.col("relisted")).then("event_gone"), "observed"),
            (pl.when(was_removed).then("at"), pl.when("relisted").then(pl.lit("inferred")).otherwise(seen)),
            ("event_gone", "observed"),
            (pl.when(is_absent).then("event_last"), "inferred"),
            (_missed_by_later_list(coverage), "inferred"),
        ],
    }
    return [column for name, options in candidates.items() for column in _best_of(name, options)]


def _missed_by_later_list(coverage: pl.DataFrame) -> pl.Expr:
    lists = coverage.filter(kind="Pod").drop_nulls("listed_at")
    by_namespace = lists.drop_nulls("namespace").group_by("namespace").agg(pl.max("listed_at"))
    own = pl.col("namespace").replace_strict(*by_namespace.get_columns(), default=None, return_dtype=TIME)
    latest = pl.max_horizontal(own, pl.lit(lists.filter("everywhere")["listed_at"].max(), TIME))
    return pl.when(latest > pl.col("last_seen") + SAME_CAPTURE).then(latest)


def _best_of(name: str, candidates: list[Candidate]) -> tuple[pl.Expr, pl.Expr]:
    """The first known time among the candidates, and how that one is known."""
    times = [(pl.col(time) if isinstance(time, str) else time).cast(TIME) for time, _ in candidates]
    hows = [pl.lit(how) if isinstance(how, str) else how for _, how in candidates]
    how = pl.coalesce(pl.when(time.is_not_null()).then(how) for time, how in zip(times, hows, strict=True))
    return pl.coalesce(times).alias(name), how.alias(f"{name}_how")
