"""What a scenario file may do, on the testbed and on a borrowed cluster. The files are only read, and never run."""

import json
import re
import subprocess

import pytest

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed import reproduce
from podlife_kit.testbed.cluster.programs import CURRENT, Release
from podlife_kit.testbed.experiments.confinement.commands import COMMANDS
from podlife_kit.testbed.experiments.scenarios import find_scenario, shipped_files

HOST_PATH = {"volumes": [{"name": "h", "hostPath": {"path": "/data"}}]}
PRIVILEGED = {"initContainers": [{"name": "a", "securityContext": {"privileged": True}}]}


def manifest(kind="Pod", spec=None, api="v1", **metadata):
    return {"apiVersion": api, "kind": kind, "metadata": {"name": "a", **metadata}, "spec": spec or {}}


def templated(spec):
    return {"spec": {"template": {"spec": spec}}}


def adding(capability):
    return manifest(spec={"containers": [{"securityContext": {"capabilities": {"add": [capability]}}}]})


def patch(change):
    return ["patch", "deploy/a", "-p", json.dumps(change)]


def overrides(change):
    return ["run", "a", "--image=x", f"--overrides={json.dumps(change)}"]


@pytest.fixture
def read(tmp_path):
    """Reads a scenario whose one step is on line 3. A dict is applied; anything else is kubectl's words."""
    folder = tmp_path / "scenario"
    files = {
        "pod.yaml": manifest(),
        "good/pod.json": manifest(),
        "good/notes.txt": "not a manifest",
        "mixed/deep/host.yml": manifest(spec=HOST_PATH),
        "host.txt": {"apiVersion": "v1", "kind": "List", "items": [manifest(spec=HOST_PATH)]},
        "elsewhere.yaml": manifest(namespace="shop"),
        "node.yaml": manifest("Node"),
        "patch.json": templated(HOST_PATH),
        "../outside.yaml": manifest(),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content, indent="\t" if name.endswith(".json") else None))
    (folder / "links").mkdir()
    for link, target in (("link.yaml", "../outside.yaml"), ("links/a.yaml", "../../outside.yaml"), ("up", "..")):
        (folder / link).symlink_to(target)
    (folder / "near.yaml").symlink_to("pod.yaml")

    def read(step, more=""):
        if not isinstance(step, dict):
            step = {"kubectl": step}
        elif "kind" in step:
            step = {"apply": step}
        (folder / "my.yaml").write_text(f"bug: churn\nsteps:\n  - {json.dumps(step)}\n{more}")
        return find_scenario(folder / "my.yaml")

    return read


@pytest.mark.parametrize(
    "step",
    [
        "get pods,svc,deployments.v1.apps -o wide -lapp=a --sort-by .metadata.name",
        "get all -ojsonpath={.items[*].kind}",
        "describe Pod/a rs.apps/b",
        "delete pods --all --grace-period 0 --force --wait=false --cascade=orphan",
        "delete pod nodes",
        "logs -fp deploy/a -c app --tail=-1",
        "exec -itc app a -- kubectl delete ns -A --context x",
        "run a --image=${image} --restart=Never --command -- sh -c 'sleep 1 > /dev/null'",
        "create deploy a --image=${image} -r 2 -- sleep -n",
        "create cm a --from-file=key=pod.yaml --from-file good --from-literal=a=/etc/b",
        "create job a --from=cronjob/b",
        "create pdb a --selector=app=a --min-available=1",
        "label pods a example.com/b=c example.com/d- --overwrite",
        "set image sts/a a=example.com/b:1",
        "set env deploy a A=b/c",
        "scale --replicas 0 deploy a",
        "expose deployment a --port=80",
        "rollout undo ds/a --to-revision=1",
        "wait --for=jsonpath={.status.phase}=Failed pod/a --timeout=1m",
        "debug a --image=${image} --target=app -- true",
        "cp pod.yaml a:/tmp/",
        "apply -f near.yaml -f good/../pod.yaml,good",
        {"apply": "near.yaml"},
        {"apply": "elsewhere.yaml"},
        {"kubectl": "cordon node-1", "when": False},
        patch({"spec": {"template": {"spec": {"volumes": [{"name": "h", "hostPath": None, "emptyDir": {}}]}}}}),
        patch([{"op": "remove", "path": "/metadata/finalizers"}, {"op": "add", "path": "/spec/replicas", "value": 2}]),
        overrides({"apiVersion": "v1", "spec": {"terminationGracePeriodSeconds": 1}}),
        manifest(spec={"hostNetwork": False}, labels={"privileged": "true", "hostPath": "a"}),
        adding("NET_BIND_SERVICE"),
    ],
    ids=str,
)
def test_allowed_everywhere(read, step):
    read(step).require_fit_to_borrow("busybox")


