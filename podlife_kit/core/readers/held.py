"""What has to wait until every file is read, because one file may continue another or date it."""

from datetime import datetime
from typing import TYPE_CHECKING

from podlife_kit.core.readers import sniffing
from podlife_kit.core.readers.files import timestamps
from podlife_kit.core.readers.logs.audit import AuditLogs, envelopes
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.objects.yaml_pool import YamlPool
from podlife_kit.core.readers.observations import Observations
from podlife_kit.core.readers.sniffing.documents import has_kubectl_text, has_kubernetes_key
from podlife_kit.core.readers.sniffing.input_file import InputFile

if TYPE_CHECKING:
    from podlife_kit.core.readers.logs.kubelet.held_logs import KubeletLogs
    from podlife_kit.core.readers.metrics.answers import SavedAnswers


class Held:
    """The readers fill it, and `Reading.finish` turns what it holds into observations."""

    def __init__(self, observations: Observations, pool: YamlPool) -> None:
        self.observations = observations
        self.yaml_pool = pool
        self.listed_pods = yaml_stream.ListedPods()
        self.texts: list[tuple[int, str]] = []  # each with the number of its file
        self.files_with_quotes: set[str | None] = set()
        self.times_by_folder: dict[str, list[datetime]] = {}
        self.answers: SavedAnswers | None = None
        self.kubelet_logs: KubeletLogs | None = None
        self.audit_logs = AuditLogs(observations)

    def add_timestamp(self, file: InputFile) -> None:
        folder = file.name.rpartition("/")[0]
        self.times_by_folder.setdefault(folder, []).extend(timestamps.read(file.name, file.head))

    def add_kubelet_log(self, file: InputFile) -> InputFile | None:
        """Returns what stands around the log's lines, if the file is a ticket with more in it."""
        from podlife_kit.core.readers.logs.kubelet.held_logs import (
            KubeletLogs,
        )  # it imports polars, which no other reader needs

        self.kubelet_logs = self.kubelet_logs or KubeletLogs(self.observations)
        self.kubelet_logs.read(file.number, file.stream, file.paste)
        rest = sniffing.without_log_lines(file.paste or b"")
        return file.with_content(rest) if has_kubernetes_key(rest) or has_kubectl_text(rest) else None

    def add_audit_log(self, file: InputFile) -> None:
        self.audit_logs.read_plain(file.number, file.document.stream, file.complain)

    def add_audit_export(self, file: InputFile) -> None:
        values = envelopes.values if file.document.syntax == "json" else yaml_stream.values
        self.audit_logs.read_export(file.number, values(file.document.past_preamble(), file.complain), file.complain)

    def add_prometheus_answer(self, file: InputFile) -> None:
        from podlife_kit.core.readers.metrics.answers import SavedAnswers  # slow to import, and seldom needed

        self.answers = self.answers or SavedAnswers(self.observations)
        self.answers.read(file.number, file.document.past_preamble())
