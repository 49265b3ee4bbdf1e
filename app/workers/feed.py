"""A source of frames with perception behind it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from app.models.crops import Crop
from app.models.errors import PickDeskError
from app.models.frames import Frame
from app.models.perception.settings import DETECT_CONF, PerceptionSettings
from app.models.perception.types import Detects, Observation
from app.models.text import tr
from app.workers.slot import Newest

if TYPE_CHECKING:  # Slow to load, so the thread that perceives does it, with the window already up.
    from app.models.perception.pipeline import Perception


class Need(IntEnum):
    NOTHING = 0
    FRAMES = 1
    TRACKS = 2


@dataclass(frozen=True, eq=False)
class Recipe:
    """What to look for, and how. A feed starts its tracks afresh when it is given another."""

    crop: Crop
    settings: PerceptionSettings

    def detector(self) -> Detects:
        from app.models.perception.detector import load_detector

        detector = load_detector(self.crop.model, DETECT_CONF, threads=1)
        if not set(self.crop.classes) & set(detector.classes):
            raise PickDeskError(
                tr(
                    "Model {model} finds {classes}, not {crop}. Choose another model.",
                    model=detector.name,
                    classes=", ".join(detector.classes),
                    crop=tr(self.crop.name),
                )
            )
        return detector


class Feed:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.frames = Newest[Frame]()
        self.observations = Newest[Observation]()
        """None while nothing is being detected."""
        self.source_problem = Newest[str]()
        self.model_problem = Newest[str]()
        self._tap: Callable[[Frame], None] | None = None
        self._fresh_tap: Callable[[Frame], None] | None = None
        self._built_from: Recipe | None = None
        self._perception: Perception | None = None

    def set_recipe(self, recipe: Recipe) -> None:
        self.recipe = recipe

    def want(self, who: object, need: Need) -> None:
        """Say what `who` needs until further notice. Any thread."""

    @contextmanager
    def wanting(self, who: object, need: Need) -> Iterator[None]:
        """`want`, for the length of a block."""
        self.want(who, need)
        try:
            yield
        finally:
            self.want(who, Need.NOTHING)

    def set_tap(self, tap: Callable[[Frame], None] | None, *, afresh: bool = False) -> None:
        """Hand `tap` every frame that perception takes. With `afresh`, the tracks begin at its first."""
        self._fresh_tap = tap if afresh else None
        self._tap = tap

    def close(self) -> None:
        """Ask the threads to end, without waiting."""

    def _perceive(self, frame: Frame) -> None:
        tap = self._tap
        if (perception := self._current_perception()) is not None:
            if tap is not None and tap is self._fresh_tap:
                self._fresh_tap = None
                perception.reset()
            self.observations.put(perception.process(frame))
            self.model_problem.settle(None)
        if tap is not None:
            tap(frame)

    def _current_perception(self) -> "Perception | None":
        if (recipe := self.recipe) is not self._built_from:
            from app.models.perception.pipeline import Perception

            self._built_from, self._perception = recipe, None
            self.observations.put(None)
            self.model_problem.settle(None)
            try:
                self._perception = Perception(recipe.detector(), recipe.crop, recipe.settings)
            except PickDeskError as error:
                self.model_problem.put(str(error))
        return self._perception

    def _on_perception_error(self, message: str) -> None:
        self.observations.put(None)
        self.model_problem.settle(message)
