"""Which models a first game waits for: one to hear with and one to speak with."""

from collections.abc import Sequence

from voice_game.provision import registry
from voice_game.provision.catalogue import Model

_MOST_SHARE = 0.5  # Of the download, less the extra models that one language has.


def ears_to_try(wanted: Sequence[Model]) -> list[Model]:
    """The catalogue lists the best recogniser first, and a recogniser's smallest model first."""
    return [model for model in wanted if model.engine in registry.recognisers()]


def voices_to_try(wanted: Sequence[Model]) -> list[Model]:
    """The best that keeps the wait within its share comes first.

    A larger one still comes before none, since a small child cannot follow Linux's own voice.
    """
    room = _MOST_SHARE * sum(model.size for model in wanted if not model.fetched_for)
    room -= sum(model.size for model in ears_to_try(wanted)[:1])
    voices = [model for model in wanted if model.engine in registry.voices()]
    return sorted(voices, key=lambda model: model.size if model.size > room else 0)
