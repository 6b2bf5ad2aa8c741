"""The search, with a table of answers in place of clusters."""

import pytest

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments.bisection import Tally, between, search

RELEASES = list(map(Release, ["1.21.0", "1.21.2", "1.22.4", "1.25.3", "1.29.4", "1.33.4", "1.34.0", "1.34.3"]))


def searched(answers, repeat=1):
    """A letter for each release: the bug appears (y), does not (n), only at first (f), or the run fails (e)."""

    def trial(tried, times):
        tallies = {"y": Tally(times, times), "n": Tally(0, times), "f": Tally(1, times), "e": Tally(trouble="no CRI")}
        return [tallies[answers[RELEASES.index(release)]] for release in tried]

    return search(RELEASES, trial, repeat)


@pytest.mark.parametrize("place", range(1, 8))
@pytest.mark.parametrize(("old", "new", "change"), [("y", "n", "fixed"), ("n", "y", "broke")])
def test_the_neighbours_are_found_by_halving(place, old, new, change):
    found = searched(old * place + new * (8 - place))
    assert (found.change, found.before, found.after) == (change, RELEASES[place - 1].version, RELEASES[place].version)
    assert len(found.tested) <= 5
    assert found.tested[found.before].n == found.tested[found.after].n == 2


def test_what_lies_between_the_neighbours_is_named():
    assert searched("yyyyyyyn").unavailable == ["1.34.1", "1.34.2"]
    found = searched("yyyyennn")
    assert (found.before, found.after, found.unavailable[:5]) == ("1.25.3", "1.33.4", [f"1.{n}" for n in range(26, 31)])
    assert found.tested["1.29.4"].trouble == "no CRI"


@pytest.mark.parametrize(
    ("answers", "repeat", "change", "words"),
    [
        ("nnyynnnn", 1, "none", "Both ends agree"),
        ("yyyyfnnn", 3, "flickers", "1 of 3 runs on 1.29.4"),
        ("yyyyfnnn", 1, "flickers", "1 of 2 runs on 1.29.4"),
        ("fyyyyyyy", 2, "flickers", "1 of 2 runs on 1.21.0"),
    ],
)
def test_nothing_is_guessed(answers, repeat, change, words):
    found = searched(answers, repeat)
    assert (found.change, found.before, found.after) == (change, None, None)
    assert words in found.summary


def test_an_end_that_fails_is_an_error():
    with pytest.raises(PodlifeError, match=r"No run on Kubernetes 1\.21\.0 gave an answer: no CRI"):
        searched("eyyynnnn")


def test_a_minor_version_stands_for_its_newest_patch():
    assert between(RELEASES, Release("1.21"), Release("1.34.0")) == RELEASES[1:-1]
    with pytest.raises(PodlifeError, match=r"1\.27 cannot be had"):
        between(RELEASES, Release("1.27"), Release("1.34"))
    with pytest.raises(PodlifeError, match=r"not from 1\.34\.3 to 1\.21\.2"):
        between(RELEASES, Release("1.34"), Release("1.21"))
