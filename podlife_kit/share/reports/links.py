"""Gives addresses to the links of cards, which views/targets.py only marks. A link that leads nowhere gets none."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import unescape
from urllib.parse import parse_qsl, quote

from podlife_kit.core.render.views.html import Html

# Text from a cluster is escaped, so it cannot pass for one of these tags.
_CARD = re.compile(r'<div data-card="([^"]*)"')
_LINK = re.compile(r'<a data-(card|lanes)="([^"]*)"')
_PLACE = ("namespace", "workload", "node", "pod")
TRIAGE = "triage"  # the page that has the timeline, and the cards of every check

Place = Sequence[str | None]


@dataclass(frozen=True)
class Links:
    """`homes` has the page of each card, and `places` the timeline's lanes."""

    homes: Mapping[str, str]
    places: Sequence[Place]
    is_single_file: bool

    @classmethod
    def among(cls, bodies: Mapping[str, Html], places: Sequence[Place], is_single_file: bool) -> "Links":
        """A card is at home on its check's page, which has its charts, and else in triage."""
        triage_first = sorted(bodies, key=lambda name: name != TRIAGE)
        homes = {key: name for name in triage_first for key in _CARD.findall(bodies[name].markup)}
        return cls(homes, places, is_single_file)

    def filled_in(self, body: Html, page: str | None, *, shares_timeline: bool) -> Html:
        """`shares_timeline` says that the page is of the same data as the timeline."""

        def with_id(card: re.Match[str]) -> str:
            return f'{card[0]} id="{card[1]}"' if page and self.homes.get(card[1]) == page else card[0]

        def with_address(link: re.Match[str]) -> str:
            kind, target = link.groups()
            if kind == "card" and target in self.homes:
                return f'{link[0]} href="{self._file(self.homes[target])}#{target}"'
            if kind == "lanes" and shares_timeline and self._has_lane(target):
                return f'{link[0]} href="{self._file(TRIAGE)}#timeline?{target}"'
            return link[0]

        return Html(_LINK.sub(with_address, _CARD.sub(with_id, body.markup)))

    def _file(self, page: str) -> str:
        return "" if self.is_single_file else f"{quote(page)}.html"

    def _has_lane(self, query: str) -> bool:
        wanted = [(_PLACE.index(name), value) for name, value in parse_qsl(unescape(query))]
        return any(all(place[index] == value for index, value in wanted) for place in self.places)
