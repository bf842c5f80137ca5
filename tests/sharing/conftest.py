from tests.stories.conftest import shelf

__all__ = ["shelf"]
