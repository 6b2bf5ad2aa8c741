"""Changes to what pods are made from."""

from collections.abc import Iterator
from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.changes.revisions import DIFFERENCES
from podlife_kit.core.capture.changes.rows import OBJECT, Captured, number_in_message, rows
from podlife_kit.core.kube.kinds import CONTROLLER_REVISIONS, WORKLOADS

_OWNER = ["namespace", "object"]
_REACTION = timedelta(seconds=5)  # a controller makes the new revision within this time of the write
_CONTROLLERS = "^system:(?:kube-controller-manager|serviceaccount:kube-system:.*-controller)$"


def of_revisions(capture: Captured) -> Iterator[pl.DataFrame]:
    differences = capture.tables[DIFFERENCES]
    if differences.is_empty():
        return
    differences = differences.with_columns(object=pl.format("{}/{}", "owner_kind", "owner_name"))
    revisions = differences.unique([*_OWNER, "number"]).lazy()
    dated = _with_writer(_with_time(revisions, capture), capture)
    facts = dated.select(*_OWNER, "number", "time", "by", "note", "source", "is_inferred")
    came_or_went = pl.when(pl.col("change") != "changed").then(pl.col("change").str.to_lowercase())
    field = pl.concat_str("setting", "key", "of " + pl.col("container"), came_or_went, separator=" ", ignore_nulls=True)
    found = differences.lazy().join(facts, on=[*_OWNER, "number"], nulls_equal=True, maintain_order="left")
    kept = {name: name for name in ("time", "object", "before", "after", "by", "note")}
    how = pl.when("is_inferred").then(pl.lit("inferred")).otherwise(pl.lit("observed"))
    yield rows(found, "template", how, field=field, revision="number", **kept)


def _with_time(revisions: pl.LazyFrame, capture: Captured) -> pl.LazyFrame:
    """A revision dates from its object's creation, unless a rollback has used an old object again."""
    is_rollback = pl.col("is_reused") | (pl.col("created") < pl.col("previous_created"))
    # A revision inherits the change-cause of the one before, unless somebody gives it its own.
    own_cause = pl.when(pl.col("change_cause").ne_missing(pl.col("previous_cause"))).then("change_cause")
    return _with_rollback_time(_with_objects(revisions, capture), capture).with_columns(
        time=pl.when(is_rollback).then("rolled_back").otherwise("created"),
        is_inferred=is_rollback & pl.col("seen").is_null(),
        note=pl.when(is_rollback).then(pl.lit("back to an earlier template")).otherwise(own_cause),
    )


def _with_objects(revisions: pl.LazyFrame, capture: Captured) -> pl.LazyFrame:
    """Adds the facts of the ReplicaSet or the like that holds each revision, and of the `previous` one's."""
    columns = ("namespace", "name", "created", "change_cause", "source")
    of_both = pl.concat(capture.latest(table.name).select(columns) for table in (WORKLOADS, CONTROLLER_REVISIONS))
    objects = of_both.lazy().sort("created").unique(["namespace", "name"], keep="last")
    previous = objects.select("namespace", previous="name", previous_created="created", previous_cause="change_cause")
    with_own = revisions.join(objects, on=["namespace", "name"], nulls_equal=True)
    return with_own.join(previous, on=["namespace", "previous"], nulls_equal=True)


def _with_rollback_time(revisions: pl.LazyFrame, capture: Captured) -> pl.LazyFrame:
    """Adds when each revision was `rolled_back` to, if it was. A watch has `seen` that.

    Otherwise only the last can be dated: by the write to its owner's template, or by when the one before it shrank.
    """
    owners = capture.workloads.lazy().sort("created").select("namespace", "template_written", object=OBJECT)
    scaled_down = pl.col("message").str.extract(r"Scaled down replica set (\S+)")
    scalings = capture.events.lazy().filter(reason="ScalingReplicaSet").group_by("namespace", previous=scaled_down)
    written = pl.when(pl.col("template_written") > pl.col("previous_created")).then("template_written")
    is_last = pl.col("number") == pl.max("number").over(_OWNER)
    return (
        revisions.join(owners.unique(_OWNER, keep="last"), on=_OWNER, how="left")
        .join(scalings.agg(previous_shrank=pl.min("last")), on=["namespace", "previous"], how="left")
        .with_columns(
            rolled_back=pl.coalesce("seen", pl.when(is_last).then(pl.min_horizontal(written, "previous_shrank")))
        )
    )


def _with_writer(revisions: pl.LazyFrame, capture: Captured) -> pl.LazyFrame:
    """The audit log's user, or else the field manager, who wrote to the owner just then."""
    history = capture.tables[WORKLOADS.name].lazy().with_columns(object=OBJECT)
    users = history.filter(~pl.col("user").str.contains(_CONTROLLERS)).select(*_OWNER, "user", time="at")
    managers = history.select(*_OWNER, manager="template_by", time="template_written")
    # A revision's time is cut to the second. One made at 54.8 says 54, and must go to the write at 54.7, not at 53.6.
    second = pl.col("time").dt.truncate("1s").alias("second")
    revisions = revisions.sort("time").with_columns(second)
    for writes in (users, managers):
        revisions = revisions.join_asof(
            writes.drop_nulls().sort("time").with_columns(second).drop("time"),
            on="second",
            by=_OWNER,
            strategy="nearest",
            tolerance=_REACTION,
            check_sortedness=False,
        )
    return revisions.with_columns(by=pl.coalesce("user", "manager")).drop("second")


def of_static_pods(capture: Captured) -> Iterator[pl.DataFrame]:
    """OpenShift's operators tell of them in events, in a namespace that is named after that of the pods:

    RevisionTriggered          new revision 7 triggered by "required configmap/config has changed"
    NodeTargetRevisionChanged  Updating node "master-0" from revision 5 to 7 because ...
    """
    updates = capture.events.filter(reason="NodeTargetRevisionChanged")
    if updates.is_empty():
        return
    triggers = capture.events.lazy().filter(pl.col("reason").is_in(["RevisionTriggered", "StartingNewRevision"]))
    triggers = triggers.select(
        "namespace",
        to=number_in_message(r"new revision (\d+)"),
        trigger=pl.col("message").str.extract(r'triggered by "(.*)"').str.replace_all('\\"', '"', literal=True),
    )
    updated = (
        updates.lazy()
        .with_columns(was=number_in_message(r"from revision (\d+)"), to=number_in_message(r"revision \d+ to (\d+)"))
        .filter(pl.col("was") > 0)
        .join(triggers.sort("trigger").unique(["namespace", "to"], keep="last"), on=["namespace", "to"], how="left")
    )
    yield rows(
        updated,
        "static-pod",
        time="last",
        namespace=pl.col("namespace").str.strip_suffix("-operator"),
        object=pl.col("name").str.strip_suffix("-operator"),
        node=pl.col("message").str.extract(r'node "([^"]+)"'),
        field=pl.lit("revision"),
        before="was",
        after="to",
        revision="to",
        by="name",
        note="trigger",
    )
