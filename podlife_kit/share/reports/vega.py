"""The script that draws a page's charts."""

from contextlib import closing, suppress
from functools import cache, partial
from importlib.metadata import version

import vl_convert
from markupsafe import Markup

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import cache_folder
from podlife_kit.common.workers import WorkerLostError, Workers
from podlife_kit.core.render.views.html import VEGA_LITE


@cache
def vega_script() -> Markup:
    """It takes seconds to make, so it is kept for the next report."""
    kept = cache_folder() / f"vega-{version('vl-convert-python')}-{VEGA_LITE}.js"
    script = ""
    with suppress(OSError, UnicodeDecodeError):
        script = kept.read_text(encoding="utf-8")
    if not script:
        script = _bundled()
        with suppress(PodlifeError):  # the home folder may be read-only
            write_atomically(kept, script.encode())
    return Markup(script.replace("</script", r"<\/script").replace("<!--", r"\x3C!--"))


def _bundled() -> str:
    """vl-convert holds the GIL while it bundles, which would block Ctrl-C, so another process does it."""
    try:
        with closing(Workers(1)) as worker:
            return worker.submit(partial(vl_convert.javascript_bundle, vl_version=VEGA_LITE), None).result()
    except WorkerLostError as error:
        raise PodlifeError(f"the script for the charts could not be made: {error}") from None
