"""The words that redaction leaves in messages."""

from functools import cache
from importlib.resources import files


@cache
def vocabulary() -> frozenset[str]:
    lines = files(__package__).joinpath("vocabulary.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
