"""Names for the arrays that pass between stages."""

from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]
"""Height x width x 3, uint8, in OpenCV's blue-green-red order."""

Floats = NDArray[Any]
