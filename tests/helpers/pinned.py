"""Each corpus case's whole result, as its `result.yaml` pins it. `make corpus` rewrites those files for review."""

import yaml

from tests.helpers.corpus import CASES, TESTS, inputs, result_of

_FINDING = ("severity", "cause", "caused_by", "how", "summary", "pods", "nodes", "start", "end")


def described(answer):
    """What `Result.to_dict()` gave, less the paths of the sources and the advice, which tests of their own hold."""
    capture, checks = answer["capture"], answer["checks"]
    return {
        "capture": {key: capture[key] for key in ("pods", "pod_objects", "events", "nodes", "now", "now_how")},
        "skipped": [skip["reason"] for skip in capture["skipped"]],
        "findings": {
            finding["id"]: {key: finding[key] for key in _FINDING if finding[key]}
            | {"figures": {name: value for name, value in finding["metrics"].items() if value is not None}}
            for finding in answer["findings"]
        },
        "found": [name for name, check in checks.items() if check["verdict"] == "found"],
        "clear": [name for name, check in checks.items() if check["verdict"] == "clear"],
        "unknown": {name: check["reason"] for name, check in checks.items() if check["verdict"] == "unknown"},
    }


def pinned(case):
    return yaml.safe_load(_file(case).read_text("utf-8"))


def _file(case):
    return TESTS / "corpus" / case / "result.yaml"


class _Dumper(yaml.SafeDumper):
    """Lists stand on one line, so that a finding fits on a screen."""


_Dumper.add_representer(list, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True))

if __name__ == "__main__":
    for case in CASES:
        result = described(result_of(*inputs(case)).to_dict())
        _file(case).write_text(
            yaml.dump(result, None, _Dumper, sort_keys=False, width=160, allow_unicode=True), "utf-8"
        )
