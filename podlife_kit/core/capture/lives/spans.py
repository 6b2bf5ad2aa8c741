"""Lives cut into spans of one state each, for pods and for their containers."""

import polars as pl

from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_NAMES = ("namespace", "name", "uid", "node", "subject")


def pod_spans(lives: pl.DataFrame, revisions: pl.DataFrame) -> pl.DataFrame:
    """`Running` means that readiness is unknown, as it is for a pod that only events name."""
    life = lives.lazy()
    outcome = pl.when(pl.col("phase").is_in(FINISHED_PHASES)).then("phase").otherwise(pl.lit("Failed"))
    # Text gives a state without its start. It is drawn from the pod's creation, and marked as assumed.
    undated = pl.col("first_seen")
    is_done = pl.col("phase").is_in(FINISHED_PHASES)
    first_revisions = revisions.unique("uid", keep="first")
    ran = pl.col("uid").is_in(first_revisions.filter(phase="Running")["uid"].implode())
    # A log or a Terminating row may tell only that a pod existed. Pending would claim more.
    would_show_steps = pl.col("only_in_events") | pl.col("shows_transitions")
    shows_no_step = ~would_show_steps & pl.col("phase").is_null() & pl.col("started").is_null()
    is_unstaged = pl.col("scheduled").is_null() & (pl.col("created").is_null() | (shows_no_step))
    points = [
        _point(
            life,
            pl.min_horizontal("first_seen", "scheduled", "started"),  # a static pod runs before its object is made
            pl.when(~is_unstaged).then("created_how"),
            stage=pl.when(is_unstaged).then(pl.lit("Running")).otherwise(pl.lit("Pending")),
        ),
        _point(life, "scheduled", pl.col("scheduled_how"), stage=pl.lit("Starting")),
        _point(
            life, pl.coalesce("started", pl.when(ran).then(undated)), pl.col("started_how"), stage=pl.lit("Running")
        ),
        _readiness(life, revisions),
        _point(
            life,
            pl.coalesce("deletion_requested", pl.when("deleting").then("last_seen")),
            pl.col("deletion_requested_how"),
            deleting=pl.lit(True),
        ),
        _point(life, pl.coalesce("finished", pl.when(is_done).then(undated)), pl.col("finished_how"), outcome=outcome),
    ]
    ordered = pl.concat((point.with_columns(order=order) for order, point in enumerate(points)), how="diagonal")
    filled = (
        ordered.with_columns(second=pl.col("start").dt.truncate("1s"))
        .sort("uid", "second", "order", "start", maintain_order=True)
        .with_columns(pl.col("stage", "ready", "deleting", "outcome").forward_fill().over("uid"))
        .with_columns(
            pl.col("deleting").fill_null(False),
            start=pl.col("start").cum_max().over("uid"),
            ready=pl.when(pl.col("outcome").is_null()).then("ready").otherwise(False),
        )
    )
    state = (
        pl.when(pl.col("deleting") & pl.col("ready"))
        .then(pl.lit("Terminating, Ready"))
        .when("deleting")
        .then(pl.lit("Terminating"))
        .when(pl.col("outcome").is_not_null())
        .then("outcome")
        .when("ready")
        .then(pl.lit("Ready"))
        .when((pl.col("stage") == "Running") & pl.col("ready").is_not_null())
        .then(pl.lit("Not ready"))
        .otherwise(pl.col("stage").fill_null("Pending"))
    )
    spans = _until_next(filled.with_columns(state=state), life, ["uid"], "state")
    return spans.select(*_NAMES, "state", "start", "end", "how", "ready", "deleting").pipe(collected)


