"""The table of formats, and what a dump costs on its way through it."""

import json
import subprocess
import sys

import pytest
import yaml

import podlife_kit as pk
from podlife_kit.core.kube.schema import Metadata, Object
from podlife_kit.core.readers import formats

POD = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web-0", "namespace": "shop"}}


def test_a_new_format_is_a_reader_and_a_line(monkeypatch):
    def read_names(held, file):
        names = file.stream.read().decode().split()[1:]
        held.observations.add([Object("Pod", metadata=Metadata(name)) for name in names], file.number)

    line = formats.InputFormat("names", lambda file: file.head.startswith(b"pods!"), read_names)
    monkeypatch.setattr(formats, "FORMATS", (line, *formats.FORMATS))
    assert sorted(pk.read_text("pods! web-0 web-1").pods["name"]) == ["web-0", "web-1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"])
def test_every_unicode_encoding_is_read(tmp_path, encoding):
    (tmp_path / "pod").write_text(json.dumps(POD), encoding)
    assert pk.load(tmp_path / "pod").pods["name"].to_list() == ["web-0"]


@pytest.mark.parametrize("opening", [b"\0\0\0\0", b"\0\1\2\3", b"a\0\0\0"])
def test_zeros_at_the_start_are_no_encoding(tmp_path, opening):
    (tmp_path / "blob").write_bytes(opening + bytes(range(200)))
    with pytest.raises(pk.PodlifeError, match="is binary"):
        pk.load(tmp_path / "blob")


def test_a_dump_imports_no_text_parser(tmp_path):
    pods = json.dumps({"kind": "PodList", "items": [POD] * 600}, indent=4)
    (tmp_path / "pods.json").write_text(f"{pods}\nCluster info dumped to standard output\n")
    (tmp_path / "pod.yaml").write_text(yaml.safe_dump(POD, explicit_start=True))
    script = "import sys, podlife_kit as pk; pk.load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert "podlife_kit.core.readers.objects.yaml_files" in modules
    assert [name for name in modules if name.endswith((".readers.text.scanner", ".readers.restoring"))] == []
