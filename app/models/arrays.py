"""Names for the array and tuple shapes that cross module boundaries."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Image: TypeAlias = NDArray[Any]
"""Height x width x 3, uint8, in BGR order."""
Transform: TypeAlias = NDArray[Any]
"""4x4, in metres. `a_T_b` maps points in frame b to frame a."""
Box: TypeAlias = tuple[float, float, float, float]
"""x1, y1, x2, y2 in pixels of the upright image; (0, 0) is the top left corner of the first pixel."""
Point: TypeAlias = tuple[float, float]
Rgb: TypeAlias = tuple[int, int, int]
