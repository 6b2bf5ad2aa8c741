"""The events that repeat most."""

import polars as pl

from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.capture.model import Capture


def repeated_events(capture: Capture, top: int | None = 20) -> pl.DataFrame:
    """Events summed by workload and reason, most repeated first, each with its latest message.

    >>> from podlife_kit import load
    >>> repeated_events(load("example:churn"), top=1).select("reason", "count").row(0)
    ('Unhealthy', 8)
    """
    subjects = capture.lives.select("subject", pod_uid="uid")
    events = capture.events.join(subjects, on="pod_uid", how="left", maintain_order="left")
    own_name = pl.concat_str("kind", "name", separator="/", ignore_nulls=True)
    ranked = (
        events.lazy()
        .with_columns(subject=pl.coalesce("subject", own_name))
        .sort("last", "message")
        .group_by("namespace", "subject", "reason", "type")
        .agg(
            pl.sum("count"),
            objects=pl.col("name").n_unique(),
            first=pl.min("first"),
            last=pl.max("last"),
            message=pl.last("message"),
        )
        .sort(-pl.col("count"), "namespace", "subject", "reason", "type")
    )
    return (ranked if top is None else ranked.head(top)).pipe(collected)
