"""Keyed pseudonyms for names, made word by word so that a pod's name still starts with its owner's."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from itertools import count, cycle, islice
from typing import TypeVar

_Redacted = TypeVar("_Redacted")

GENERATED = "bcdfghjklmnpqrstvwxz2456789"  # the alphabet of the suffixes that Kubernetes adds to names
_CONSONANTS, _VOWELS, _HEX = "bdfghjklmnprstvz", "aeiou", "0123456789abcdef"
_SUFFIX_LENGTH, _CUT_LENGTH = 5, 58  # Kubernetes cuts a prefix to 58 characters, and adds 5 random ones.
_WORD_LENGTH = 7
# Words that stay. The kit infers owners and roles from the first row, and Services' workloads from the second.
# The third keeps a URL looking like a URL.
_STRUCTURE = (
    *("build", "deploy", "deployment", "hook", "pre", "mid", "post", "installer", "revision", "pruner", "debug"),
    *("svc", "service"),
    *("http", "https", "sha256", "healthz", "readyz", "livez", "unnamed"),
)
# Also kept: a lone letter, an ordinal or port, a CronJob's minute and a template hash.
_CRON_MINUTE = r"[23][0-9]{7}|1[4-6][0-9]{6}[02468]0"  # up to 1.20, it is in seconds
_TELLS_NOTHING = re.compile(rf"{'|'.join(_STRUCTURE)}|[a-zA-Z]|[0-9]{{1,5}}|{_CRON_MINUTE}|(?!\d+$)[4-9bcdf]{{6,10}}")
_WORD = re.compile(r"([^\W_]+)")
# Not replaced word by word: the prefix of a system user, a UUID, and an address such as 10.0.3.7 or 10-0-3-7.
_WHOLE = re.compile(
    r"(system:(?:serviceaccount|node):|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![^\W_])"
    r"|\d{1,3}(?:\.\d{1,3}){3}(?!\d)|(?<![^\W_])\d{2,3}(?:(?:-\d{1,3}){3}|(?:_\d{1,3}){3})(?![^\W_])"
    # With so small a first number it may be a version, except in a host's name.
    r"|(?:(?<=ec2-)|(?<=ip-))\d(?:-\d{1,3}){3}(?![^\W_])|(?<![^\W_])\d(?:-\d{1,3}){3}(?=\.[a-z]))"
)
_UUID_LENGTH = 36
_LONGEST_NAME = re.compile(r"(?<![a-z0-9.-])[a-z0-9.-]{63}(?![a-z0-9-])")
_LONG_NUMBER = re.compile(r"\d{6,}")
_HASH = re.compile(r"(?=\d*[a-f])[0-9a-f]{12,}")
_NOBODYS_ADDRESSES = ("127.0.0.1", "0.0.0.0")


@cache
def vocabulary() -> frozenset[str]:
    """The words that redaction leaves in messages."""
    lines = files(__package__).joinpath("vocabulary.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


class Pseudonyms:
    """Two different words never share a pseudonym."""

    def __init__(self, key: str | None) -> None:
        self._key = hashlib.sha256(key.encode(errors="replace")).digest() if key else secrets.token_bytes(32)
        self._words: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._cut_names: set[str] = set()
        self._hidden_numbers: set[str] = set()
        self._shown_numbers: set[str] = set()
        self.originals: dict[str, str] = {}  # of each pseudonym

    def learn(self, pods: Iterable[str], other_names: Iterable[str]) -> None:
        """A pod's random suffix stays, and with it the order of a workload's pods, which settles ties in checks."""
        chosen = {word for name in other_names for word in re.split(r"[\W_]", name)}
        for pod in pods:
            stem, suffix = pod[:-_SUFFIX_LENGTH], pod[-_SUFFIX_LENGTH:]
            if suffix.strip(GENERATED):
                continue
            if not stem.endswith("-"):
                self._cut_names.update([pod] if len(stem) == _CUT_LENGTH else ())
            elif suffix not in chosen and suffix not in self.originals:
                self._words.setdefault(suffix, suffix)

    def name(self, name: str) -> str:
        """Replaces every word of a name, an image, a URL or the like, and keeps what lies between the words."""
        if name not in self._names:
            self._names[name] = self._new_name(name)
        return self._names[name]

    def word(self, word: str) -> str:
        if word not in self._words:
            self._words[word] = word if _TELLS_NOTHING.fullmatch(word) else self.invent(word, _alphabets(word))
        return self._words[word]

    def figure(self, number: str) -> str:
        """A number in a message stays, unless it is hidden elsewhere, as an account's is in an ARN."""
        if number in self._hidden_numbers:
            return self.word(number)
        self._shown_numbers.add(number)
        return number

    def hide_numbers_in(self, text: str) -> None:
        """Hides its long numbers wherever else they stand. Digits within a hash do not count."""
        self._hidden_numbers.update(_LONG_NUMBER.findall(_HASH.sub(" ", text)))

    def settled(self, redact: Callable[[], _Redacted]) -> _Redacted:
        """Redacts a second time if a number was let through before the name that holds it was met."""
        self._shown_numbers.clear()
        redacted = redact()
        return redacted if self._shown_numbers.isdisjoint(self._hidden_numbers) else redact()

    def invent(self, original: str, alphabets: list[str] | None = None) -> str:
        """A new word, with one character from each alphabet."""
        self.hide_numbers_in(original)
        for attempt in count():
            made = self._spell(f"{attempt}:{original}", alphabets or _pronounceable(_WORD_LENGTH))
            is_free = self.originals.get(made, original) == original and self._words.get(made) != made
            if is_free and made != original and made not in vocabulary():
                break
        self.originals[made] = original
        return made

    def hexadecimal(self, original: str, length: int) -> str:
        return self._digest(original, length // 2).hex()

    def _new_name(self, name: str) -> str:
        for found in _LONGEST_NAME.finditer(name) if len(name) > _CUT_LENGTH else ():
            if found[0] in self._cut_names:
                return self.name(name[: found.start()]) + self._cut(found[0]) + self.name(name[found.end() :])
        pieces = _WHOLE.split(name)
        pieces[::2] = map(self._word_by_word, pieces[::2])
        pieces[1::2] = map(self._whole, pieces[1::2])
        return "".join(pieces)

    def _word_by_word(self, text: str) -> str:
        pieces = _WORD.split(text)
        pieces[1::2] = map(self.word, pieces[1::2])
        return "".join(pieces)

    def _whole(self, piece: str) -> str:
        if len(piece) == _UUID_LENGTH:
            digits = self.hexadecimal(piece, 32)
            return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"
        return piece if piece.endswith(":") else self._address(piece)

    def _address(self, address: str) -> str:
        """Lands in the reserved 240.0.0.0/4. Addresses of one subnet stay in one subnet."""
        if address in _NOBODYS_ADDRESSES:
            return address
        separator = address.lstrip("0123456789")[0]
        octets = address.split(separator)
        shifts = [self._digest(".".join(octets[:known]), 1)[0] for known in range(1, len(octets))]
        first = 240 + self._digest(f"net:{octets[0]}", 1)[0] % 15
        rest = [(int(octet) + shift) % 256 for octet, shift in zip(octets[1:], shifts, strict=True)]
        made = separator.join(map(str, (first, *rest)))
        self.originals[made] = address
        return made

    def _cut(self, pod: str) -> str:
        """The pseudonym of a name that Kubernetes cut. It is 63 characters too, since that is how the kit knows one."""
        stem = pod[:_CUT_LENGTH]
        filler = self._spell(stem, _pronounceable(_CUT_LENGTH))
        return (self.name(stem)[: _CUT_LENGTH - _WORD_LENGTH] + filler)[:_CUT_LENGTH] + pod[_CUT_LENGTH:]

    def _spell(self, seed: str, alphabets: list[str]) -> str:
        picks = self._digest(seed, len(alphabets))
        return "".join(alphabet[pick % len(alphabet)] for alphabet, pick in zip(alphabets, picks, strict=True))

    def _digest(self, text: str, size: int) -> bytes:
        return hashlib.shake_256(self._key + text.encode(errors="replace")).digest(size)


def _pronounceable(length: int) -> list[str]:
    return list(islice(cycle((_CONSONANTS, _VOWELS)), length))


def _alphabets(word: str) -> list[str]:
    """A pseudonym passes for a number, a hash or a generated suffix just where the original does."""
    if word.isdecimal():
        return ["2456789" if digit in GENERATED else "013" for digit in word]
    if _SUFFIX_LENGTH <= len(word) <= 10 and not word.strip(GENERATED):
        return [_CONSONANTS, *[GENERATED] * (len(word) - 1)]
    if len(word) >= 12 and not word.strip(_HEX):
        return ["ae", *[_HEX] * (len(word) - 1)]
    return _pronounceable(_SUFFIX_LENGTH if len(word) == _SUFFIX_LENGTH else _WORD_LENGTH)
