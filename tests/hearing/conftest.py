import pytest

from tests.harness.speech import ears_of


def _opened(whisper, vosk):
    ears = ears_of(whisper, vosk)
    ears.warm_up().result(120)
    yield ears
    ears.close()


@pytest.fixture(scope="session")
def ears(whisper_models):
    yield from _opened(whisper_models, None)


@pytest.fixture(scope="session")
def vosk_ears(korean_model):
    yield from _opened([], korean_model)
