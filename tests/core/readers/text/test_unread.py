"""What stands around data changes nothing, and what cannot be read is listed."""

import json
import quopri

import pytest
import yaml

import podlife_kit as pk
from tests.helpers import builders as b
from tests.helpers.text import HEALTHY, gist

ITEMS = [b.pod("web"), b.pod("db"), b.event("web", "Started", 1)]
LIST = yaml.safe_dump({"apiVersion": "v1", "items": ITEMS, "kind": "List", "metadata": {"resourceVersion": ""}})
LIST = LIST.replace("''", '""')
AROUND = {
    "jira": "{{noformat}}\n{}\n{{noformat}}",
    "jira code, with prose": "Hi\n{{code:yaml}}{}{{code}}\nAny idea?",
    "slack": "look: ```{}``` any idea?",
    "markdown, after a long story": "It broke again.\n" * 20 + "```yaml\n{}\n```\nAny idea?\n",
    "no fence": "Hi\n{}\nAny idea?",
}
WIDE = """NAMESPACE     NAME                                                  READY   STATUS             RESTARTS   AGE
kube-system   resolver-c86d7b9ff-j5vhp                              0/1     CrashLoopBackOff   28         16d
"""
NOT_UNDERSTOOD = {
    "a mail's source": quopri.encodestring(WIDE.encode()).decode(),
    "translated": "NOM          PRÊT   ÉTAT\nResolver_1   non    CrashLoopBackOff\n",
    "csv": "name,ready,status\nresolver,0/1,CrashLoopBackOff\n",
    "other titles": "NAME       UP    WHY\nresolver   no    CrashLoopBackOff\n",
}


@pytest.mark.parametrize("around", AROUND)
def test_a_fence_or_prose_around_a_yaml_list_changes_nothing(around):
    assert gist(AROUND[around].format(LIST.strip())) == gist(LIST)
    assert gist(LIST)[0]["crash-loop"] == "clear"


def test_what_stands_beside_a_list_is_read_too():
    capture = pk.read_text(f"```\n{LIST}```\nAnd this one:\n```\n{yaml.safe_dump(b.pod('queue'))}```")
    assert (sorted(capture.pods["name"]), capture.skipped) == (["db", "queue", "web"], [])


def test_a_list_that_lost_its_end_clears_nothing_beside_a_whole_one():
    verdicts, _, _ = gist(f"```\n{LIST}```\n```\n{LIST[:-200]}\n```")
    assert "clear" not in verdicts.values()


def test_a_tab_in_yaml_is_named():
    lines = yaml.safe_dump(b.pod("web")).splitlines()
    lines[3] = "\t" + lines[3].lstrip()
    [note] = pk.read_text("\n".join(lines)).skipped
    assert (note.line, "has a tab" in note.reason) == (4, True)
    assert gist(LIST.replace(": ", ":\t")) == gist(LIST)


@pytest.mark.parametrize("beside", [HEALTHY, json.dumps(b.pod("web"), indent=2)], ids=["a table", "json"])
@pytest.mark.parametrize("table", NOT_UNDERSTOOD)
def test_a_table_that_is_not_understood_is_listed_and_clears_nothing(table, beside):
    result = pk.check(pk.read_text(f"{beside}\nAnd over there:\n\n{NOT_UNDERSTOOD[table]}"))
    assert result.capture.losses[0].line > beside.count("\n")
    assert "clear" not in result.verdicts.values()


def test_a_table_of_something_else_is_listed_and_hides_no_pod():
    other = "NAME   CLASS   HOSTS          AGE\nshop   nginx   shop.example   3d\n"
    result = pk.check(pk.read_text(f"{HEALTHY}\nIt was Pending, Running, Failed, and then 0/1 Running.\n\n{other}"))
    assert [(note.line, note.reason) for note in result.capture.skipped] == [(6, "starts a table of an unknown kind")]
    assert result.verdicts["crash-loop"] == "clear"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("web-0 CrashLoopBackOff", "unknown"),
        ("Name   : web-0\nStatus : CrashLoopBackOff", "unknown"),
        ("<table><tr><td>web-0</td><td>CrashLoopBackOff</td></tr></table>", "unknown"),
        ("Last week it was in CrashLoopBackOff", "clear"),
    ],
)
def test_trouble_in_a_layout_that_is_not_read_clears_nothing(text, verdict):
    table = "NAME   READY   STATUS    RESTARTS   AGE\nok-0   1/1     Running   0          25m"
    assert pk.check(pk.read_text(f"{table}\n\n{text}\n")).verdicts["crash-loop"] == verdict
