"""Calibration boards. As in OpenCV, x runs along the rows, y down the columns and z into the board."""

from typing import Any, Literal, Self

import cv2
import numpy as np
from pydantic import Field, field_validator, model_validator

from app.models.arrays import Array, Transform
from app.models.calibration.motions import motion
from app.models.settings import Settings
from app.models.text import tr

DICTIONARIES = tuple(f"{side}X{side}_{size}" for side in (4, 5, 6, 7) for size in (50, 100, 250, 1000))
MOST_SQUARES = 40


class Board(Settings):
    """The default fits an A4 sheet."""

    kind: Literal["charuco", "chessboard"] = "charuco"
    columns: int = Field(default=9, ge=4, le=MOST_SQUARES)
    """Of squares, not of inner corners."""
    rows: int = Field(default=7, ge=4, le=MOST_SQUARES)
    square_m: float = Field(default=0.025, ge=0.002, le=0.2)
    marker_share: float = Field(default=0.72, ge=0.4, le=0.9)
    """A marker's side over a square's."""
    dictionary: str = "4X4_250"
    legacy: bool = False
    """The layout from before OpenCV 4.6. It matters only for drawing: both are found."""

    @field_validator("dictionary")
    @classmethod
    def _is_known(cls, name: str) -> str:
        name = name.strip().upper().removeprefix("DICT_")
        if name not in DICTIONARIES:
            raise ValueError(tr("Choose from: {names}.", names=", ".join(DICTIONARIES)))
        return name

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if self.kind == "chessboard" and self.columns == self.rows:
            raise ValueError(tr("A square chessboard looks the same from four sides. Use an oblong one."))
        if self.kind == "charuco" and self.columns * self.rows // 2 > int(self.dictionary.split("_")[1]):
            raise ValueError(tr("The dictionary has too few markers for this many squares."))
        return self

    @property
    def corners_m(self) -> Array:
        """The inner corners (N, 3), row by row. The first is the origin."""
        ys, xs = np.indices((self.rows - 1, self.columns - 1)).reshape(2, -1)
        corners: Array = np.column_stack([xs, ys, 0 * xs]) * self.square_m
        return corners

    @property
    def centre_m(self) -> Array:
        return np.array([(count - 2) * self.square_m / 2 for count in (self.columns, self.rows)] + [0.0])

    def outline_m(self, margin_m: float = 0.0) -> Array:
        """The pattern's four outer corners, in order round it."""
        half_m = np.array([self.columns, self.rows, 0]) * self.square_m / 2 + margin_m
        outline: Array = self.centre_m + half_m * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
        return outline

    @property
    def half_turn(self) -> Transform:
        """The board's frame after half a turn about its centre, which a chessboard's picture may not show."""
        return motion(2 * self.centre_m, (0, 0, np.pi))

    def charuco(self) -> Any:
        markers = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, f"DICT_{self.dictionary}"))
        board = cv2.aruco.CharucoBoard((self.columns, self.rows), 1.0, self.marker_share, markers)
        board.setLegacyPattern(self.legacy)
        return board

    def picture(self, square_px: int) -> Array:
        """Grey, with no margin."""
        if self.kind == "charuco":
            size = self.columns * square_px, self.rows * square_px
            picture: Array = self.charuco().generateImage(size)
            return picture
        squares: Array = (np.indices((self.rows, self.columns)).sum(0) % 2 * 255).astype(np.uint8)
        return squares.repeat(square_px, 0).repeat(square_px, 1)
