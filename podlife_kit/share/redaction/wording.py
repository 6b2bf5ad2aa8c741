"""Redacts messages by an allow-list: Kubernetes' own words and figures stay, and all else counts as a name."""

import ipaddress
import re

import polars as pl

from podlife_kit.core.kube.messages import MASK
from podlife_kit.share.redaction.pseudonyms import Pseudonyms, vocabulary

_MARK = "\x01"  # put before a word that stands where Kubernetes puts a name
# A number after a word like "token" is masked. It takes four digits, since three may be an HTTP status.
_SECRET_NUMBER = (
    r"(?i)((?:passw(?:or)?d|pwd|token|secret|credentials?|signature|\b(?:sig|key|pin|otp|passcode|authorization))"
    r"""(?: is)?[\\"':= ]{1,6})\d{4}[\w.-]*"""
)
# "account 481516234299" is a name, though it looks like a figure.
_BEFORE_IDENTIFIER = r"""(?i:account|project|tenant|customer|subscription)[ _-]?(?i:id|number)?[\\"':= ]{1,6}"""
_GROUPED_IDENTIFIER = rf"({_BEFORE_IDENTIFIER})\d{{3,4}}(?:-\d{{3,4}})+\b"  # 4815-1623-4299, as AWS shows one
_HIDDEN_NUMBER = rf"{_SECRET_NUMBER}|{_BEFORE_IDENTIFIER}\d+"
# A name here is replaced even if it is also a word of the vocabulary.
_BEFORE_NAMES = (
    r"(?:Created|Deleted) pod: |(?i:create|delete|deletion|deletion of) Pod |quota: |replica set |completed job: "
    r"|(?:Created|Deleted) job |(?:Created|Started|Stopping|restarting failed) container:? |^Successfully assigned "
    r"| in (?:StatefulSet|namespace) |Registered Node | -n "
)
_BETWEEN = (
    (r"^Successfully assigned \S+ to ", ""),
    ("(?i:container) ", " (?:failed (?:liveness|startup)|is unhealthy|was using|definition changed)"),
    ("^Node ", " (?:status is|event:)"),
)
# A user's name may be several words, and any of them a word of the vocabulary.
_USER = r'(?i)(\buser(?:name)?[ :=]+\\?")([^"]{1,100}")|^((?:Created|Removed|\w+ requested) by )([^(]+)'
_ADDRESS = re.compile(
    r"(?P<hardware>\b[0-9a-fA-F]{2}(?::[0-9a-fA-F]{2}){5}(?![\w:]))"
    r"|(?<![^\W_])(?=[0-9a-fA-F]|::)(?:[0-9a-fA-F]{0,4}:){2,7}(?:\d+(?:\.\d+){3}|[0-9a-fA-F]{1,4}|:)(?![^\W_])"
)
_PART = re.compile(
    r"""(?P<lead>(?<![\w:])["'`]|\b(?:container|pod|node|namespace|name|user)=)?"""
    r"(?P<term>[^\W_]+(?:(?:[-._/@+~]+|://|:(?![A-Z])|'(?=(?:t|s|re|ve)\b))[^\W_]+)*)"
)
_FIGURE = re.compile(
    r"(?:\d+(?:\.\d+)?(?:[KMGTPE]i?B?|[kKnuµm]s?|[shd]|e\d+))+|\d+(?:[./]\d+)?|v\d+(?:\.\d+){0,2}"
    r"|\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[-+][\d:]+)?)?|\d\d:\d\d(?::\d\d(?:\.\d+)?)?|Init:\d+/\d+"
)
# Terms of these forms stay if each of their words is known.
_KUBERNETES_TERM = re.compile(
    r"[a-z.-]*\b(?:kubernetes|k8s|openshift)\.io(?:/[a-z-]+)?"  # storageclass.storage.k8s.io, a label or a taint
    r"|(?:spec|status|metadata|securityContext|resources|volumeMounts)(?:\.[A-Za-z]+)+"  # a field's path
    r"|[a-z]+(?:_[a-z]+)+"  # insufficient_scope
    r"|non-[a-z]+"
)
# These stay even in quotes: a level of Pod Security, and a size of huge pages.
_KUBERNETES_VALUE = re.compile(r"(?:privileged|baseline|restricted):(?:latest|v1\.\d+)|hugepages-\d+[KMG]i")
_WHOLE_NUMBER = re.compile(r"(?<![\d.])\d+")
_HUMP = re.compile(r"k8s|OutOf|[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]")
_CAPITALIZED = re.compile(r"(?<![^\W_])([a-z]*[A-Z][A-Za-z]*)(?![^\W_])")
_RANDOM_LOOKING = re.compile(r"(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w+/-]{24,}|(?=.*\d)[A-Z\d]{20,}")