def container_spans(lives: pl.DataFrame, containers: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """A snapshot knows a container's last two runs at most; earlier ones leave no span."""
    life = lives.lazy()
    rows = containers.lazy().join(life.select("uid", began=pl.coalesce("scheduled", "first_seen")), on="uid")
    from_events = (
        events.lazy()
        .filter(pl.col("container").is_not_null())
        .with_columns(uid="pod_uid", role=pl.when("init").then(pl.lit("init")).otherwise(pl.lit("main")))
        .join(life.filter("only_in_events"), on="uid", how="semi")
    )

    def point(frame: pl.LazyFrame, time: pl.Expr | str, state: str, how: str, **detail: str) -> pl.LazyFrame:
        named = frame.select("uid", "container", "role", start=time, state=pl.lit(state), how=pl.lit(how), **detail)
        return named.drop_nulls("start")

    is_waiting = pl.col("state") == "waiting"
    undated = pl.col("state").is_in(["running", "terminated"]) & pl.col("started").is_null()
    points = [
        point(rows, "last_started", "running", "observed"),
        point(rows, "last_finished", "terminated", "observed", reason="last_reason", exit_code="last_exit_code"),
        point(rows.filter(is_waiting), pl.coalesce("last_finished", "began"), "waiting", "inferred", reason="reason"),
        point(rows.filter(undated, pl.col("state") == "running"), "began", "running", "assumed"),
        point(rows, "started", "running", "observed"),
        point(rows, "finished", "terminated", "observed", reason="reason", exit_code="exit_code"),
        point(from_events.filter(pl.col("reason") == "Started"), "last", "running", "observed"),
        point(from_events.filter(pl.col("reason") == "Killing"), "last", "terminated", "inferred"),
    ]
    keys = ["uid", "role", "container"]
    ordered = pl.concat(points, how="diagonal").unique([*keys, "start", "state"], keep="last", maintain_order=True)
    spans = _until_next(ordered.sort(*keys, "start", maintain_order=True), life, keys, "start", "state")
    return spans.select(*_NAMES, "container", "role", "state", "reason", "exit_code", "start", "end", "how").pipe(
        collected
    )


def _point(life: pl.LazyFrame, time: pl.Expr | str, how: pl.Expr, **facts: pl.Expr) -> pl.LazyFrame:
    return life.select("uid", start=time, how=how.fill_null("assumed"), **facts).drop_nulls("start")


def _readiness(life: pl.LazyFrame, revisions: pl.DataFrame) -> pl.LazyFrame:
    rows = (
        revisions.lazy()
        .drop_nulls("ready")
        .join(life.select("uid", "first_seen", "started"), on="uid", maintain_order="left")
    )
    is_first = pl.col("uid").ne_missing(pl.col("uid").shift())
    # Of a pod that is on its way out, being unready says nothing about its past.
    reaches_back = is_first & (pl.col("ready") | ~pl.col("deleting"))
    since = pl.when(reaches_back).then(pl.coalesce("started", "first_seen")).otherwise(pl.coalesce("seen", "at"))
    is_dated = pl.col("ready_changed").is_not_null()
    is_exact = is_dated & (pl.col("times_from") != "samples")
    how = pl.when(is_exact).then(pl.lit("observed")).when(is_dated | ~is_first).then(pl.lit("inferred"))
    # A scrape can show a pod unready just after the kubelet dated its readiness. The later revision still comes last.
    start = pl.coalesce("ready_changed", since)
    start = pl.when(times_from="samples").then(start.cum_max().over("uid")).otherwise(start)
    changes = rows.select("uid", "ready", start=start, how=how.fill_null("assumed"))
    # A pod on a lost node is marked unready from outside; its containers' last word shows since when it was Ready.
    before_loss = rows.filter(is_first, ~pl.col("ready"), pl.col("containers_ready_since") < pl.col("ready_changed"))
    earlier = before_loss.select("uid", ready=pl.lit(True), start="containers_ready_since", how=pl.lit("inferred"))
    return pl.concat([earlier, changes.filter(is_first | (pl.col("ready") != pl.col("ready").shift()))])


def _until_next(points: pl.LazyFrame, life: pl.LazyFrame, keys: list[str], *changing: str) -> pl.LazyFrame:
    """Each point lasts until the next that differs, and the last until the pod was last seen."""
    is_new = pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in (*keys, *changing))
    continues = pl.all_horizontal(pl.col(name) == pl.col(name).shift(-1) for name in keys).fill_null(False)
    spans = points.filter(is_new).join(life.select(*_NAMES, "last_seen"), on="uid", maintain_order="left")
    end = pl.when(continues).then(pl.col("start").shift(-1)).otherwise(pl.max_horizontal("last_seen", "start"))
    return spans.with_columns(end=end, is_last=~continues).filter(pl.col("is_last") | (pl.col("end") > pl.col("start")))
