"""The same objects, in every form in which they are saved."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest
import yaml

import podlife_kit as pk
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.objects import yaml_pool
from tests.helpers.builders import as_events_k8s_io, at, event, frame, listing, moment, node, pod, workload

PODS = [pod(f"web-{n}") for n in range(3)]
EVENTS = [event("web-0", "Started", 1, 'with "}, {" inside'), event("web-1", "BackOff", 5, last=9, count=4)]
OBJECTS = [*PODS, *EVENTS, node("node-a")]
COUNTS = {"pod_objects": 3, "pods": 3, "events": 2, "nodes": 1}


def kindless(objects):
    return [{key: value for key, value in one.items() if key not in ("kind", "apiVersion")} for one in objects]


def typed_lists(dump):
    lists = {"Node": OBJECTS[-1:], "Pod": PODS, "Event": EVENTS}
    return [
        dump({"kind": f"{kind}List", "apiVersion": "v1", "items": kindless(items)}) for kind, items in lists.items()
    ]


def with_logs(parts):
    decoy = json.dumps(pod("decoy"))
    marker = "logs for container app of pod shop/web-0 ===="
    logs = f"\n==== START {marker}\n{decoy}\nno newline==== END {marker}\n"
    return logs.join(parts)


FORMS = {
    "list": json.dumps(listing(*OBJECTS), indent=4),
    "compact list": json.dumps(listing(*OBJECTS), separators=(",", ":")),
    "typed lists": "".join(typed_lists(json.dumps)),
    "bare array": json.dumps(kindless(OBJECTS)),
    "concatenated": "\n".join(json.dumps(one, indent=2) for one in OBJECTS),
    "lines": "\n".join(map(json.dumps, OBJECTS)),
    "watch": "\n".join(json.dumps(frame("ADDED", one)) for one in OBJECTS),
    "both event apis": json.dumps(listing(*OBJECTS, *map(as_events_k8s_io, EVENTS))),
    "cluster-info": with_logs(typed_lists(json.dumps)),
    "yaml cluster-info": with_logs([f"---\n{part}" for part in typed_lists(yaml.safe_dump)]),
    "yaml list": yaml.safe_dump(listing(*OBJECTS)),
    "yaml documents": yaml.safe_dump_all(OBJECTS),
    "yaml array": yaml.safe_dump(OBJECTS),
    "yaml joined with cat": "".join(map(yaml.safe_dump, OBJECTS)),
    "yaml with bare times": yaml.safe_dump(listing(*OBJECTS)).replace("'", ""),
    "after a prompt": "$ kubectl get all -o json\nWarning: v1 is old\n" + json.dumps(listing(*OBJECTS), indent=4),
}
DUMP = FORMS["list"].encode()


def tar(files, compression=""):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="input"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saved


@pytest.mark.parametrize("window", [limits.WINDOW_BYTES, 1200])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_capture(saved, monkeypatch, form, window):
    monkeypatch.setattr(limits, "WINDOW_BYTES", window)
    capture = pk.load(saved(FORMS[form]))
    assert (capture.counts, capture.skipped) == (COUNTS, [])
    assert capture.events.filter(reason="BackOff").select("count", "last").rows() == [(4, moment(9))]


@pytest.mark.parametrize(
    "packed",
    [
        *(gzip.compress(DUMP), lzma.compress(DUMP), bz2.compress(DUMP), zipped({"a/b": DUMP})),
        *(tar({"a/b": DUMP}), tar({"a/b": gzip.compress(DUMP)}, "gz"), tar({"b": DUMP}, "xz")),
        zipped({"inner": tar({"b": DUMP}, "gz")}),
    ],
    ids=["gz", "xz", "bz2", "zip", "tar", "tar.gz", "tar.xz", "tar.gz in zip"],
)
def test_archives_are_known_by_their_bytes(saved, packed):
    assert pk.load(saved(packed)).counts == COUNTS


def test_sources_merge_and_every_revision_is_kept_once(saved, tmp_path):
    saved(DUMP, "a.json"), saved(FORMS["yaml list"], "b.yaml"), saved(json.dumps(pod("web-0", unready=50)), "c.json")
    capture = pk.load(tmp_path / "*.json", tmp_path)
    assert capture.counts == COUNTS
    assert capture.pod_revisions.filter(name="web-0")["ready"].to_list() == [True, False]


def test_a_must_gather_is_dated_by_its_earliest_timestamp(saved):
    files = {
        "mg/timestamp": b"2025-03-01 14:01:45.5 +0200 EET m=+0.5\n2025-03-01 14:09:00.1 +0200 EET m=+435.1\n",
        "mg/namespaces/shop/core/pods.yaml": yaml.safe_dump(listing(pod("web", deleted=100))).encode(),
        "mg/namespaces/shop/pods/web/app/app/logs/current.log": json.dumps(pod("decoy")).encode(),
    }
    capture = pk.load(saved(tar(files, "gz")))
    assert (capture.clock.now, capture.clock.end, capture.clock.how) == (moment(105), moment(540), "observed")
    assert capture.pods["name"].to_list() == ["web"]
    assert pk.check(capture).rows("stuck-terminating")["overdue_s"].to_list() == [0]


def test_an_older_listing_is_not_judged_by_a_newer_ones_clock(saved):
    before = saved(json.dumps(listing(pod("old", deleted=100), PODS[0])), "before")
    after = saved(json.dumps(listing(PODS[0], pod("new", created=3600))), "after")
    assert list(pk.check(pk.load(before, after), "stuck-terminating")) == []


@pytest.mark.parametrize("window", [limits.WINDOW_BYTES, 1200])
def test_listings_that_a_loop_appended_each_keep_their_time(saved, monkeypatch, window):
    monkeypatch.setattr(limits, "WINDOW_BYTES", window)
    listings = listing(pod("old", deleted=100), *PODS), listing(*PODS, pod("new", created=3600))
    assert list(pk.check(pk.load(saved("\n".join(map(json.dumps, listings)))), "stuck-terminating")) == []


@pytest.mark.parametrize("dump_all", [yaml.safe_dump_all, lambda objects: "\n".join(map(json.dumps, objects))])
def test_a_watch_without_frames_shows_removals(saved, dump_all):
    revisions = [pod("web"), pod("web", deleted=100), pod("web", deleted=104, grace=0), pod("new", created=3600)]
    capture = pk.load(saved(dump_all(revisions)))
    assert capture.lives.filter(name="web").select("watched", "gone").row(0) == (True, moment(104))
    assert pk.check(capture).verdicts["stuck-terminating"] == "clear"


def test_a_watch_that_broke_off_is_not_judged_by_later_events(saved):
    lines = (
        frame("MODIFIED", pod("web", deleted=100)),
        frame("ERROR", {"kind": "Status", "status": "Failure", "message": "too old"}),
    )
    capture = pk.load(saved("\n".join(map(json.dumps, lines))), saved(json.dumps(event("x", "Pulled", 3600)), "events"))
    assert capture.skipped[0].reason == "the watch ended with an error: too old"
    assert list(pk.check(capture, "stuck-terminating")) == []


def test_the_build_clusters_pods_are_left_out(saved, tmp_path):
    saved(DUMP, "artifacts/e2e/gather-extra/artifacts/pods.json")
    saved(json.dumps(pod("ci-step")), "artifacts/build-resources/pods.json")
    capture = pk.load(tmp_path)
    assert (capture.counts, len(capture.skipped)) == (COUNTS, 1)


def test_secrets_never_enter(saved):
    container = {"name": "app", "env": [{"name": "A", "value": "hunter2"}], "command": ["hunter2"], "args": ["hunter2"]}
    leaky = pod(
        "web",
        spec={"containers": [container]},
        annotations={"kubectl.kubernetes.io/last-applied-configuration": "hunter2"},
    )
    secret = {"kind": "Secret", "metadata": {"name": "login"}, "data": {"a": "hunter2", "spec": "hunter2"}}
    capture = pk.load(saved(json.dumps(listing(leaky, secret))))
    assert capture.counts["pods"] == 1
    assert not any("hunter2" in table.write_json() for table in capture.tables.values())


def test_foreign_kinds_with_clashing_fields_are_passed_over(saved):
    foreign = {"kind": "Widget", "metadata": {"name": "w"}, "spec": {"replicas": "many", "strategy": "fast"}}
    namesake = workload("Build/b") | {"apiVersion": "shipwright.io/v1"}
    capture = pk.load(saved(json.dumps(listing(foreign, namesake, *OBJECTS))))
    assert (capture.counts, capture.workloads.height, capture.skipped) == (COUNTS, 0, [])


def test_gos_zero_time_is_no_time(saved):
    zeroed = event("web", "Scheduled", 7) | {"firstTimestamp": "0001-01-01T00:00:00Z"}
    assert pk.load(saved(json.dumps(zeroed))).events["first"].to_list() == [moment(7)]


def test_yaml_quirks_of_go(saved):
    text = yaml.safe_dump(listing(*PODS)).replace("    nodeName: node-a\n", "    nodeName: node-a\n    odd: =\n")
    assert "odd: =" in text
    assert pk.load(saved(text)).counts["pods"] == 3


def test_a_pod_stored_twice_counts_once_unless_it_changed(saved, tmp_path):
    def as_go_writes(value):
        return yaml.safe_dump(value).replace("'", '"')

    saved(as_go_writes(listing(*PODS) | {"kind": "PodList"}), "core/pods.yaml")
    saved(as_go_writes(PODS[0]), "pods/web-0.yaml"), saved(as_go_writes(pod("web-1", unready=9)), "pods/web-1.yaml")
    assert pk.load(tmp_path).pod_revisions["name"].to_list() == ["web-0", "web-1", "web-1", "web-2"]


def test_dropping_bulk_yaml_spares_its_neighbours(saved):
    container = {"args": ["a\n\nb\n"], "env": [{"name": "A"}], "image": "kept", "name": "app", "ports": [{"name": "p"}]}
    capture = pk.load(saved(yaml.safe_dump(pod("web", spec={"containers": [container, container | {"name": "b"}]}))))
    assert capture.containers.select("container", "image").rows() == [("app", "kept"), ("b", "kept")]


def test_yaml_lent_to_a_worker_reads_the_same(saved, monkeypatch):
    path = saved(FORMS["yaml list"])
    alone = pk.load(path)
    for name, size in (("_WORTHWHILE_BYTES", 0), ("_BUNDLE_BYTES", 1)):
        monkeypatch.setattr(yaml_pool, name, size)
    assert pk.load(path).lives.equals(alone.lives)


def test_a_recording_gives_its_gaps_denials_and_end(saved):
    lines = [
        {"podlifeRecording": 1, "origin": {"arm": "bug"}},
        frame("ADDED", PODS[0], 10),
        frame("ADDED", EVENTS[0], 10),
        {"type": "GAP", "kind": "Event", "since": at(20), "seen": at(30), "reason": "expired"},
        {"type": "UNREADABLE", "kind": "Pod", "seen": at(30), "reason": "forbidden"},
        {"type": "TICK", "seen": at(90)},
    ]
    capture = pk.load(saved("\n".join(map(json.dumps, lines))))
    assert (capture.clock.now, capture.origin) == (moment(90), {"arm": "bug"})
    assert capture.gaps == [("Event", moment(20), moment(30), "expired")]
    assert set(pk.check(capture).verdicts.values()) == {"unknown"}


class TestBadInput:
    @pytest.mark.parametrize(
        ("content", "cause"),
        [
            (b"", "is empty"),
            (b"\x7fELF\0\0\1", "is binary"),
            (b"Dear support, it is broken.", "holds no Kubernetes objects"),
            (json.dumps(listing({"kind": "Ingress", "metadata": {"name": "a"}})).encode(), "no events, only Ingress"),
            (json.dumps(listing()).encode(), "holds no pods and no events"),
            (b'{"kind": "Pod", "metadata": {"na', "is cut short"),
            (b"\x1f\x8b\x08\x00garbage-garbage", "is damaged|cut short"),
            (b'{"a":' * 100_000, "nested deeper"),
            (b"kind: Pod\nspec: " + b"[" * 100_000, "nested deeper"),
            (b'{"podlifeRecording": 2}', "format 2"),
            (gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(DUMP))))), "packed deeper"),
        ],
        ids=range(11),
    )
    def test_the_error_names_the_file_and_the_cause(self, saved, content, cause):
        with pytest.raises(pk.PodlifeError, match=f"(?s)input: .*({cause})"):
            pk.load(saved(content))

    def test_a_missing_file(self, saved):
        with pytest.raises(pk.PodlifeError, match="absent: no such file"):
            pk.load(saved(DUMP), "absent")

    def test_a_broken_file_among_good_ones_is_listed(self, saved, tmp_path):
        (
            saved(DUMP, "good.json"),
            saved(b"", "empty.json"),
            saved("kind: Pod\n a: [b\n", "bad.yaml"),
            saved("hi", "notes.md"),
        )
        capture = pk.load(tmp_path)
        assert capture.counts == COUNTS
        assert sorted(skip.source.rpartition("/")[2] for skip in capture.skipped) == ["bad.yaml", "empty.json"]

    @pytest.mark.parametrize("form", ["list", "compact list", "lines", "yaml list"])
    def test_a_cut_dump_gives_its_whole_objects(self, saved, form):
        capture = pk.load(saved(FORMS[form][: FORMS[form].index("uid-web-2")]))
        assert capture.pods["name"].to_list() == ["web-0", "web-1"]
        assert "cut short" in capture.skipped[0].reason

    def test_a_cut_archive_gives_its_whole_files(self, saved):
        noise = json.dumps(listing(*(event("x", "Pulled", n, str(hash(n / 7))) for n in range(3000)))).encode()
        capture = pk.load(saved(tar({"a": DUMP, "b": noise}, "gz")[:-9000]))
        assert capture.counts["pod_objects"] == 3
        assert "cut short" in capture.skipped[-1].reason

    def test_a_broken_line_or_field_costs_only_its_object(self, saved):
        lines = [
            json.dumps(PODS[0]),
            '{"kind": "Pod", oops}',
            json.dumps(PODS[1]).replace(at(0), "noon"),
            json.dumps(PODS[2]),
        ]
        capture = pk.load(saved("\n".join(lines)))
        assert capture.pods["name"].to_list() == ["web-0", "web-2"]
        assert len(capture.skipped) == 2

    def test_size_limits(self, saved, monkeypatch):
        monkeypatch.setattr(limits, "RATIO_FREE_BYTES", limits.MIB)
        with pytest.raises(pk.PodlifeError, match="unpacks to more than"):
            pk.load(saved(tar({"zeros": bytes(8 * limits.MIB)}, "xz")))
        monkeypatch.setattr(limits, "MAX_OBJECT_BYTES", limits.MIB)
        with pytest.raises(pk.PodlifeError, match="single object larger"):
            pk.load(saved(json.dumps(pod("web", message="x" * 8 * limits.MIB))))

    def test_an_alias_bomb(self, saved):
        levels = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
        with pytest.raises(pk.PodlifeError, match="aliases"):
            pk.load(saved(f"kind: List\na0: &a0 [1]\n{levels}items: *a11\n"))


def test_a_link_that_loops_costs_its_folder_nothing(tmp_path):
    for number in range(20):
        (tmp_path / f"{number}.json").write_text(json.dumps(pod(f"web-{number}")))
        (tmp_path / f"latest-{number}").symlink_to(f"latest-{number}")
    assert pk.load(tmp_path).pods.height == 20


LISTED_POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web-0\n  resourceVersion: "7"\n  uid: a1\n'


def test_a_pod_is_no_repeat_of_itself(tmp_path):
    (tmp_path / "dump.yaml").write_text(f"---\n{LISTED_POD}---\napiVersion: v1\nitems: []\nkind: PodList\n")
    assert pk.load(tmp_path).pods["name"].to_list() == ["web-0"]


def test_log_lines_under_a_repeated_pod_are_read(tmp_path):
    item = LISTED_POD.replace("\n", "\n  ").rstrip()
    (tmp_path / "a.yaml").write_text(f"---\napiVersion: v1\nitems:\n- {item}\nkind: PodList\n")
    line = 'I0301 12:00:00.000000 1 prober.go:107] "Probe failed" probeType="Liveness" pod="shop/web-1"'
    (tmp_path / "b.txt").write_text(f"---\n{LISTED_POD}2026-03-01T12:00:00+0000 n1 kubelet[1]: {line}\n")
    assert pk.load(tmp_path).events["name"].to_list() == ["web-1"]
