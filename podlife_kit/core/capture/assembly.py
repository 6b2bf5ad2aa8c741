"""Puts what was read together as a Capture, or says why there is nothing to look at."""

from datetime import datetime

import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.capture import coverage, dating, merge, views
from podlife_kit.core.capture.changes import faults, revisions
from podlife_kit.core.capture.model import Capture, Source
from podlife_kit.core.capture.quotes import with_quotes
from podlife_kit.core.kube.kinds import CONFIGS, JUDGED_KINDS, PODS
from podlife_kit.core.kube.messages import masked
from podlife_kit.core.readers.observations import Observations, encodable
from podlife_kit.core.readers.text.refusal import COLLECT, NOTHING

_MAX_CAUSES_SHOWN = 5


def assemble(
    frames: dict[str, pl.DataFrame],
    observations: Observations,
    hashes: dict[str, str | None],
    now: datetime | None,
    certainty: dating.Certainty | None,
) -> Capture:
    frames = views.fused_as_stated(frames)
    frames[PODS.name] = merge.with_streams_marked(frames[PODS.name])
    clock, files = dating.settle(frames, observations.files, now, certainty)
    covered = coverage.coverage(frames, list(observations.listings), files)
    gaps = sorted({*observations.gaps, *coverage.gaps_between(covered)}, key=lambda gap: (gap.start, gap.kind or ""))
    tables = merge.merge(frames, files, gaps)
    tables[faults.STEPS] = _steps(observations)
    capture = Capture(
        tables=tables | revisions.tables_of(observations.templates, tables) | {"coverage": covered},
        clock=clock,
        sources=[Source(encodable(name), sha256) for name, sha256 in hashes.items()],
        skipped=observations.skipped,
        losses=observations.losses,
        gaps=[gap._replace(reason=masked(gap.reason)) for gap in gaps],
        denied=frozenset(observations.denied),
        unused_kinds=frozenset(observations.unused_kinds),
        unsaved_columns=frozenset(observations.unkept_columns),
        origin=observations.origin,
    )
    if not any(frames[kind.table.name].height for kind in JUDGED_KINDS.values()):
        raise _nothing_to_judge(capture)
    return with_quotes(capture, observations.logs)


def _steps(observations: Observations) -> pl.DataFrame:
    """Each once, though its recording was given twice."""
    steps = pl.DataFrame(observations.steps, faults.SCHEMAS[faults.STEPS], orient="row")
    return steps.unique(["time", "step"], keep="first").sort("time", "step")


def _nothing_to_judge(capture: Capture) -> PodlifeError:
    kinds = sorted({*capture.unused_kinds, *capture.tables[CONFIGS.name]["kind"]})
    # Text of such a kind is kubectl's, though nothing was taken from it.
    skips = [one for one in capture.skipped if one.line is None and not (kinds and one.reason.startswith(NOTHING))]
    causes = [f"{skip.source}: {skip.reason}" for skip in skips]
    names = ", ".join(source.name for source in capture.sources)
    if len(causes) > _MAX_CAUSES_SHOWN:
        causes[_MAX_CAUSES_SHOWN:] = [f"and {len(causes) - _MAX_CAUSES_SHOWN} more"]
    if len(causes) == 1 and causes[0].startswith(f"{names}: "):
        return PodlifeError(causes[0])
    only = f", only {', '.join(kinds[:_MAX_CAUSES_SHOWN])}. {COLLECT}" if kinds else ""
    return PodlifeError("\n  ".join([f"{names}: holds no pods and no events{only}", *causes]))
