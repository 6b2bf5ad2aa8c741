"""The file that says which pseudonym is which."""

import json
from collections.abc import Mapping
from pathlib import Path

import msgspec

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError


class _MappingFile(msgspec.Struct):
    podlife_pseudonyms: dict[str, str]


def write_mapping(path: Path, originals: Mapping[str, str]) -> None:
    """Adds to an earlier mapping, since what was shared under that one may still be asked about."""
    try:
        earlier = path.read_bytes() if path.exists() else b""
        known = msgspec.json.decode(earlier, type=_MappingFile).podlife_pseudonyms if earlier else {}
    except (msgspec.DecodeError, UnicodeError):
        raise PodlifeError(f"{path}: exists and is not a mapping of pseudonyms, so it was left alone") from None
    except OSError as error:
        raise PodlifeError(f"{path}: cannot be written ({error.strerror})") from None
    content = json.dumps({"podlife_pseudonyms": known | dict(originals)}, indent=1, sort_keys=True)
    write_atomically(path, content.encode(), mode=0o600)
