"""What a report was made from, and the command that makes it again."""

from collections.abc import Sequence

from podlife_kit.common.version import __version__
from podlife_kit.core.api import Result
from podlife_kit.core.render.views.evidence import window
from podlife_kit.core.render.views.html import Html
from podlife_kit.share.reports import pages
from podlife_kit.share.reports.request import Request


def provenance(results: Sequence[Result], request: Request) -> Html:
    thresholds = {check: values for result in results for check, values in result.parameters.items()}
    return pages.render(
        "provenance",
        sources=[(source, window(result.capture)) for result in results for source in result.capture.sources],
        request=request,
        thresholds=[
            f"{check}.{name}={value}" for check, values in thresholds.items() for name, value in values.items()
        ],
        version=__version__,
    )
