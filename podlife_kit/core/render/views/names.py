"""Finds the pods of the namespace, workload or node that a reader names."""

from difflib import get_close_matches

import polars as pl

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.quota import refusals
from podlife_kit.core.frames.refusals import refusals_in

_MAX_NAMES_LISTED = 8


def matching(
    capture: Capture, *, workload: object = None, namespace: object = None, node: object = None, pod: object = None
) -> pl.DataFrame:
    """The lives that match. An unknown name is an error; a workload or a Service may have none."""
    lives = capture.lives
    for what, given in (("namespace", namespace), ("workload", workload), ("node", node), ("pod", pod)):
        if given is None or given == "":
            continue
        name = str(given)  # papermill turns a name made of digits into a number
        column = {"workload": "subject", "pod": "name"}.get(what, what)
        known, lives = lives, lives.filter(_is_named(column, name))
        if lives.is_empty() and what == "workload":
            known = pl.concat([known.select(WORKLOAD), _subjects(capture, namespace)])
        if known.filter(_is_named(column, name)).is_empty():
            raise _unknown(what, name, known[column])
    return lives


def _is_named(column: str, name: str) -> pl.Expr:
    """The name may come with its kind, and with its namespace too, as findings print it."""
    scope = pl.col("namespace").fill_null("") if column in ("subject", "name") else pl.lit("")
    return pl.format("/{}/{}", scope, column).str.ends_with(f"/{name}")


def _subjects(capture: Capture, namespace: object) -> pl.DataFrame:
    """What a finding can be about, whether it has pods or not."""
    failed_creations = capture.events.filter(reason="FailedCreate")
    subjects = pl.concat(
        [
            capture.workloads.select("namespace", subject=pl.format("{}/{}", "kind", "name")),
            capture.services.select("namespace", subject="Service/" + pl.col("name")),
            refusals(capture.events, capture.workloads).select(WORKLOAD),
            refusals_in(failed_creations, capture.workloads.clear(), capture.workloads).select(WORKLOAD),
        ]
    )
    return subjects.filter(namespace=str(namespace)) if namespace else subjects


def _unknown(what: str, name: str, valid: pl.Series) -> PodlifeError:
    names = valid.drop_nulls().unique().sort()
    if names.len() <= _MAX_NAMES_LISTED:
        return not_among(what, name, names)
    word = name.rpartition("/")[2]
    by_word = {one.rpartition("/")[2]: one for one in names.head(20_000)}
    alike = [one for one in by_word if word in one][:_MAX_NAMES_LISTED] or get_close_matches(word, by_word)
    hint = f"Similar: {', '.join(by_word[one] for one in alike)}" if alike else f"Some: {', '.join(names.head(3))}"
    return PodlifeError(f"unknown {what} {name!r}; the data has {names.len():,} others. {hint}")
