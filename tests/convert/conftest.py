from tests.training.conftest import harf, other_default

__all__ = ["harf", "other_default"]
