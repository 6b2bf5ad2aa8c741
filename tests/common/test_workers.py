import os
import sys
import time
from contextlib import closing

import pytest
import yaml

import podlife_kit as pk
from podlife_kit.common.workers import WorkerLostError, Workers
from podlife_kit.core.readers.objects import yaml_pool
from tests.helpers import builders as b


@pytest.fixture
def worker():
    with closing(Workers(1)) as workers:
        yield workers


def test_a_worker_is_kept_until_it_dies_and_then_replaced(worker):
    def pid():
        return worker.submit(eval, "__import__('os').getpid()").result()

    first = pid()
    assert worker.submit(print, "noise").result() is None
    assert pid() == first != os.getpid()
    with pytest.raises(WorkerLostError, match="exited with 7"):
        worker.submit(os._exit, 7).result()
    assert pid() not in (first, os.getpid())


def test_closing_ends_the_call_under_way_and_drops_the_rest(worker):
    worker.submit(abs, 1).result()
    calls = [worker.submit(time.sleep, 600) for _ in range(2)]
    worker.close()
    assert [call.cancelled() or isinstance(call.exception(), WorkerLostError) for call in calls] == [True, True]


def test_a_yaml_worker_does_not_import_polars(worker):
    assert b'"web"' in worker.submit(yaml_pool._parse_to_json, [(b"\nkind: Pod\nmetadata: {name: web}", True)]).result()
    assert "polars" not in worker.submit(eval, "list(__import__('sys').modules)").result()


def test_yaml_is_parsed_here_where_no_worker_can_be_started(tmp_path, monkeypatch):
    (tmp_path / "pods.yaml").write_text(yaml.safe_dump(b.listing(b.pod("web"))))
    for name, value in (("_WORTHWHILE_BYTES", 0), ("_BUNDLE_BYTES", 1), ("cores", lambda: 2)):
        monkeypatch.setattr(yaml_pool, name, value)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    assert pk.load(tmp_path / "pods.yaml").pods["name"].to_list() == ["web"]
