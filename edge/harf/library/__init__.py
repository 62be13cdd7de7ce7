"""What `import harf` offers."""

from harf.core.events import Letter
from harf.library.reader import Reader, Result

__all__ = ["Letter", "Reader", "Result"]
