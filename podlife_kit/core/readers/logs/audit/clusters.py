"""Refuses audit logs of more than one cluster, in which an object would hide its namesake."""

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.readers.logs.audit.calls import Entry

# These accounts are made with the cluster and stay, so their uids tell clusters apart where no envelope names one.
_CONTROLLERS = {
    f"system:serviceaccount:kube-system:{name}-controller"
    for name in ("deployment", "replicaset", "replication", "statefulset", "daemon-set", "job", "cronjob", "node")
}
_HOW_TO_PICK = (
    "Export and name one cluster at a time: on GKE filter by resource.labels.cluster_name, location and project_id, "
    "on AKS by _ResourceId, and on EKS query one log group."
)


class Clusters:
    def __init__(self) -> None:
        self._named: dict[str, str] = {}  # each cluster, and the first file that has it
        self._uids: dict[str, dict[str, str]] = {}  # for each controller, the same by its uid

    def note(self, entry: Entry, cluster: str | None, file: str) -> None:
        if cluster:
            self._named.setdefault(cluster, file)
        if entry.user and entry.user.uid and entry.user.username in _CONTROLLERS:
            self._uids.setdefault(entry.user.username, {}).setdefault(entry.user.uid, file)

    def require_one(self) -> None:
        if len(self._named) > 1:
            raise _refusal(self._named, "")
        for controller, uids in self._uids.items():
            if len(uids) > 1:
                raise _refusal(uids, f", in which {controller} has the uids")


def _refusal(file_of: dict[str, str], told_by: str) -> PodlifeError:
    files = ", ".join(dict.fromkeys(file_of.values()))
    clusters = ", ".join(map(repr, sorted(file_of)))
    return PodlifeError(
        f"{files}: the audit entries are of {len(file_of)} clusters{told_by}: {clusters}. {_HOW_TO_PICK}"
    )
