"""Writes generated logs: a kubelet's journal, and those of containers, in a must-gather and its archive."""

import io
import random
import tarfile
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.generate import Size, at, crashing_pod, uid_of, write_must_gather

LAST_WORDS = "FATAL: cannot open the database"
_KINDS_OF_LINE = (
    'I0301 {time} 1 controller.go:{number}] "Reconciling" object="team-{small}/app{number}" reconcileID="{uid}"',
    "I0301 {time} 1 reflector.go:368] Caches populated for *v1.ConfigMap from k8s.io/client-go/tools/cache:243",
    'I0301 {time} 1 httplog.go:134] "HTTP" verb="GET" URI="/healthz" latency="{number}us" userAgent="kube-probe/1.31"',
    '{{"level":"info","ts":"2025-03-01T{time}Z","caller":"mvcc/index.go:214","msg":"compact","revision":{number}}}',
    "W0301 {time} 1 warnings.go:70] apps.openshift.io/v1 DeploymentConfig is deprecated in v4.14+",
)
_SAMPLE_LINES = 50_000  # Far more than gzip's window, so the logs compress no better for repeating them.
_FAILING_LOG_BYTES = 50_000


def write_kubelet_log(size: Size, path: Path) -> None:
    """A journal of `size.events` lines. One in ten is on a pod's life, and one pod crashes again and again."""
    with path.open("w") as file:
        for number in range(size.events):
            time, (turn, step) = at(number * 3000 // size.events), divmod(number, 500)
            name, uid = f"load/app{turn}-7c9d6f58b4-x2rkm", uid_of(str(turn))
            about = f'pod="{name}" podUID="{uid}"'
            message = f'"operationExecutor.MountVolume started for volume \\"kube-api-access-{uid}\\"" {about}'
            if step == 0:
                message = f'"SyncLoop ADD" source="api" pods=["{name}"]'
            elif step in (10, 20):
                change = f'{{"ID":"{uid}","Type":"ContainerStarted","Data":"{number:064x}"}}'
                message = f'"SyncLoop (PLEG): event for pod" pod="{name}" event={change}'
            elif step == 490:
                error = (
                    r"failed to \"StartContainer\" for \"app\" with CrashLoopBackOff: \"restarting failed container\""
                )
                message = f'"Error syncing pod, skipping" err="{error}" pod="load/crash-0" podUID="{uid_of("crash")}"'
            elif step % 10 == 0:
                message = f'"Probe failed" probeType="Readiness" {about} containerName="app" output="timed out"'
            wall = f"{time[5:7]}{time[8:10]} {time[11:19]}.{number % 10**6:06}"
            file.write(f"{time} node-1 kubelet[1359]: I{wall}    1359 kubelet.go:1960] {message}\n")


def write_failing_must_gather(size: Size, root: Path) -> None:
    """With a log for each of its crashing containers."""
    write_must_gather(size, root)
    log = _log(_sample(), _FAILING_LOG_BYTES) + f"{LAST_WORDS}\n".encode()
    for pod in map(crashing_pod, range(size.crashing)):
        file = root / _place_of_log(pod["metadata"]["namespace"], pod["metadata"]["name"], "app", "previous")
        file.parent.mkdir(parents=True)
        file.write_bytes(log)


def write_archive(must_gather: Path, log_bytes: int, path: Path) -> None:
    """The must-gather as a tar.gz, with so many bytes of logs spread over its containers, and one pod that crashes."""
    root, sample = next(must_gather.rglob("namespaces")).parent, _sample()
    places, draws = list(_places_of_logs(root)), random.Random(0)
    weights = [draws.lognormvariate(0, 1.5) for _ in places]  # A few containers write most of it.
    sizes = {place: int(log_bytes * weight / sum(weights)) for place, weight in zip(places, weights, strict=True)}
    pod = crashing_pod(0)
    namespace, name = pod["metadata"]["namespace"], pod["metadata"]["name"]
    planted = {
        f"namespaces/{namespace}/core/pods.yaml": yaml.dump({"kind": "PodList", "items": [pod]}).encode(),
        _place_of_log(namespace, name, "app", "previous"): f"{LAST_WORDS}\n".encode(),
    }
    files = {str(file.relative_to(root)): file for file in root.rglob("*") if file.is_file()}
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for place in sorted([*files, *sizes, *planted]):
            content = files[place].read_bytes() if place in files else planted.get(place) or _log(sample, sizes[place])
            member = tarfile.TarInfo(f"must-gather/{place}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


def _places_of_logs(root: Path) -> Iterator[str]:
    for file in sorted(root.glob("namespaces/*/pods/*/*.yaml")):
        pod = yaml.load(file.read_bytes(), yaml.CSafeLoader)
        for container in pod["spec"]["containers"]:
            yield _place_of_log(pod["metadata"]["namespace"], pod["metadata"]["name"], container["name"], "current")


def _place_of_log(namespace: str, pod: str, container: str, run: str) -> str:
    return f"namespaces/{namespace}/pods/{pod}/{container}/{container}/logs/{run}.log"


def _sample() -> bytes:
    """Lines as CRI-O stamps them."""
    draws, lines = random.Random(0), []
    for second in range(_SAMPLE_LINES):
        time = f"{at(second // 20)[11:19]}.{draws.randrange(10**6):06}"
        values = {"number": draws.randrange(10**4), "small": draws.randrange(50), "uid": uid_of(str(second))}
        lines.append(f"2025-03-01T{time}Z {draws.choice(_KINDS_OF_LINE).format(time=time, **values)}\n")
    return "".join(lines).encode()


def _log(sample: bytes, size: int) -> bytes:
    whole_lines, end, _ = (sample * (size // len(sample)) + sample[: size % len(sample)]).rpartition(b"\n")
    return whole_lines + end
