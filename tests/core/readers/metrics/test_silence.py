"""Silence is not an ending: the staged cluster's metrics with samples dropped, shifted or cut."""

import random

import pytest

import podlife_kit as pk
from tests.helpers.metrics.series import STEP_S, changed, found, in_shards, lives, living, scrape, staged_series
from tests.helpers.metrics.thanos import deduplicated, two_replicas_deduplicated

LAST = 34  # scrape


def damaged(time, labels=lambda labels: labels):
    """`time(labels, time)` moves a sample, or drops it by giving something false."""
    return [
        {"metric": own, "values": values}
        for series in staged_series()
        for own in [labels(series["metric"])]
        if (values := [[moved, value] for at, value in series["values"] if (moved := time(own, at))])
    ]


def is_of_pod(labels):
    return labels["__name__"].startswith("kube_pod_")


def chance(seed, *of):
    return random.Random(repr((seed, of))).random()


def a_kind_is_cut(rng):
    prefix, last = rng.choice(["kube_pod_", "kube_pod_", "kube_node_", "kube_job_"]), rng.randrange(1, LAST)
    return damaged(lambda labels, t: not (labels["__name__"].startswith(prefix) and scrape(t) > last) and t)


def a_metric_is_cut(rng):
    name = rng.choice(["status_phase", "deletion_timestamp", "status_ready", "container_status_waiting_reason"])
    last = rng.randrange(20, LAST)
    return damaged(lambda labels, t: not (labels["__name__"] == f"kube_pod_{name}" and scrape(t) > last) and t)


def a_shard_is_cut(rng):
    """The other shard restarts afterwards, under a new address."""
    key, salt, last = rng.choice(["instance", "shard", "writer"]), rng.random(), rng.randrange(1, LAST)

    def sharded(labels):
        return in_shards(labels, key, salt)

    before = damaged(lambda labels, t: scrape(t) <= last + 2 * int(labels[key]) and t, sharded)
    after = damaged(lambda labels, t: labels[key] == "1" and scrape(t) > last + 4 and t, sharded)
    return before + [one | {"metric": one["metric"] | {"instance": "new"}} for one in after]


def the_exporter_restarts(rng):
    """It serves each kind when it has listed it."""
    seed, down = rng.random(), rng.randrange(5, LAST)

    def is_back(labels, t):
        return scrape(t) > down + 6 * chance(seed, labels["__name__"].split("_")[1])

    after = damaged(lambda labels, t: is_back(labels, t) and t, lambda labels: labels | {"instance": "new"})
    return changed(time=lambda t: scrape(t) < down and t) + after


def scrapes_are_dropped(rng):
    dropped = set(rng.sample(range(LAST + 1), 8))
    return changed(time=lambda t: scrape(t) not in dropped and t)


def series_end_apart(rng):
    seed = rng.random()
    return damaged(lambda labels, t: scrape(t) <= LAST - int(3 * chance(seed, labels)) and t)


def series_are_shifted(rng):
    seed = rng.random()
    return damaged(lambda labels, t: t + STEP_S * chance(seed, labels))


def samples_are_dropped(rng):
    return damaged(lambda _, t: rng.random() > 0.05 and t)


def thanos_changes_replica(rng):
    down = rng.randrange(10, LAST + 1)
    misses = [range(down, down + rng.randrange(1, 9)), rng.sample(range(LAST + 1), 3)]
    return two_replicas_deduplicated(rng.uniform(0, STEP_S), *rng.sample(misses, 2))


DAMAGES = [
    *(a_kind_is_cut, a_metric_is_cut, a_shard_is_cut, the_exporter_restarts, scrapes_are_dropped),
    *(series_end_apart, series_are_shifted, samples_are_dropped, thanos_changes_replica),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("damage", DAMAGES)
def test_lost_samples_delete_nothing_clear_nothing_and_accuse_no_one(plain, saved, damage, seed):
    capture = saved(damage(random.Random(seed)))
    for table in ("pods", "nodes", "workloads"):
        deleted, truly = (set(getattr(one, table).filter(change="DELETED")["name"]) for one in (capture, plain))
        assert deleted <= truly, table
    verdicts = pk.check(capture).verdicts
    assert {check for check, _, _ in found(plain) if verdicts[check] == "clear"} == set()
    assert {one[1:] for one in found(capture)} <= {one[1:] for one in found(plain)}


def test_the_emulated_thanos_skips_two_samples_when_it_changes_replica():
    first, second = [[t, "1"] for t in (0, 60, 120)], [[t, "1"] for t in range(4, 400, 60)]
    assert [t for t, _ in deduplicated(first, second)] == [0, 60, 120, 244, 304, 364]


def test_series_that_thanos_ends_apart_lose_no_finding(plain, saved):
    capture = saved(two_replicas_deduplicated(7, first_misses={0, 33, 34}, second_misses={5}))
    assert (living(capture), found(capture)) == (living(plain), found(plain))


def test_pods_that_the_last_scrape_lacks_are_judged_as_they_were_last_shown(plain, saved):
    capture = saved(damaged(lambda labels, t: not (is_of_pod(labels) and scrape(t) == LAST) and t))
    assert (living(capture), found(capture), capture.gaps) == (living(plain), found(plain), [])
    assert scrape(capture.lives.filter(name="store-0")["last_seen"].item().timestamp()) == LAST - 1


@pytest.mark.parametrize(("lacking", "is_gone"), [(2, False), (3, True)])
def test_it_takes_three_scrapes_to_prove_a_pod_gone_and_it_is_not_overdue_meanwhile(saved, lacking, is_gone):
    capture = saved(
        damaged(lambda labels, t: not (labels.get("pod") == "store-0" and scrape(t) > LAST - lacking) and t)
    )
    [(gone, last_seen)] = capture.lives.filter(name="store-0").select("gone", "last_seen").rows()
    assert (gone is not None, scrape(last_seen.timestamp()), capture.gaps) == (is_gone, LAST - lacking, [])


def test_shards_that_are_awake_show_what_one_exporter_does(plain, saved):
    capture = saved(changed(in_shards))
    assert (lives(capture), found(capture)) == (lives(plain), found(plain))
