"""`python -m benchmarks [NAME...]`: the kit beside its baselines. docs/performance.md has the method."""

import argparse
import gzip
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import nbformat

from benchmarks import generate, logs, metrics
from benchmarks.generate import Size
from benchmarks.measure import PODLIFE, Run, check, found_in, planted, run, side_by_side, verify
from podlife_kit.common.errors import PodlifeError
from tests.helpers.metrics.prometheus import serving

Row = tuple[str, Run, Run | None, str]
GENERATED = Path(__file__).parent / "generated"
LARGEST = Size(150_000, 1_000_000)
LOG_BYTES = 10**9
PYYAML = """
import pathlib, sys, yaml
for file in pathlib.Path(sys.argv[1]).rglob("*.yaml"):
    list(yaml.load_all(file.read_bytes(), yaml.CSafeLoader))
"""
JQ = """.items[] | [.kind, (.metadata | .name, .namespace, .uid, .resourceVersion, .creationTimestamp,
  .deletionTimestamp, .ownerReferences, [.managedFields[]?.time]), .spec.nodeName, .spec.tolerations,
  [.spec.containers[]? | .name, .image, .livenessProbe], .status.phase, .status.conditions,
  [.status.containerStatuses[]? | .name, .ready, .restartCount, .state],
  .involvedObject, .reason, .message, .count, .firstTimestamp, .lastTimestamp]"""
CLIENT = """
from kubernetes import client, config
config.load_kube_config()
print(len(client.CoreV1Api().list_pod_for_all_namespaces().items))
"""
DESCRIBES = Path(__file__).parents[1] / "tests/clusters/incidents/text/describe-pods.txt.gz"
SPLIT_LINES = """
import re, sys, polars
split = re.compile(r":\\s+|\\s{2,}").split
rows = [split(line) for line in open(sys.argv[1])]
"""
EMPTY_REPORT = """
import nbconvert, papermill, sys
papermill.execute_notebook(sys.argv[1], sys.argv[2], kernel_name="python3", progress_bar=False)
nbconvert.HTMLExporter().from_filename(sys.argv[2])
"""


def _generated(size: Size, write: Callable[[Size, Path], None] = generate.write_json, suffix: str = ".json") -> Path:
    return _kept(f"{size.name}{suffix}", partial(write, size))


def _kept(name: str, write: Callable[[Path], None]) -> Path:
    path = GENERATED / name
    if not path.exists():
        print(f"generating {path.name}", file=sys.stderr)
        GENERATED.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=GENERATED) as scratch:
            write(Path(scratch, "draft"))
            Path(scratch, "draft").rename(path)
    return path


def _must_gather(options: argparse.Namespace) -> Path:
    return options.must_gather or _generated(Size(900, 9000), generate.write_must_gather, "")


def _faster(kit: Run, baseline: Run) -> str:
    return f"{baseline.seconds / kit.seconds:.1f} times faster"


def _as_long(kit: Run, baseline: Run) -> str:
    return f"{kit.seconds / baseline.seconds:.1f} times as long"


def yaml(options: argparse.Namespace) -> Iterator[Row]:
    tree = _must_gather(options)
    kit, baseline = side_by_side([check(tree), (sys.executable, "-c", PYYAML, tree)], options.repeats)
    if not options.must_gather:
        verify(kit, planted(3))
    yield "must-gather, against PyYAML's C loader", kit, baseline, _faster(kit, baseline)


def archive(options: argparse.Namespace) -> Iterator[Row]:
    tree = _must_gather(options)
    packed = _kept(f"{tree.name}-with-logs.tar.gz", partial(logs.write_archive, tree, LOG_BYTES))
    kit, baseline = side_by_side([(*check(packed), "--logs"), ("tar", "-tzf", packed)], options.repeats)
    verify(kit, found_in(run(check(tree))) + Counter({"crash-loop": 1}), quoted=1)
    work = f"with 1 GB of logs, as {packed.stat().st_size / 1e6:.0f} MB of tar.gz, against tar listing it"
    yield work, kit, baseline, _as_long(kit, baseline)


