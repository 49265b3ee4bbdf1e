"""Tuning with no lamp or camera attached: a folder of photos, each named by the colour that lit it."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

import cv2
from PIL import ExifTags
from PIL import Image as Pillow

from app.models.arrays import Image, Rgb
from app.models.errors import InputError, RefusedError
from app.models.images import find_images, image_size, read_image
from app.models.lighting.colour import OFF, WHITE, rgb_text
from app.models.lighting.proposals import Finder, Marking, Sight, patches_for
from app.models.lighting.search import Method, Shot, Tell, Tuned, bisect, linear_from
from app.models.text import mark, tr

LEAST_PHOTOS, MOST_PHOTOS = 4, 500
SIDE_PX = 1280
_COPY = re.compile(r"\s*\(\d+\)$")
_LABELLED = [re.compile(rf"(?<![a-z]){letter}[\s=:_-]*(\d+)") for letter in "rgb"]
_EXPOSURE = (ExifTags.Base.ExposureTime, ExifTags.Base.FNumber, ExifTags.Base.ISOSpeedRatings)


def colour_in(name: str) -> Rgb | None:
    """Reads `96_0_220`, `tree (96, 0, 220)`, `R96G0B220`, `#6000dc`, `off` and `white`."""
    text = _COPY.sub("", unicodedata.normalize("NFKC", name).casefold().strip())
    if text in ("off", "white"):
        return OFF if text == "off" else WHITE
    if code := re.search(r"#([0-9a-f]{6})(?![0-9a-f])", text):
        levels = list(bytes.fromhex(code[1]))
    elif len(labelled := [found[1] for pattern in _LABELLED if (found := pattern.search(text))]) == 3:
        levels = list(map(int, labelled))
    else:
        levels = list(map(int, re.findall(r"\d+", text)))
    return (levels[0], levels[1], levels[2]) if len(levels) == 3 and max(levels) <= 255 else None


class PhotoFolder:
    """Pictures, and regions in them, are `scale` times the size of the files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths: dict[Rgb, Path] = {}
        self.skipped: list[str] = []
        if not folder.is_dir():
            raise InputError(tr("{folder}: there is no such folder.", folder=folder))
        paths = find_images(folder)
        if len(paths) > MOST_PHOTOS:
            raise InputError(tr("{folder} holds more than {limit} photos.", folder=folder, limit=MOST_PHOTOS))
        looks = {}
        for path in paths:
            try:
                if (rgb := colour_in(path.stem)) is None:
                    raise InputError(tr("{file}: the name is not three values from 0 to 255.", file=path))
                if rgb in self.paths:
                    raise InputError(tr("{file}: another photo has the same colour.", file=path))
                looks[path] = image_size(path), _exposure(path)
                self.paths[rgb] = path
            except InputError as error:
                self.skipped.append(str(error))
        self._need_enough(len(self.paths))
        self.brightest = max(self.paths, key=sum)
        first = self.paths[self.brightest]
        size, exposure = looks[first]
        for path, (other_size, other_exposure) in looks.items():
            if other_size != size:
                raise InputError(tr("{file} and {other} differ in size.", file=path, other=first.name))
            if exposure and other_exposure and exposure != other_exposure:
                raise RefusedError(
                    tr(
                        "{file} and {other} were exposed differently. Lock the camera, and start again.",
                        file=path,
                        other=first.name,
                    )
                )
        self.scale = min(SIDE_PX / max(size), 1.0)
        self._size = round(size[0] * self.scale), round(size[1] * self.scale)

    def picture(self, rgb: Rgb) -> Image:
        if rgb not in self.paths:
            raise InputError(
                tr("{folder} has no photo under {rgb}. Add one.", folder=self.folder, rgb=rgb_text(rgb))
            )
        return cv2.resize(read_image(self.paths[rgb], SIDE_PX), self._size, interpolation=cv2.INTER_AREA)

    def tune(
        self,
        method: Method,
        regions: Marking,
        tell: Tell = lambda shot: None,
        warn: Callable[[str], object] = lambda problem: None,
    ) -> Tuned:
        """`linear` uses every photo, and passes over a damaged one with `warn`."""
        patches = patches_for(self.picture(self.brightest), regions)
        if method == "bisect":
            tuning = bisect(lambda rgb: patches.read(self._next_for_bisect(rgb)), tell)
        else:
            shots = []
            for rgb in self.paths:
                try:
                    shots.append(Shot(rgb, patches.read(self.picture(rgb)), mark("From the folder")))
                    tell(shots[-1])
                except InputError as error:
                    warn(str(error))
            self._need_enough(len(shots))
            tuning = linear_from(shots)
        return Tuned(tuning, tuning.winner.reading, patches)

    def compare(self, rgb: Rgb, find: Finder) -> tuple[Sight, Sight]:
        white, tuned = self.picture(WHITE), self.picture(rgb)
        return Sight(WHITE, white, find(white)), Sight(rgb, tuned, find(tuned))

    def _next_for_bisect(self, rgb: Rgb) -> Image:
        if rgb not in self.paths:
            raise InputError(
                tr(
                    "{folder} has no photo under {rgb}, which bisect needs next. Add one, or use linear.",
                    folder=self.folder,
                    rgb=rgb_text(rgb),
                )
            )
        return self.picture(rgb)

    def _need_enough(self, count: int) -> None:
        if count < LEAST_PHOTOS:
            raise InputError(
                tr(
                    "{folder} needs at least {least} photos named by their lamp colour, as in 96_0_220.jpg.",
                    folder=self.folder,
                    least=LEAST_PHOTOS,
                )
            )


def _exposure(path: Path) -> tuple[object, ...]:
    with Pillow.open(path) as header:
        tags = header.getexif().get_ifd(ExifTags.IFD.Exif) if "exif" in header.info else {}
    return tuple(tags[tag] for tag in _EXPOSURE if tag in tags)
