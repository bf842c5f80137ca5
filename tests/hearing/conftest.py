import pytest

from voice_game.hearing.ears import Ears


def _opened(whisper, vosk):
    ears = Ears(whisper, vosk)
    ears.warm_up().result(120)
    yield ears
    ears.close()


@pytest.fixture(scope="session")
def ears(whisper_models):
    yield from _opened(whisper_models, None)


@pytest.fixture(scope="session")
def vosk_ears(korean_model):
    yield from _opened([], korean_model)
