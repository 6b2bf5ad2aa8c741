"""Services that lead nowhere, and the look-alikes that working clusters are full of."""

import pytest

import podlife_kit as pk
from tests.helpers.asking import ask, only, verdict
from tests.helpers.builders import event, pod, status, waiting, workload

CHECK = "no-endpoints"
HTTP = {"name": "http", "containerPort": 8080}


def service(name="web", selector=None, target=8080, protocol="TCP", **spec):
    ports = [{"port": 80, "targetPort": target, "protocol": protocol}]
    return workload(f"Service/{name}", **{"selector": selector or {"app": "web"}, "ports": ports, **spec})


def member(app="web", ports=(HTTP,), sidecars=(), labels=None, **options):
    containers = [{"name": "app", "image": "example.com/app:1", "ports": list(ports)}, *sidecars]
    labels = {"app": app} | (labels or {})
    return pod(f"{app}-0", owner=f"StatefulSet/{app}", labels=labels, spec={"containers": containers}, **options)


def database(replicas=0, created=-90_000):
    template = {"metadata": {"labels": {"app": "db"}}}
    return workload("StatefulSet/db", created=created, replicas=replicas, template=template, status={"replicas": 0})


def found(capture):
    return [(one.severity, one.subject, one.cause) for one in ask(capture, CHECK)]


class TestSelector:
    @pytest.mark.parametrize(
        ("name", "selector", "difference"),
        [
            ("web", {"app": "web-v2"}, "app=web, and no app=web-v2"),
            ("web-svc", {"run": "site"}, "app=web, tier=front, and no run=site"),
            ("web", {"app": "web", "tier": "back"}, "tier=front, and no tier=back"),
            ("entry", {"app": "wep"}, "app=web, and no app=wep"),
            ("entry", {"app.kubernetes.io/name": "web"}, "app=web, tier=front, and no app.kubernetes.io/name=web"),
            ("entry", {"App": "w_eb"}, "app=web, tier=front, and no App=w_eb"),
        ],
    )
    def test_it_names_the_near_miss(self, load, name, selector, difference):
        capture = load(service(name, selector), member(labels={"tier": "front"}), member("cache"))
        finding = only(capture, CHECK)
        assert (finding.severity, finding.cause) == ("error", "selector")
        assert finding.summary.endswith(f"fits no pod. The pods of StatefulSet/web have {difference}.")

    def test_a_lone_letter_is_no_typo(self, load):
        finding = only(load(service("shard-b", {"app": "shard-b"}), member("shard-c")), CHECK)
        assert (finding.severity, finding.cause) == ("info", "selector")

    @pytest.mark.parametrize("selector", [{"app": "flags"}, {"app": "web", "role": "replica"}, {"app": "web2"}])
    def test_one_that_is_merely_unused_is_only_noted(self, load, selector):
        capture = load(service(), service("spare", selector), member(), member("worker"))
        assert found(capture) == [("info", "Service/spare", "selector")]

    @pytest.mark.parametrize(
        ("selector", "labels"),
        [({"shard": "part-2"}, {"shard": "part-1"}), ({"app": "reports", "tier": "a"}, {"tier": "b"})],
    )
    def test_another_workloads_alike_label_is_no_typo(self, load, selector, labels):
        capture = load(service("spare", selector), member("mailer", labels=labels))
        assert found(capture) == [("info", "Service/spare", "selector")]

    def test_a_dump_without_pods_accuses_nothing(self, load):
        capture = load(service())
        assert (found(capture), verdict(capture, CHECK)) == ([], "unknown")

    def test_pods_of_another_namespace_do_not_serve_it(self, load):
        capture = load(service(selector={"app": "site"}), member(), member("site", namespace="other"))
        assert found(capture) == [("error", "Service/web", "selector")]


