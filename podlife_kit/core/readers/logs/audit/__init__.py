"""kube-apiserver audit logs, plain or as a cloud exports them.

`envelopes` finds the entries, and `calls` keeps what is of use in each. When all files are read, `replay` applies the
calls in order of time to get each object's revisions, and `pod_events` tells who did what to each pod.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from podlife_kit.common.units import counted
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.logs.audit import calls, envelopes
from podlife_kit.core.readers.logs.audit.calls import Call, Entry
from podlife_kit.core.readers.logs.audit.clusters import Clusters
from podlife_kit.core.readers.logs.audit.pod_events import PodEvents
from podlife_kit.core.readers.logs.audit.replay import Replay
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import Complain
from podlife_kit.core.readers.observations import Observations


class AuditLogs:
    """Holds the calls of all files, since these may come in any order and overlap."""

    def __init__(self, observations: Observations) -> None:
        self._observations = observations
        self._calls: dict[object, Call] = {}
        self._clusters = Clusters()

    def read_plain(self, file: int, stream: Readable, complain: Complain) -> None:
        def leave_out(_: Any) -> list[Entry]:
            complain("an audit entry with malformed fields was left out")
            return []

        for batch in JsonStream(stream, Entry, leave_out, complain):
            for entry in (item for one in batch for item in one.items or (one,)):
                self._keep(entry, file, None, complain)

    def read_export(self, file: int, documents: Iterable[Any], complain: Complain) -> None:
        for text, cluster in (found for document in documents for found in envelopes.entries(document)):
            try:
                entry = msgspec.json.decode(text, type=Entry)
            except msgspec.DecodeError:
                complain("an audit entry that is cut short or has malformed fields was left out")
                continue
            self._keep(entry, file, cluster, complain)

    def finish(self) -> None:
        self._clusters.require_one()
        replay, events = Replay(), PodEvents()
        pending = sorted(self._calls.values(), key=calls.order, reverse=True)
        self._calls.clear()
        while pending:
            call = pending.pop()  # which frees its objects
            revisions = replay.apply(call)
            self._observations.take([*revisions, *events.of(call, revisions)], call.file)
        for (file, kind), count in Counter((call.file, call.kind) for call in replay.missed()).items():
            reason = f"logs {counted(count, 'write')} to {kind} objects without a body that can be applied"
            self._observations.lose(self._observations.files[file].name, reason)

    def _keep(self, entry: Entry, file: int, cluster: str | None, complain: Complain) -> None:
        self._clusters.note(entry, cluster, self._observations.files[file].name)
        if call := calls.of_entry(entry, file, complain):
            self._calls.setdefault(call.id or len(self._calls), call)
