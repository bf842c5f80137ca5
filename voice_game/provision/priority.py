"""Which models a first game waits for: one to hear with and one to speak with.

The catalogue lists the best engine first, and a recogniser's smallest model first.
"""

from collections.abc import Sequence

from voice_game.provision import registry
from voice_game.provision.catalogue import Model


def ears_to_try(wanted: Sequence[Model]) -> list[Model]:
    return [model for model in wanted if model.engine in registry.recognisers()]


def voices_to_try(wanted: Sequence[Model]) -> list[Model]:
    return [model for model in wanted if model.engine in registry.voices()]
