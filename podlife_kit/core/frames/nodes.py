"""How the nodes stand as a whole."""

import polars as pl

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.window import covers


def no_worker_is_ready(capture: Capture) -> pl.Expr:
    """Then a Pending pod needs no other reason. In a cluster without workers, the control plane's nodes count."""
    nodes = capture.nodes.filter(pl.col("change").ne_missing("DELETED"))
    workers = nodes.filter(~pl.col("control_plane"))
    is_down = (workers if workers.height else nodes)["ready"].is_in(["False", "Unknown"]).fill_null(False)
    return covers(capture, "Node") & pl.lit(nodes.height > 0 and is_down.all())
