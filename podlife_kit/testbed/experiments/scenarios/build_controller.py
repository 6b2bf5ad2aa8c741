"""OpenShift's build controller, emulated: before and after its fix for pods that quota refuses."""

from podlife_kit.core.live.server import Refused
from podlife_kit.testbed.experiments.scenarios.manifests import container, now, owned_by, pod_spec, reference_to
from podlife_kit.testbed.experiments.stage import Json, Stage

_BUILD_S = 5
_BUILD_PHASE_OF_POD = {"Running": "Running", "Succeeded": "Complete", "Failed": "Failed"}


class BuildController:
    """Looks after one Build. Like the original, it creates a pod only for a build that is New."""

    def __init__(self, stage: Stage, config: str, *, sets_pending_first: bool) -> None:
        self._stage = stage
        self._sets_pending_first = sets_pending_first
        self._name = f"{config}-1"
        self._pod_name = f"{self._name}-build"
        self._has_pod = False
        self._refusal: Json | None = None
        metadata = {
            "name": self._name,
            "labels": {"buildconfig": config, "openshift.io/build-config.name": config},
            "annotations": {"openshift.io/build-config.name": config, "openshift.io/build.number": "1"},
        }
        build = {"metadata": metadata, "spec": {"strategy": {"type": "Source"}}, "status": {"phase": "New"}}
        self._build = stage.create("Build", build)

    def sync(self) -> None:
        if self._build["status"]["phase"] == "New":
            self._start()
        elif self._has_pod:
            pod_phase = self._stage.get("Pod", self._pod_name)["status"]["phase"]
            self._set_status(phase=_BUILD_PHASE_OF_POD.get(pod_phase, "Pending"))

    def _start(self) -> None:
        if self._sets_pending_first:  # The bug: if the pod is refused, the build is no longer New.
            self._set_status(phase="Pending")
        try:
            self._stage.create("Pod", self._pod())
        except Refused as refusal:
            if refusal.status != 403:
                raise
            self._report(f"Error creating build pod: {refusal.message}")
            if not self._sets_pending_first:
                self._set_status(reason="CannotCreateBuildPod", message="Failed creating build pod.")
            return
        self._has_pod = True
        self._set_status(phase="Pending", reason=None, message=None)

    def _pod(self) -> Json:
        named = {"openshift.io/build.name": self._name}
        metadata = {"name": self._pod_name, "labels": named, "annotations": named, **owned_by(self._build)}
        builder = container(self._stage, "sti-build", f"sleep {_BUILD_S}")
        return {"metadata": metadata, "spec": pod_spec(builder, restartPolicy="Never")}

    def _set_status(self, **status: str | None) -> None:
        self._build = self._stage.patch("Build", self._name, {"status": status})

    def _report(self, message: str) -> None:
        """As Kubernetes' event recorder does, a repeat raises the count of the first event."""
        if self._refusal and self._refusal["message"] == message:
            repeat = {"count": self._refusal["count"] + 1, "lastTimestamp": now()}
            self._refusal = self._stage.patch("Event", self._refusal["metadata"]["name"], repeat)
            return
        event = {
            "metadata": {"generateName": f"{self._name}."},
            "involvedObject": {**reference_to(self._build), "namespace": self._stage.namespace},
            "type": "Warning",
            "reason": "FailedCreate",
            "message": message,
            "source": {"component": "build-controller"},
            "count": 1,
            "firstTimestamp": now(),
            "lastTimestamp": now(),
        }
        self._refusal = self._stage.create("Event", event)