def json(options: argparse.Namespace) -> Iterator[Row]:
    if not shutil.which("jq"):
        raise PodlifeError("jq is not installed")
    dump = _generated(Size(28_300, 22_600))
    kit, baseline = side_by_side([check(dump), ("jq", "-c", JQ, dump)], options.repeats)
    verify(kit, planted(3))
    yield f"{dump.stat().st_size / 1e6:.0f} MB of JSON, against jq", kit, baseline, _faster(kit, baseline)


def live(options: argparse.Namespace) -> Iterator[Row]:
    from podlife_kit.core.live.server import ApiServer
    from podlife_kit.testbed import private_cluster
    from podlife_kit.testbed.experiments.stage import send

    def create(pod: generate.Json) -> None:
        path = f"/api/v1/namespaces/{pod['metadata']['namespace']}/pods"
        for field in ("uid", "resourceVersion", "managedFields"):
            del pod["metadata"][field]
        made = send(server, "POST", path, pod)
        send(server, "PUT", f"{path}/{pod['metadata']['name']}/status", made | {"status": pod["status"]})

    pods = list(generate.healthy_pods(5000))
    with private_cluster(nodes=0, controllers=False) as cluster, ThreadPoolExecutor(8) as threads:
        server = ApiServer(kubeconfig=cluster.kubeconfig)
        for namespace in {pod["metadata"]["namespace"] for pod in pods}:
            send(server, "POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
        list(threads.map(create, pods))
        commands = [check("live:"), (sys.executable, "-c", CLIENT)]
        kit, baseline = side_by_side(commands, options.repeats, KUBECONFIG=str(cluster.kubeconfig))
    verify(kit, {}, int(baseline.output))
    yield "5,000 live pods, against the client's models", kit, baseline, _faster(kit, baseline)


def largest(options: argparse.Namespace) -> Iterator[Row]:
    services = _kept("services.json", partial(generate.write_services, replace(LARGEST, services=50_000)))
    kit, baseline = side_by_side([check(_generated(LARGEST), services), check(_generated(LARGEST))], options.repeats)
    verify(kit, planted(3))
    work = "150,000 pods and 1,000,000 events with 50,000 Services, against the same without"
    yield work, kit, baseline, _as_long(kit, baseline)
    with tempfile.TemporaryDirectory() as out:
        report = run((*PODLIFE, "report", _generated(LARGEST), "--out", out))
        page_mb = max(page.stat().st_size for page in Path(out).rglob("*.html")) / 1e6
    yield "their report", report, None, f"largest page {page_mb:.1f} MB"


def scaling(options: argparse.Namespace) -> Iterator[Row]:
    starts = {
        "pods": Size(10_000, 1000),
        "events": Size(1000, 100_000),
        "revisions": Size(5000, 1000, revisions=2),
        "refusals": Size(1000, 1000, refusals=5000),
        "budgets": Size(1000, 1000, budgets=2000),
        "services": Size(5000, 1000, services=5000),
        "templates": Size(1000, 1000, templates=2000),
        "planted": Size(1000, 1000, planted=500),
    }
    for what, small in starts.items():
        large = replace(small, **{what: 10 * getattr(small, what)})
        kit, baseline = side_by_side([check(_generated(large)), check(_generated(small))], options.repeats)
        verify(kit, planted(large.planted))
        yield f"ten times the {what.replace('planted', 'findings')}", kit, baseline, _as_long(kit, baseline)
    sizes = [Size(100, 100, crashing=count) for count in (2000, 200)]
    trees = [_generated(size, logs.write_failing_must_gather, "") for size in sizes]
    kit, baseline = side_by_side([(*check(tree), "--logs") for tree in trees], options.repeats)
    verify(kit, planted(3) | {"crash-loop": sizes[0].crashing}, quoted=sizes[0].crashing)
    yield "ten times the failing containers, with their logs", kit, baseline, _as_long(kit, baseline)
    with tempfile.TemporaryDirectory() as scratch:
        answers = {scrapes: Path(scratch, f"{scrapes}.json") for scrapes in (100_000, 10_000)}
        for scrapes, path in answers.items():
            metrics.write_gappy(scrapes, path)
        kit, baseline = side_by_side([check(path) for path in answers.values()], options.repeats)
    verify(kit, {"image-pull": 1})
    yield "ten times the scrapes of one pod, with gaps", kit, baseline, _as_long(kit, baseline)


def paste(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        ticket = Path(scratch, "ticket.txt")
        ticket.write_text(generate.PASTE)
        kit, baseline = side_by_side([check(ticket), (sys.executable, "-c", "import polars")], 5 * options.repeats)
    verify(kit, {"crash-loop": 1})
    yield "a paste, against importing polars", kit, baseline, _as_long(kit, baseline)


def describes(options: argparse.Namespace) -> Iterator[Row]:
    one = gzip.decompress(DESCRIBES.read_bytes()).decode()
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch, "describes.txt")
        copies = range(10_000_000 // len(one))
        text.write_text("\n\n".join(generate.disguised(one, copy) for copy in copies))
        kit, baseline = side_by_side([check(text), (sys.executable, "-c", SPLIT_LINES, text)], options.repeats)
    verify(kit, {name: count * len(copies) for name, count in found_in(run(check(DESCRIBES))).items()})
    yield "10 MB of describes, against splitting each line once", kit, baseline, _as_long(kit, baseline)


def kubelet(options: argparse.Namespace) -> Iterator[Row]:
    small, large = (_generated(Size(0, lines), logs.write_kubelet_log, ".log") for lines in (20_000, 2_000_000))
    kit, baseline = side_by_side([check(large), check(small)], options.repeats)
    verify(kit, {"crash-loop": 1})
    more_mb = (large.stat().st_size - small.stat().st_size) / 1e6
    speed = f"{more_mb / (kit.seconds - baseline.seconds):.0f} MB/s"
    yield f"{large.stat().st_size / 1e6:.0f} MB of a kubelet's log, against a hundredth of it", kit, baseline, speed


def report(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        empty, executed, out = (Path(scratch, name) for name in ("empty.ipynb", "executed.ipynb", "report"))
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("pass")])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, empty)
        commands = [
            (*PODLIFE, "report", _must_gather(options), "--out", out),
            (sys.executable, "-c", EMPTY_REPORT, empty, executed),
        ]
        kit, baseline = side_by_side(commands, options.repeats)
        pages = len(list(out.rglob("*.ipynb")))
    yield f"a report of {pages} notebooks, against an empty one", kit, baseline, _as_long(kit, baseline)


