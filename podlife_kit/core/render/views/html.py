"""Templates that escape by default, and the object that a notebook displays."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from podlife_kit.common.units import counted
from podlife_kit.common.version import __version__
from podlife_kit.core.render import plain

# The newest form of chart that both JupyterLab and nbformat accept, and the oldest compiler that vl-convert has for it.
CHART_TYPE = "application/vnd.vegalite.v5+json"
VEGA_LITE = "5.8"
_TEMPLATES = Path(__file__).with_name("templates")
_SUMMARY_LENGTH = 400


@dataclass(frozen=True, repr=False)
class Html:
    """Escaped markup. A notebook displays it with its styles, and a template takes it as it is."""

    markup: str

    def __html__(self) -> str:
        return self.markup

    def __add__(self, other: "Html") -> "Html":
        return Html(self.markup + other.markup)

    def __repr__(self) -> str:
        text = Markup(self.markup).striptags()
        return text if len(text) <= _SUMMARY_LENGTH else f"{text[:_SUMMARY_LENGTH]}…"

    def _repr_html_(self) -> str:
        # Without these classes JupyterLab would typeset whatever stands between two dollar signs.
        return f'{style()}<div class="pk mathjax_ignore tex2jax_ignore">{self.markup}</div>'


@cache
def style() -> str:
    return f"<style>{(_TEMPLATES / 'views.css').read_text(encoding='utf-8')}</style>"


@cache
def templates(*folders: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([*folders, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"plain": plain, "counted": counted}
    return environment


def render(template: str, **values: object) -> Html:
    return Html(templates().get_template(f"{template}.html").render(values))


def note(text: str) -> Html:
    """A quiet remark, such as why there is no chart."""
    return render("note", text=text)


def made_by(command: str | None) -> Html:
    return render("made-by", version=__version__, command=command)


def _shown(value: object) -> object:
    if hasattr(value, "__html__"):
        return value
    return "" if value is None else plain.printable(value)
