"""The ways in which three or four numbers name an orientation. SciPy loads slowly, so only on use."""

from itertools import permutations

from app.models.arrays import Array
from app.models.text import tr

QUATERNIONS = ("wxyz", "xyzw")
_ORDERS = ["".join(axes) for axes in permutations("xyz")]
CONVENTIONS = tuple(
    dict.fromkeys(["xyz", "rotvec", *QUATERNIONS, "ZYX", "XYZ", *_ORDERS, *map(str.upper, _ORDERS), "ZYZ"])
)
"""The commonest first. Euler orders are SciPy's: small letters for fixed axes, capitals for moving ones."""


def rotations_of(numbers: Array, convention: str) -> Array:
    """Matrices (N, 3, 3) from rows of radians, or of quaternions."""
    from scipy.spatial.transform import Rotation

    if convention in QUATERNIONS:
        rotations = Rotation.from_quat(numbers[:, [convention.index(part) for part in "xyzw"]])
    elif convention == "rotvec":
        rotations = Rotation.from_rotvec(numbers)
    else:
        rotations = Rotation.from_euler(convention, numbers)
    matrices: Array = rotations.as_matrix()
    return matrices


def numbers_of(matrices: Array, convention: str) -> Array:
    """The inverse of `rotations_of`."""
    from scipy.spatial.transform import Rotation

    rotations = Rotation.from_matrix(matrices)
    numbers: Array
    if convention in QUATERNIONS:
        numbers = rotations.as_quat(canonical=True)[:, ["xyzw".index(part) for part in convention]]
    else:
        numbers = rotations.as_rotvec() if convention == "rotvec" else rotations.as_euler(convention)
    return numbers


def describe(convention: str) -> str:
    """Of three numbers a, b and c."""
    if convention == "rotvec":
        return tr("a rotation vector (rotvec)")
    turns = [f"R{axis}({angle})" for axis, angle in zip(convention.lower(), "abc", strict=True)]
    return f"{' '.join(turns if convention.isupper() else turns[::-1])} ({convention})"