@pytest.mark.parametrize(
    ("step", "what"),
    [
        ("get pods -A", "--all-namespaces"),
        ("get --raw /metrics", "--raw"),
        ("create --raw /api/v1/namespaces/${namespace}/pods/a/eviction -f pod.yaml", "--raw"),
        ("drain node-1 --ignore-daemonsets", "kubectl drain"),
        ("taint node node-1 a=b:NoExecute", "kubectl taint"),
        ("create pc high --value=9", "kubectl create priorityclass"),
        ("create rolebinding a --clusterrole=admin", "kubectl create rolebinding"),
        ("delete pods,nodes --all", "the kind nodes"),
        ("delete pod/a PV/b", "the kind pv"),
        ("delete --cascade node a", "the kind node"),
        ("delete -- node a", "the kind node"),
        ("delete all --all", "the kind all"),
        ("delete pods.example.com a", "the kind pods.example.com"),
        ("label ns ${namespace} pod-security.kubernetes.io/enforce-", "the kind ns"),
        ("delete namespace/${namespace}", "the kind namespace"),
        ("debug a --image=x --profile=netadmin", "--profile=netadmin"),
        ("delete -fnode.yaml", "node.yaml: the kind Node"),
        ("create -f pod.yaml,host.txt", "host.txt: a volume of type hostPath"),
        ("apply -Rf mixed", "host.yml: a volume of type hostPath"),
        ("patch deploy a --patch-file patch.json", "patch.json: a volume of type hostPath"),
        (patch(templated({"hostPID": True})), "--patch: hostPID"),
        (["patch", "deploy/a", "-pspec: {template: {spec: {hostIPC: y}}}"], "--patch: hostIPC"),
        (patch([{"op": "add", "path": "/spec/volumes/0/hostPath/path", "value": "/"}]), "--patch: a volume of type"),
        (patch([{"op": "copy", "from": "/a", "path": "/b"}]), "--patch: a patch's copy"),
        (overrides({"spec": HOST_PATH}), "--overrides: a volume of type hostPath"),
        (overrides({"kind": "Namespace"}), "--overrides: the kind Namespace"),
        (manifest("CronJob", {"jobTemplate": templated(HOST_PATH)}, "batch/v1"), "a volume of type hostPath"),
        (manifest(spec={"volumes": [{"name": "a", "nfs": {}}]}), "a volume of type nfs"),
        (manifest(spec={"containers": [{"ports": [{"hostPort": 80}]}]}), "hostPort"),
        (manifest(spec={"priorityClassName": "system-node-critical"}), "priorityClassName"),
        (manifest("Service", {"externalIPs": ["192.0.2.1"]}), "externalIPs"),
        (manifest("Namespace"), "the kind Namespace"),
        (manifest("Service", api="example.com/v1"), "the kind Service.example.com"),
        (manifest() | {"items": [manifest("PersistentVolume")]}, "the kind PersistentVolume"),
        (adding("NET_ADMIN"), "the capability NET_ADMIN"),
    ],
    ids=str,
)
def test_only_for_the_testbed(read, step, what):
    scenario = read(step)
    with pytest.raises(PodlifeError, match=rf"my\.yaml, line 3: {re.escape(what)}.* only for the testbed"):
        scenario.require_fit_to_borrow("busybox")


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("delete pods --all -A", "leave out -A"),
        ("delete pods --all --all-namespaces=true", "leave out --all-namespaces"),
        ("get pods -wnshop", "leave out -n"),
        ("get pods -l -- --user=admin", "cannot take --user"),
        ("get pods --as admin", "cannot take --as"),
        ("get pods --cache-dir=a", "cannot take --cache-dir"),
        ("get pods --profile=cpu", "cannot take --profile"),
        ("get pods -o go-template-file=../a", "unknown output format"),
        ("delete namespace other", "this names other"),
        ("delete ns/${namespace} Namespaces.v1./other", "this names other"),
        ("delete ns --all", "this names any"),
        ("delete --raw /api/v1/namespaces/${namespace}/../other", "writes only under"),
        ("debug node/node-1 --image=x", "debug only a pod"),
        ("debug a --image=x --profile sysadmin", "unknown profile"),
        ("cp a:/out.txt notes.txt", "only `cp FILE POD:PATH`"),
        ("cp pod.yaml shop/a:/tmp", "only `cp FILE POD:PATH`"),
        ("cp ../outside.yaml a:/tmp", "outside the scenario's folder"),
        ("cluster-info dump --output-directory=a", "unknown command for a step 'cluster-info'"),
        ("rollout -l a status", "unknown command for a step 'rollout -l'"),
        ("create token default", "cannot run kubectl create token"),
        ("create -f pod.yaml namespace a", "cannot run kubectl create namespace"),
        ("apply -k good", "cannot take -k"),
        ("apply -f pod.yaml --prune --all", "cannot take --prune"),
        ("run a --image=x --privileged", "cannot take --privileged"),
        ("apply -f elsewhere.yaml", "this names shop"),
        ("apply -f '*.yaml'", "cannot be read"),
        ("apply -f '\"../outside.yaml\"'", "cannot be a file's name"),
        *((f"apply -f={name}", "outside the scenario's folder") for name in ("link.yaml", "links", "up/outside.yaml")),
        *(({"apply": name}, "outside the scenario's folder") for name in ("../outside.yaml", "link.yaml", "/a.yaml")),
        ("create secret generic a --from-file=key=link.yaml", "outside the scenario's folder"),
        ("create cm a --from-env-file ../outside.yaml", "outside the scenario's folder"),
        (overrides({"metadata": {"namespace": "shop"}}), "this names shop"),
        (patch(templated(PRIVILEGED)), "a privileged container"),
        (patch([{"op": "add", "path": "/a/0/securityContext/privileged", "value": True}]), "a privileged container"),
        ({"kind": "List", "items": [manifest("Job", templated(PRIVILEGED)["spec"])]}, "a privileged container"),
        (adding("SYS_ADMIN"), "the capability SYS_ADMIN"),
        ({"until": "SELECT * FROM read_csv('pod.yaml')"}, "reads only the run's tables"),
    ],
    ids=str,
)
def test_refused_everywhere(read, step, words):
    with pytest.raises(PodlifeError, match=rf"my\.yaml, line 3: .*{re.escape(words)}"):
        read(step)


