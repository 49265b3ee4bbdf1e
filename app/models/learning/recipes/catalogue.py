"""The recipes that can be trained. Listing them needs no torch."""

from dataclasses import dataclass, field

from app.models.errors import InputError
from app.models.learning.data.crops import CropStyle
from app.models.learning.spec import Attention, BoxLoss
from app.models.text import mark, tr


@dataclass(frozen=True)
class Recipe:
    summary: str
    net: str = ""
    """Its `DetectorNet`, as "module:Class" in this package."""
    job: str = "app.models.learning.job:train_detector"
    """A recipe that is no detector brings its own function, with the arguments of this one."""
    attention: Attention = "none"
    box_loss: BoxLoss = "ciou"
    learning_rate: float = 2e-3
    style: CropStyle = field(default_factory=CropStyle)
    shipped: str | None = None
    """The shipped model that it starts from, unless told otherwise."""
    has_pretrained: bool = False
    """Whether the model hub has weights for its backbone."""
    needs_joints: bool = False


# These nets cost several times as much a crop as ours, and learn more from many small batches.
_SMALL_BATCHES = CropStyle(batch_px=6 * 320 * 320)
# A bud is long and points any way, so it needs whole crops, at about the scale that it was labelled at.
_SLENDER = CropStyle(
    batch_px=10 * 320 * 320, mosaic_chance=0.15, lamp_chance=0, rescale_chance=0, turn_deg=20
)

RECIPES = {
    "fast": Recipe(
        mark("Small and quick, and learns a new crop in minutes. Use this one to pick."),
        "fast:FastNet",
        shipped="fruit",
        has_pretrained=True,
    ),
    "fast-joints": Recipe(
        mark("The fast net with joints, for buds or any skeleton of your own."),
        "fast_joints:FastJoints",
        learning_rate=3e-3,
        style=_SLENDER,
        shipped="daylily",
        has_pretrained=True,
        needs_joints=True,
    ),
    "daylily-repvgg": Recipe(
        mark("For daylily buds: RepVGG with length and angle anchors, and four joints."),
        "repvgg:DaylilyRepVgg",
        style=_SLENDER,
        needs_joints=True,
    ),
    "yolov5s": Recipe(
        mark("The baseline of the published box detectors."), "yolov5:Yolov5s", style=_SMALL_BATCHES
    ),
    "yolov5s-cbam": Recipe(
        mark("For swinging citrus: adds attention, and tells clear fruit from occluded."),
        "yolov5:Yolov5sCbam",
        attention="cbam",
        box_loss="siou",
        style=_SMALL_BATCHES,
    ),
    "yolov5s-ghost": Recipe(
        mark("For apples in any weather: Ghost bottlenecks and dense pooling."),
        "yolov5:Yolov5sGhost",
        style=_SMALL_BATCHES,
    ),
    "yolov5s-bifpn": Recipe(
        mark("For citrus at night: a weighted neck, transformers and a head for small fruit."),
        "yolov5:Yolov5sBifpn",
        attention="ca",
        style=_SMALL_BATCHES,
    ),
    "yolov3-tiny-mobile": Recipe(
        mark("For a weak computer: YOLOv3-tiny on MobileNetV3."),
        "tiny_mobile:TinyMobile",
        box_loss="diou",
        style=_SMALL_BATCHES,
        has_pretrained=True,
    ),
    "reid": Recipe(
        mark("DeepSORT's appearance net. It learns from labelled tracks, and finds no fruit itself."),
        job="app.models.learning.recipes.reid:train_appearance",
        learning_rate=1e-3,
        has_pretrained=True,
    ),
}


def default_recipe(*, joints: bool) -> str:
    return "fast-joints" if joints else "fast"


def recipe_named(name: str) -> Recipe:
    if name not in RECIPES:
        raise InputError(
            tr("There is no recipe called {name}. Choose from: {names}.", name=name, names=", ".join(RECIPES))
        )
    return RECIPES[name]
