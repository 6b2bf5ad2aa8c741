"""The templates of the compare and fleet pages."""

from pathlib import Path

from podlife_kit.version import __version__
from podlife_kit.views.html import Html, templates

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, **values: object) -> Html:
    return Html(templates(_TEMPLATES).get_template(f"{template}.html").render(values))


def made_by(command: str | None) -> Html:
    return render("made-by", version=__version__, command=command)