class TestPorts:
    @pytest.mark.parametrize(
        ("options", "severity", "cause"),
        [
            ({"target": 9090}, "warning", "port"),
            ({"target": None}, "warning", "port"),
            ({"target": "https"}, "error", "port"),
            ({"protocol": "UDP"}, "warning", "protocol"),
            ({"target": "http", "protocol": "UDP"}, "error", "protocol"),
        ],
    )
    def test_a_number_is_a_hint_and_a_name_is_proof(self, load, options, severity, cause):
        finding = only(load(service(**options), service("outside"), member()), CHECK)
        assert (finding.subject, finding.severity, finding.cause) == ("Service/web", severity, cause)
        assert ("only a hint" in (finding.explanation or "")) == (severity == "warning")

    @pytest.mark.parametrize(
        "objects",
        [
            [service(target="http"), member()],
            [service(target=9090), member(ports=[])],
            [service(target=9090), member(ports=[], sidecars=[{"name": "proxy", "ports": [{"containerPort": 15090}]}])],
            [service("web-metrics", target=8443), member()],
            [service("admin", target=9090), service(), member()],
            [service(target=9090, clusterIP="None"), member()],
            [service(ports=[{"port": 8080}, {"port": 9090}]), member()],
            [service(type="ExternalName", externalName="example.com", selector={"app": "gone"}), member()],
            [workload("Service/web", ports=[{"port": 1}]), member()],
            [service(publishNotReadyAddresses=True), member(ready=None)],
        ],
    )
    def test_what_working_clusters_have_is_clear(self, load, objects):
        capture = load(*objects, now=1000)
        assert (found(capture), verdict(capture, CHECK)) == ([], "clear")


class TestWithoutReadyPods:
    def test_a_workload_that_its_autoscaler_idles_is_quiet(self, load):
        target = {"kind": "StatefulSet", "name": "db"}
        keda = workload("HorizontalPodAutoscaler/keda-hpa-db", owner="ScaledObject/db", scaleTargetRef=target)
        objects = [service("db", {"app": "db"}), database(), event("StatefulSet/db", "SuccessfulDelete", 100), member()]
        assert found(load(*objects, keda, now=400)) == []

    def test_a_workload_that_was_scaled_to_zero_counts_for_an_hour(self, load):
        objects = [service("db", {"app": "db"}), database(), event("StatefulSet/db", "SuccessfulDelete", 100), member()]
        assert found(load(*objects, now=3700)) == [("warning", "Service/db", "scaled-to-zero")]
        assert found(load(*objects, now=3701)) == []

    def test_and_for_longer_if_a_neighbour_lost_readiness_just_after(self, load):
        objects = [service("db", {"app": "db"}), database(), event("StatefulSet/db", "SuccessfulDelete", 100)]
        finding = only(load(*objects, member(unready=120), now=9000), CHECK)
        assert finding.severity == "error"
        assert finding.summary.endswith("StatefulSet/web lost readiness just after.")
        assert found(load(*objects, member(unready=90), now=9000)) == []

    def test_unready_pods_are_a_symptom_of_their_own_finding(self, load):
        failing = member(ready=None, phase="Pending", containers=[status(waiting("ImagePullBackOff"))])
        assert verdict(load(service(), failing, now=299), CHECK) == "unknown"
        findings = {one.check: one for one in pk.check(load(service(), failing, now=900))}
        assert (findings[CHECK].cause, findings[CHECK].caused_by) == ("unready", "image-pull:shop/StatefulSet/web")

    def test_so_are_pods_that_were_never_made(self, load):
        finding = only(load(service("db", {"app": "db"}), database(replicas=2), member()), CHECK)
        assert finding.summary == "It has no endpoints: StatefulSet/db has none of its 2 pods."


def test_redaction_keeps_the_findings(load):
    services = [service(target="https"), service("db", {"app": "dbs"}), service("db-metrics", {"app": "db"}, 9187)]
    capture = load(*services, service("outside", target="http"), member(), member("db"))
    assert sorted((severity, cause) for severity, _, cause in found(pk.redact(capture))) == [
        ("error", "port"),
        ("error", "selector"),
    ]


def test_compare_calls_it_fixed_only_with_a_ready_pod_behind_it(load):
    before = load(service(selector={"app": "web-v2"}), member())
    afters = [load(service(), member()), load(member()), load(service(), member("cache"))]
    statuses = [pk.compare(before, after, checks=CHECK).findings["status"].item() for after in afters]
    assert statuses == ["fixed", "unknown", "unknown"]
