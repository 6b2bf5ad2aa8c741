"""CSV in which text stays text, both in a spreadsheet and when it is read back.

    "word","replicas","appeared"
    "010",2,true
    "'=1+1",-1,

Text is in quotes, and nothing else is. Text that a spreadsheet would run as a formula begins with an apostrophe.
"""

import re
from collections.abc import Mapping

import polars as pl
import polars.selectors as cs

# Text that begins with an apostrophe gets a second one, so that a reader can always take one away.
_NEEDS_APOSTROPHE = re.compile(r"\s*[-+=@]|['\t\r\n]")
_QUOTED = re.compile(rb'''"'?((?:[^"]|"")*)"''')


def to_csv(table: pl.DataFrame, *, header: bool = True) -> bytes:
    quoted = table.with_columns(cs.string().map_elements(_quoted, pl.String)).rename(_quoted)
    return quoted.write_csv(include_header=header, quote_style="never", datetime_format="%FT%T%.6fZ").encode()


def from_csv(content: bytes, types: Mapping[str, pl.DataType]) -> pl.DataFrame:
    """`types` are those of the columns that are known beforehand."""
    if not content.startswith(b'"'):  # Earlier releases wrote a bare header, and added no apostrophes.
        return pl.read_csv(content, schema_overrides=types, infer_schema_length=None)
    # polars takes even a quoted 010 for a number. With an apostrophe before all text, it cannot.
    marked = _QUOTED.sub(rb'''"'\1"''', content)
    marked_types = {f"'{name}": kind for name, kind in types.items()}
    table = pl.read_csv(marked, schema_overrides=marked_types, infer_schema_length=None)
    unmarked = table.with_columns(cs.string().str.strip_prefix("'"))
    return unmarked.rename(lambda name: name.removeprefix("'").replace('""', '"'))


def _quoted(text: str) -> str:
    apostrophe = "'" if _NEEDS_APOSTROPHE.match(text) else ""
    return '"' + apostrophe + text.replace('"', '""') + '"'