def prometheus(options: argparse.Namespace) -> Iterator[Row]:
    if not shutil.which("prometheus"):
        raise PodlifeError("prometheus is not installed")
    with serving(_generated(Size(2000, 0), metrics.write_day, ".tsdb")) as url:
        kit = run((*check(f"prometheus:{url}"), "--since", metrics.SINCE, "--until", metrics.UNTIL))
    verify(kit, metrics.PLANTED, metrics.lives(2000))
    yield "a day of 2,000 pods from Prometheus", kit, None, f"{metrics.lives(2000):,} lives"


BENCHMARKS = {
    one.__name__: one
    for one in (yaml, archive, json, live, prometheus, largest, scaling, paste, describes, kubelet, report)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(BENCHMARKS)}")
    parser.add_argument("--must-gather", type=Path, help="an unpacked must-gather to use instead of a generated one")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"unknown benchmark {', '.join(unknown)}")
    print("| Work | Kit | Baseline | Result |\n|---|---|---|---|")
    for name in options.names or BENCHMARKS:
        try:
            for work, *runs, result in BENCHMARKS[name](options):
                cells = [f"{one.seconds:.2f} s, {one.peak_mb:,.0f} MB" if one else "" for one in runs]
                print("| " + " | ".join((work, *cells, result)) + " |", flush=True)
        except PodlifeError as missing:
            print(f"| {name} | | | not measured: {missing} |", flush=True)


if __name__ == "__main__":
    main()
