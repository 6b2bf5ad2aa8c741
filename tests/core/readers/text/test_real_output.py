"""kubectl 1.34's own output. testbed/ holds the text of one testbed run, and the pods of the same moment."""

from pathlib import Path

import podlife_kit as pk

FOLDER = Path(__file__).parent / "testbed"


def test_text_agrees_with_the_objects_that_it_was_printed_from():
    text = pk.load(*(FOLDER / name for name in ("describe-pods.txt.gz", "get-pods-wide.txt", "get-nodes.txt")))
    objects = pk.load(FOLDER / "pods.json.gz")
    for table, keys, columns in (
        ("pods", ["namespace", "name"], ["node", "phase", "owner_kind", "owner_name"]),
        ("containers", ["namespace", "pod", "container"], ["state", "reason", "restarts", "liveness_budget_s"]),
    ):
        printed, real = (getattr(one, table).select(*keys, *columns).sort(keys).rows() for one in (text, objects))
        assert printed == real
    both = text.pods.join(objects.pods, on=["namespace", "name"], suffix="_real")
    assert (both.height, len(text.skipped)) == (26, 0)
    assert both["ready"].to_list() == both["ready_real"].fill_null(False).to_list()
    for column in ("created", "deadline"):
        assert (both[column] - both[f"{column}_real"]).dt.total_seconds().abs().max() <= 2


def test_a_healthy_rollout_in_a_watch():
    capture = pk.load(FOLDER / "get-pods-w.txt")
    old = capture.lives.filter("deleting")
    assert (capture.lives.height, old["gone"].count(), sorted(old["lifetime_s"].round())) == (8, 4, [35, 43, 44, 50])
    assert not pk.check(capture).reaches("warning")
