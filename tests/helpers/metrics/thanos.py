"""An emulation of the default deduplication of Thanos (pkg/dedup/iter.go), which Debian and conda-forge lack."""

import math

from tests.helpers.metrics.series import scrape, staged_series

_FIRST_PENALTY_S = 5


def deduplicated(*replicas):
    """Takes the earliest sample on offer. The replica that lost must then wait twice the last interval."""
    taken, last, penalties = [], -math.inf, [0, 0]
    while True:
        offers = [
            (sample[0], side, sample)
            for side, samples in enumerate(replicas)
            if (sample := next((one for one in samples if one[0] > last + penalties[side]), None))
        ]
        if not offers:
            return taken
        time, winner, sample = min(offers)
        # An iterator never goes back to what it has skipped.
        replicas = [
            [one for one in samples if one[0] > last + wait] for samples, wait in zip(replicas, penalties, strict=True)
        ]
        penalties[winner], penalties[1 - winner] = 0, 2 * (time - last) if taken else _FIRST_PENALTY_S
        taken.append(sample)
        last = time


def two_replicas_deduplicated(offset_s, first_misses=(), second_misses=()):
    """The staged cluster, as if a second Prometheus had scraped the same `offset_s` later."""
    return [
        series | {"values": values}
        for series in staged_series()
        if (
            values := deduplicated(
                [sample for sample in series["values"] if scrape(sample[0]) not in first_misses],
                [[time + offset_s, value] for time, value in series["values"] if scrape(time) not in second_misses],
            )
        )
    ]
