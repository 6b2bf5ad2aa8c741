"""Which workloads each change touches."""

import polars as pl

from podlife_kit.core.capture.changes.revisions import USES
from podlife_kit.core.capture.changes.rows import OBJECT
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture


def config_uses(capture: Capture) -> pl.DataFrame:
    """`namespace`, `subject`, and the `object` that its template refers to."""
    used = pl.format("{}/{}", "config_kind", "config_name")
    return capture.tables[USES].select("namespace", subject=OBJECT, object=used)


@once_per_capture
def workload_changes(capture: Capture) -> pl.DataFrame:
    """Changes with a `subject`: the object itself, or each workload that uses a ConfigMap or Secret."""
    changes = capture.changes.join(config_uses(capture), on=["namespace", "object"], how="left", maintain_order="left")
    return changes.with_columns(subject=pl.coalesce("subject", "object"))


def changes_around(capture: Capture, namespace: str | None, subject: str, node: str | None = None) -> pl.DataFrame:
    """Those to a workload and to what it uses. With a node, also the node's, and none made only on another."""
    is_own = pl.col("namespace").eq_missing(namespace) & (pl.col("subject") == subject)
    if node:
        is_own = (is_own & (pl.col("node") == node).fill_null(True)) | (pl.col("object") == f"Node/{node}")
    return workload_changes(capture).filter(is_own)