def test_parameters_and_the_image_are_filled_in_first(read):
    scenario = read("delete ${what}", "parameters: {what: pods --all}")
    with pytest.raises(PodlifeError, match=r"line 3: .*leave out -A"):
        scenario.with_parameters({"what": "pods --all -A"})
    with pytest.raises(PodlifeError, match=r"line 3: .*cannot take --privileged"):
        read("run a --image=${image}").require_fit_to_borrow("busybox --privileged")


def test_a_control_is_refused_before_anything_starts(read, api, tmp_path):
    scenario = read("get ${what}", "parameters: {what: pods}\ncontrol: {what: nodes}")
    with pytest.raises(PodlifeError, match="line 3: the kind nodes"):
        reproduce(scenario, tmp_path / "out", context="mock")
    assert (api.requests, (tmp_path / "out").exists()) == ([], False)


def test_shipped_files_need_the_testbed_only_for_faults_settings_and_traffic():
    refused = set()
    for name in shipped_files():
        try:
            find_scenario(name).require_fit_to_borrow("busybox")
        except PodlifeError:
            refused.add(name)
    assert refused == {
        *("kubelet-restart", "lost-requests", "member-outage", "stuck-terminating"),
        *("false-start", "partition-unready", "reboot-phase", "revived", "success-revoked"),
    }


@pytest.mark.testbed
def test_flags_take_a_value_where_kubectl_says_so():
    """If one did not, kubectl would read the word after it as something else than we do."""
    optional_value = {"--cascade", "--dry-run", "--validate"}
    for verb, flags in COMMANDS.items():
        command = [Release(CURRENT).folder / "bin" / "kubectl", *verb.split(), "--help"]
        manual = subprocess.run(command, capture_output=True, text=True, check=True, env={}).stdout
        theirs = {
            names.replace(", ", "|") + ("" if default in ("true", "false") or names in optional_value else "=")
            for names, default in re.findall(r"^    (-[-\w, ]+)=(.*):$", manual, re.MULTILINE)
        }
        assert set(flags.split()) - theirs <= {"--cpu-percent="}, verb  # Its help leaves out what is deprecated.
