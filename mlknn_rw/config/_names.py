"""The names that a section of an experiment may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class KnownNames:
    """All that exist, selected or not, so that narrowing an experiment makes no name a slip."""

    datasets: frozenset[str]
    methods: frozenset[str]  # without variants
    variants: frozenset[str]
    groups: frozenset[str]  # of variants
    views: frozenset[str]

    @property
    def columns(self) -> frozenset[str]:
        return self.methods | self.variants
