import json
import os
import subprocess
import sys

import pytest
from hypothesis import settings

import podlife_kit as pk
from tests.helpers import builders

pytest_plugins = ["tests.helpers.cluster_fixtures", "tests.helpers.report_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def no_machine_credentials(tmp_path_factory):
    """No test, and no process that a test starts, can reach a cluster by the machine's own settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBECONFIG", str(tmp_path_factory.mktemp("kube") / "absent"))
        patch.setenv("PODLIFE_KUBERNETES_MIRROR", "")  # nor Kubernetes' release site
        for name in ("KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "PODLIFE_REDACT_KEY", "CI"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def load(tmp_path):
    """Loads objects or watch frames from a file, captured `now` seconds after `builders.START`."""

    def load(*objects, now=None, **options):
        path = tmp_path / f"dump-{len(list(tmp_path.iterdir()))}.json"
        is_stream = any("object" in one for one in objects)
        path.write_text("\n".join(map(json.dumps, objects)) if is_stream else json.dumps(builders.listing(*objects)))
        return pk.load(path, now=None if now is None else builders.at(now), **options)

    return load


@pytest.fixture
def podlife(tmp_path):
    """Runs the real command in `tmp_path`."""

    def podlife(*arguments, stdin=None):
        command = [sys.executable, "-m", "podlife_kit", *map(str, arguments)]
        environment = os.environ | {"COLUMNS": "200", "PYTHONUTF8": "1"}
        return subprocess.run(
            command,
            input=stdin or "",
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=environment,
            timeout=300,
        )

    return podlife
