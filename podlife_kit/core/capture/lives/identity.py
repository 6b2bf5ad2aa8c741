"""Works out which pod an event is about, where the event has no uid, a static pod's hash, or only a message."""

import polars as pl

from podlife_kit.core.capture.expressions import TIME

CREATIONS = ["SuccessfulCreate", "PodCreated"]
_DELETIONS = ["SuccessfulDelete", "TaintManagerEviction", "PodDeleteRequested", "PodEvictionRequested", "PodGone"]
_NAMED_IN_MESSAGE = r"(?:(?:Created|Deleted) pod:|(?i:create|delete) Pod) ([a-z0-9][-a-z0-9.]*)"
_STATIC_HASH_LENGTH = 32
_CLOCK_SLACK_S = 5
_LONG_AGO = pl.lit(-(2**55)).cast(TIME)


def with_pods(events: pl.DataFrame, pods: pl.DataFrame) -> pl.DataFrame:
    """The events with two more columns: `pod`, a name, and `pod_uid`, the key of its life."""
    by_controller = pl.col("reason").is_in(["SuccessfulCreate", "SuccessfulDelete"])
    is_pod = pl.col("kind") == "Pod"
    in_message = pl.when(by_controller).then("message").str.extract(_NAMED_IN_MESSAGE)
    events = events.with_columns(pod=pl.when(is_pod).then("name").otherwise(in_message))
    mentions = events.select("namespace", "pod", "reason", time="first", uid=pl.when(is_pod).then("object_uid"))
    return events.with_columns(pod_uid=resolve(mentions, pods))


def resolve(mentions: pl.DataFrame, pods: pl.DataFrame) -> pl.Series:
    """The life that each row of (namespace, pod, reason, time, uid) speaks of."""
    if mentions["pod"].null_count() == mentions.height:
        return mentions["pod"].alias("uid")
    objects = pods.select("uid", "static_hash", "age_slack_s", key=_key("name"), start="created")
    doubtful = mentions["pod"].is_not_null() & ~mentions["uid"].is_in(objects["uid"].implode()).fill_null(False)
    if not doubtful.any():
        return mentions["uid"]
    rows = mentions.with_row_index("row").filter(doubtful).select("row", "reason", "time", "uid", key=_key("pod"))
    rows = _without_false_uids(rows, objects)
    nameless = rows.filter(pl.col("uid").is_null())
    by_name = _by_name_and_time(nameless, _incarnations(rows, nameless, objects))
    resolved = pl.concat([rows.drop_nulls("uid").select("row", "uid"), by_name]).sort("row")
    return mentions["uid"].clone().scatter(resolved["row"], resolved["uid"])


def _key(name: str) -> pl.Expr:
    return pl.col("namespace").fill_null("") + "/" + pl.col(name)


def _without_false_uids(rows: pl.DataFrame, objects: pl.DataFrame) -> pl.DataFrame:
    """A static pod has two uids: the kubelet's hash, and its mirror's. Pasted pods have none."""
    mirrors = objects.drop_nulls("static_hash").unique(["key", "static_hash"], keep="last")
    is_hash = pl.col("uid").str.len_bytes().eq(_STATIC_HASH_LENGTH) & ~pl.col("uid").str.contains("-", literal=True)
    made_up = objects.filter(pl.col("uid").str.contains(":", literal=True))["key"]
    is_static = pl.col("key").is_in(pl.concat([mirrors["key"], rows.filter(is_hash)["key"]]).implode())
    is_false = (is_static & ~is_hash) | pl.col("key").is_in(made_up.implode())
    linked = rows.join(mirrors.select("key", uid="static_hash", mirror="uid"), on=["key", "uid"], how="left")
    return linked.with_columns(uid=pl.coalesce("mirror", pl.when(~is_false).then("uid"))).drop("mirror")


def _incarnations(rows: pl.DataFrame, nameless: pl.DataFrame, objects: pl.DataFrame) -> pl.DataFrame:
    """Every known bearer of a name, with the time it began."""
    from_objects = objects.select("key", "uid", start=pl.col("start") - pl.duration(seconds="age_slack_s"))
    from_events = rows.drop_nulls("uid").select("key", "uid", start="time")
    known = pl.concat([from_objects, from_events]).join(nameless, on="key", how="semi")
    known = known.group_by("key", "uid").agg(pl.col("start").min()).with_columns(pl.col("start").fill_null(_LONG_AGO))
    # Where events have no uids at all, each binding of a StatefulSet-like name is a pod of its own.
    earliest = known.group_by("key").agg(earliest=pl.col("start").min() - pl.duration(seconds=_CLOCK_SLACK_S))
    bindings = (
        nameless.filter(pl.col("reason") == "Scheduled", pl.col("key").str.contains(r"-\d{1,4}$"))
        .join(earliest, on="key", how="left")
        .filter(pl.col("time").is_not_null(), (pl.col("time") < pl.col("earliest")).fill_null(True))
        .select("key", start=pl.col("time").dt.truncate("1s"))
        .unique()
    )
    number = pl.col("start").rank("ordinal").over("key").cast(pl.String)
    return pl.concat([known, bindings.select("key", uid="name:" + pl.col("key") + "#" + number, start="start")])


def _by_name_and_time(nameless: pl.DataFrame, incarnations: pl.DataFrame) -> pl.DataFrame:
    # A StatefulSet deletes a pod and creates its successor within one second, so ties need a side.
    if_created = pl.when(pl.col("reason").is_in(CREATIONS)).then(1000 * _CLOCK_SLACK_S)
    lean_ms = if_created.when(pl.col("reason").is_in(_DELETIONS)).then(-1).otherwise(999)
    leaning = (pl.col("time") + pl.duration(milliseconds=lean_ms)).cast(TIME).fill_null(_LONG_AGO)
    bearers = incarnations.with_columns(pl.col("start").cast(TIME)).sort("start", "uid")
    first_bearers = bearers.unique("key", keep="first").select("key", first_uid="uid")
    return (
        nameless.select("row", "key", start=leaning)
        .sort("start")
        .join_asof(bearers, on="start", by="key", check_sortedness=False)
        .join(first_bearers, on="key", how="left")
        .select("row", uid=pl.coalesce("uid", "first_uid", "name:" + pl.col("key")))
    )
