"""Text as terminals, mail, CI logs and web pages hand it on: it reads as the clean text, or clears nothing."""

import bz2
import html
import json
import re
import textwrap

import pytest

import podlife_kit as pk
from podlife_kit.core.readers.restoring import restore
from tests.helpers import builders as b
from tests.helpers import describes, tickets
from tests.helpers.corpus import CASES, inputs
from tests.helpers.dumps import JSON, YAML
from tests.helpers.text import HEALTHY, gist

TEXTS = {"ticket": tickets.TICKET, "describe": describes.POD.lstrip(), "json": JSON, "yaml": YAML}


def prefixed(prefix):
    return lambda text: "\n".join(prefix.format(n=n) + line for n, line in enumerate(text.splitlines(), 1))


def cut(width):
    return lambda text: re.sub(rf"(.{{{width}}})(?=.)", "\\1\n", text)


def by_words(text):
    return "\n".join(textwrap.fill(line, 72) for line in text.splitlines())


UNDONE = {
    "ci time": prefixed("2026-12-25T10:50:00.{n:07}Z "),
    "indented, with a time": prefixed("    2026-12-25T10:50:00Z "),
    "github job": prefixed("e2e\tRun tests\t2026-12-25T10:50:00.1234567Z "),
    "journal": prefixed("Dec 25 10:50:00 lab run.sh[12]: "),
    "time and level": prefixed("[10:50:00] [INFO] "),
    "compose": prefixed("runner-1  | "),
    "cat -n": prefixed("{n:6}\t"),
    "grep -n": prefixed("{n}:"),
    "quoted twice": prefixed(">> "),
    "quoted, in a ci log": prefixed("2026-12-25T10:50:00.{n:07}Z > "),
    "a ci log, quoted": prefixed("> 2026-12-25T10:50:00.{n:07}Z "),
    "four layers": prefixed("> [10:50:00] >> [INFO] "),
    "quoted and numbered": prefixed("{n}:> "),
    "br": lambda text: text.replace("\n", "<br>"),
    "html": lambda text: html.escape(text).replace("  ", "&nbsp; ").replace("\n", "<br />\n"),
    "nbsp": lambda text: text.replace(" ", "\u00a0"),
    "colour": lambda text: re.sub(r"\w+", "\x1b[36m\\g<0>\x1b[0m", text),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
}
WRAPPED = {
    "76": cut(76),
    "80": cut(80),
    "by words": by_words,
    "then quoted": lambda text: prefixed("> ")(cut(76)(text)),
    "with its times": lambda text: cut(100)(UNDONE["ci time"](text)),
}


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("way", UNDONE)
def test_what_was_added_comes_off(way, text):
    restored = restore(UNDONE[way](TEXTS[text]))
    assert "\n".join(restored.lines).rstrip() == "\n".join(restore(TEXTS[text]).lines).rstrip()
    assert (any(restored.stamps), restored.guessed_at) == (False, None)


@pytest.mark.parametrize(("way", "text"), [("ci time", "json"), ("colour", "yaml"), ("nbsp", "yaml"), ("br", "ticket")])
def test_every_reader_gets_the_restored_text(way, text):
    assert gist(UNDONE[way](TEXTS[text])) == gist(TEXTS[text])


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("way", WRAPPED)
def test_wrapped_lines_are_joined_as_they_were_or_the_guess_is_owned(way, text):
    restored = restore(WRAPPED[way](TEXTS[text]))
    assert restored.guessed_at or "\n".join(restored.lines).split() == "\n".join(restore(TEXTS[text]).lines).split()


def test_a_guessed_join_clears_nothing():
    assert gist(HEALTHY)[0]["crash-loop"] == gist(cut(72)(HEALTHY))[0]["crash-loop"] == "clear"
    result = pk.check(pk.read_text(by_words(HEALTHY)))
    assert "clear" not in result.verdicts.values()
    assert [(loss.line, "is wrapped" in loss.reason) for loss in result.capture.losses] == [(1, True)]


@pytest.mark.parametrize("line", ["(lab)~> kubectl get rs", "╰─$ date", "error: timed out waiting", "` "])
def test_a_prompt_an_error_or_a_closing_mark_is_no_rest_of_the_longest_line(line):
    text = "".join(f"{row:76}\n" for row in HEALTHY.splitlines()) + line
    assert restore(text).lines == text.split("\n")


def test_lines_keep_their_numbers():
    assert pk.read_text("Pods:\n\n" + cut(72)(HEALTHY)).pods["line"].to_list() == [5]


def test_no_clean_paste_is_taken_for_wrapped():
    pastes = [path for case in CASES if "wrap" not in case for path in inputs(case) if str(path).endswith(".txt")]
    assert len(pastes) > 40
    for path in pastes:
        text = path.read_text("utf-8")
        assert len(restore(text).lines) == len(text.split("\n")), path


def test_markup_in_a_dumps_message_stays():
    message = "probe failed: <h1>down</h1><br>\u00a0&amp; “out”"
    dump = json.dumps(b.event("web", "Unhealthy", 1, message), indent=2, ensure_ascii=False)
    assert pk.read_text(dump).events["message"].to_list() == [message.replace("\u00a0", " ")]


def test_bzip2_of_any_level(tmp_path):
    (tmp_path / "pods").write_bytes(bz2.compress(HEALTHY.encode(), 1))
    assert pk.load(tmp_path).counts["pods"] == 1


@pytest.mark.parametrize("name", ["pods/get-pods.log", "logs.txt", "today/logs.txt"])
def test_output_in_a_file_named_like_a_log_is_read(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(HEALTHY)
    assert pk.load(tmp_path).counts["pods"] == 1


@pytest.mark.parametrize(("dump", "notes"), [("shop/pods.json", 0), ("all.json", 1)])
def test_a_containers_log_is_left_unread_with_a_note_unless_its_place_is_sure(tmp_path, dump, notes):
    (tmp_path / "shop/web").mkdir(parents=True)
    (tmp_path / "shop/web/logs.txt").write_text(HEALTHY)
    (tmp_path / dump).write_text(json.dumps(b.pod("web")))
    capture = pk.load(tmp_path)
    assert (capture.pods["name"].to_list(), len(capture.skipped)) == (["web"], notes)


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    (tmp_path / "dump").mkdir()
    (tmp_path / "outside.txt").write_text(HEALTHY)
    (tmp_path / "dump/pods.json").write_text(json.dumps(b.pod("web")))
    (tmp_path / "dump/same.json").symlink_to("pods.json")
    (tmp_path / "dump/link.txt").symlink_to("../outside.txt")
    capture = pk.load(tmp_path / "dump")
    assert capture.pods["name"].to_list() == ["web"]
    assert [loss.source.rpartition("/")[2] for loss in capture.losses] == ["link.txt"]


@pytest.mark.parametrize("prompt", ["PS C:\\Users\\me>", "C:\\Users\\me>"])
def test_an_empty_windows_prompt_under_a_table_is_no_rest_of_its_last_row(prompt):
    capture = pk.read_text(
        f"{prompt} kubectl get pods\n"
        "NAME                   READY   STATUS             RESTARTS      AGE\n"
        "web-6f58b9dc47-x2x7k   0/1     CrashLoopBackOff   12 (2m ago)   41m\n"
        f"{prompt}\n"
    )
    assert (capture.containers["restarts"].to_list(), list(capture.skipped)) == ([12], [])
