"""Answers of Prometheus' query API, as a server gives them or as someone saved them."""

from collections.abc import Iterable

import msgspec

from podlife_kit.core.readers.files.limits import UnreadableError
from podlife_kit.core.readers.files.streams import Stream
from podlife_kit.core.readers.metrics.clusters import require_one_cluster
from podlife_kit.core.readers.metrics.facts import at
from podlife_kit.core.readers.metrics.history import History, Series
from podlife_kit.core.readers.metrics.revisions import observe
from podlife_kit.core.readers.observations import Gap, Observations

_HOW_TO_PICK = "Export one of them, with its selector after each metric's name: kube_pod_info{selector}[1h]"


class _Data(msgspec.Struct):
    result: list[Series] = []


class Answer(msgspec.Struct, rename="camel"):
    status: str
    data: _Data = msgspec.field(default_factory=_Data)
    error: str = ""
    warnings: list[str] | None = None
    is_partial: bool = False  # VictoriaMetrics' word for it

    @property
    def doubts(self) -> list[str]:
        return [*(self.warnings or ()), *["the answer is partial"] * self.is_partial]


def doubt(observations: Observations, name: str, warning: str, start: float, end: float) -> None:
    """A server that warns has left something out, and it may be any pod."""
    observations.gaps.append(Gap(None, at(start), at(end), f"the server warned: {warning}"))
    observations.lose(name, f"the server warned: {warning}")


class SavedAnswers:
    """They wait for one another, since each may hold only one metric or one hour."""

    def __init__(self, observations: Observations) -> None:
        self._observations = observations
        self._answers: dict[int, Answer] = {}

    def read(self, file: int, stream: Stream) -> None:
        try:
            answer = msgspec.json.decode(stream.read(), type=Answer)
            require_numbers(answer.data.result)
        except ValueError as error:
            raise UnreadableError(f"is not one whole answer of Prometheus' query API: {error}") from None
        if answer.status != "success":
            raise UnreadableError(f"is an error that Prometheus gave: {answer.error}")
        self._answers[file] = answer

    def finish(self) -> None:
        if not self._answers:
            return
        files, first = self._observations.files, min(self._answers)
        history = History(files[first].name)
        history.add(history.respelled(one for answer in self._answers.values() for one in answer.data.result))
        require_one_cluster(history, _HOW_TO_PICK)
        heard = observe(history, self._observations, first)
        for file, answer in self._answers.items():
            for warning in answer.doubts:
                doubt(self._observations, files[file].name, warning, heard.first, heard.last)


def require_numbers(all_series: Iterable[Series]) -> None:
    for series in all_series:
        samples = series.samples
        if any(not 0 <= time < 2**33 for time, _ in samples[:1] + samples[-1:]):
            raise ValueError("a time is not in seconds")
        for value in {value for _, value in samples}:
            float(value)
