"""Lets a test read an observation and its object as one thing."""

from podlife_kit.core.readers.observed import Observation


class Flat:
    def __init__(self, observation: Observation) -> None:
        self.observation = observation
        self.form = observation.shows.form

    def __getattr__(self, name):
        is_of_envelope = name in Observation.__struct_fields__
        return getattr(self.observation if is_of_envelope else self.observation.object, name)

    def __eq__(self, other):
        return self.observation == other.observation

    __hash__ = None
