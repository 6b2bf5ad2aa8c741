"""What was read, and what is missing from it."""

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.render import plain
from podlife_kit.core.render.views.html import Html, render

_MAX_LISTED = 50


def evidence(capture: Capture) -> Html:
    clock = capture.clock
    facts = {
        "Source": ", ".join(source.name for source in capture.sources[:_MAX_LISTED])
        + (f" and {len(capture.sources) - _MAX_LISTED:,} more" if capture.sources[_MAX_LISTED:] else ""),
        "Holds": plain.describe_capture(capture),
        "Window": window(capture),
        "Namespace": capture.namespace,
        "Not used": plain.unused_kinds(capture),
        **{label.capitalize(): value for label, value in capture.origin.items()},
    }
    return render(
        "evidence",
        facts={name: value for name, value in facts.items() if value},
        limits=_limits(capture),
        lists={
            f"{counted(len(gaps := plain.describe_gaps(capture)), 'gap')} in the recording": gaps,
            f"{counted(len(capture.skipped), 'part')} of the input could not be read": [
                plain.describe_skip(skip) for skip in capture.skipped
            ],
        },
        max_listed=_MAX_LISTED,
        clock=clock,
    )


def window(capture: Capture) -> str:
    clock = capture.clock
    if not clock.dated:
        return f"the {duration((clock.now - clock.start).total_seconds())} before the capture; no date is known"
    return f"{clock.start:%Y-%m-%d %H:%M:%S} to {clock.end:%Y-%m-%d %H:%M:%S} UTC"


def _limits(capture: Capture) -> list[str]:
    has_objects, has_events = not capture.pods.is_empty(), capture.counts["events"] > 0
    unseen = capture.lives.filter(pl.col("only_in_events")).height
    scrape_s = capture.coverage.select(pl.max("resolution_s")).item()
    limits = {
        f"It has metrics, sampled every {duration(scrape_s)}: they show no message, and no shorter life.": scrape_s,
        "It has no watch history, so it shows each pod's latest state and not each change.": has_objects
        and not (scrape_s or capture.lives["watched"].any()),
        "It has no pod objects, so readiness and container states are unknown.": not has_objects,
        f"For {counted(unseen, 'pod')} there are only events, which do not show readiness.": has_objects and unseen,
        "It has no events, which are the last trace of deleted pods and refused ones.": not has_events,
        "It has no nodes, so a lost node can only be guessed at.": capture.nodes.is_empty(),
        "It is pasted text, whose ages are rounded and whose owners may be inferred from names.": (
            capture.pods["times_from"] == "ages"
        ).any(),
        "It does not state when it was captured, so its latest time stands in.": capture.clock.dated
        and capture.clock.how == "inferred",
        f"Access to some {', '.join(sorted(capture.denied))} objects was denied.": capture.denied,
    }
    return [limit for limit, holds in limits.items() if holds]