class Wording:
    def __init__(self, pseudonyms: Pseudonyms) -> None:
        self._pseudonyms = pseudonyms
        self._known = vocabulary()

    def keep(self, words: set[str]) -> None:
        self._known |= words

    def redact(self, messages: pl.Series) -> pl.Series:
        """What needs context is done by polars. The rest is done once for each distinct word."""
        are_plain_words = messages.str.contains("^[A-Za-z]*$").all()  # as in most columns, where patterns are wasted
        if not are_plain_words:
            self._pseudonyms.hide_numbers_in(" ".join(messages.str.extract_all(_HIDDEN_NUMBER).explode().drop_nulls()))
        words = (messages if are_plain_words else _masked_and_marked(messages)).str.split(" ")
        distinct = words.explode().drop_nulls().unique().sort()
        redacted = pl.Series([self._word(word) for word in distinct], dtype=pl.String)
        return words.list.eval(pl.element().replace(distinct, redacted)).list.join(" ")

    def _word(self, word: str) -> str:
        if word.startswith(_MARK):
            name, gap, rest = word.lstrip(_MARK).partition("\n")
            return self._pseudonyms.name(name) + gap + self._word(rest)
        word, done, end = word.replace(_MARK, ""), "", 0
        for found in _ADDRESS.finditer(word) if ":" in word else ():
            if address := self._hardware(found[0]) if found["hardware"] else self._ipv6(found[0]):
                done, end = done + _PART.sub(self._part, word[end : found.start()]) + address, found.end()
        return done + _PART.sub(self._part, word[end:])

    def _hardware(self, text: str) -> str:
        return "02:" + bytes.fromhex(self._pseudonyms.hexadecimal(text.lower(), 10)).hex(":")

    def _part(self, found: re.Match[str]) -> str:
        lead = found["lead"] or ""
        # A quotation mark opens a name only if it closes before the next space.
        is_name = lead.endswith("=") or (lead != "" and lead in found.string[found.end() :])
        return lead + self._term(found["term"], is_name)

    def _ipv6(self, text: str) -> str | None:
        try:
            address = ipaddress.IPv6Address(text)
        except ValueError:
            return None
        if address.is_loopback or address.is_unspecified:
            return text
        made = "2001:db8::" + bytes.fromhex(self._pseudonyms.hexadecimal(str(address), 12)).hex(":", 2)
        self._pseudonyms.originals[made] = text
        return made

    def _term(self, term: str, is_name: bool) -> str:
        # Kubernetes names have no capitals.
        may_stay = not is_name or not term.islower()
        if may_stay and _FIGURE.fullmatch(term):
            return _WHOLE_NUMBER.sub(lambda number: self._pseudonyms.figure(number[0]), term)
        if (may_stay and self._is_wording(term)) or _KUBERNETES_VALUE.fullmatch(term):
            return term
        if _RANDOM_LOOKING.fullmatch(term) and not re.match(r"[A-Za-z]+/[a-z0-9-]+$", term):
            self._pseudonyms.hide_numbers_in(term)
            return MASK
        pieces = _CAPITALIZED.split(term)
        return "".join(
            _HUMP.sub(self._hump, piece) if index % 2 else self._pseudonyms.name(piece)
            for index, piece in enumerate(pieces)
        )

    def _is_wording(self, term: str) -> bool:
        if term.lower() in self._known:
            return True
        words = (hump.lower() for hump in _HUMP.findall(term))
        return bool(_KUBERNETES_TERM.fullmatch(term)) and self._known.issuperset(words)

    def _hump(self, found: re.Match[str]) -> str:
        hump = found[0]
        return hump if hump.lower() in self._known else self._pseudonyms.word(hump.lower()).capitalize()


def _users_marked(message: str) -> str:
    def marked(found: re.Match[str]) -> str:
        lead, name = filter(None, found.groups())
        *before, opening = lead.split(" ")
        return " ".join([*before, *(word and _MARK + word for word in (opening + name).split(" "))])

    return re.sub(_USER, marked, message)


def _masked_and_marked(messages: pl.Series) -> pl.Series:
    messages = messages.str.replace_all(_MARK, "", literal=True)
    for number in (_SECRET_NUMBER, _GROUPED_IDENTIFIER):
        messages = messages.str.replace_all(number, f"${{1}}{MASK}")
    with_users = messages.filter(messages.str.contains(_USER)).unique()
    messages = messages.replace(with_users, pl.Series([_users_marked(one) for one in with_users], dtype=pl.String))
    for before, after in _BETWEEN:
        messages = messages.str.replace_all(rf"({before})(\S+{after})", f"${{1}}{_MARK}${{2}}")
    return messages.str.replace_all(_BEFORE_NAMES, f"${{0}}{_MARK}")
