"""`pickdesk calibrate`."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from app.cli.output import JsonFlag, emit, progress, warn
from app.models.calibration.boards import Board
from app.models.calibration.chain import Chain, Mount
from app.models.calibration.export import lens_document, result_document, summary, write_document
from app.models.calibration.finder import BoardView
from app.models.calibration.lens import calibrate_lens
from app.models.calibration.photo_sets import find_boards, only_file, photos_in, read_lens
from app.models.calibration.pose_files import (
    MAX_POSE_FILE_MB,
    PoseTable,
    mount_named,
    read_pairs,
    read_poses,
    read_targets,
)
from app.models.calibration.record import Result
from app.models.calibration.report import describe_lens, describe_solution
from app.models.calibration.shots import Shot, chain_of
from app.models.calibration.solve import solve
from app.models.crops import shipped_crop
from app.models.errors import InputError, RefusedError
from app.models.files import creating, read_text
from app.models.text import tr

_TABLES = (".txt", ".csv", ".tsv")


@Parameter(name="*", group="Board")
@dataclass
class BoardOptions:
    charuco: str | None = None
    """Its squares, as 9x7. With no board named, it is PickDesk's own: 9x7 of 25 mm."""
    chessboard: str | None = None
    """Its inner corners, as 9x6."""
    square_mm: float | None = None
    """A square's side, as measured on the print."""
    marker_mm: float | None = None
    """A ChArUco marker's side. By default, 0.72 of a square's."""
    dictionary: str = "4X4_250"
    """The ChArUco markers' dictionary."""

    def board(self) -> Board:
        size = self.charuco or self.chessboard
        board = Board().changed(dictionary=self.dictionary)
        fields: dict[str, object] = {"square_m": self.square_mm / 1000} if self.square_mm is not None else {}
        if size is not None:
            counts = re.fullmatch(r"\s*(\d{1,4})\s*[x×*,]\s*(\d{1,4})\s*", size.lower())
            if not (counts and self.square_mm) or (self.charuco and self.chessboard):
                raise InputError(tr("Name one board, as in --chessboard 9x6 --square-mm 18."))
            columns, rows = (int(count) + (self.charuco is None) for count in counts.groups())
            fields |= {"kind": "charuco" if self.charuco else "chessboard", "columns": columns, "rows": rows}
        if self.marker_mm is not None:
            fields["marker_share"] = self.marker_mm / (self.square_mm or 1000 * board.square_m)
        return board.changed(**fields)


@Parameter(name="*", group="Poses")
@dataclass
class PoseOptions:
    mode: str | None = None
    """eye_in_hand (or wrist), or eye_to_hand (or fixed). A JSON file of pairs names its own."""
    poses: Path | None = None
    """The arm's flange poses, a row for each photo. By default, the folder's one .txt or .csv file."""
    targets: Path | None = None
    """In place of photos: a row of OpenCV's rvec and tvec for each pose."""
    units: str | None = None
    """m, cm or mm. By default, from the header, or else from the size of the numbers."""
    angles: str | None = None
    """xyz (R = Rz Ry Rx, the default), another of SciPy's Euler orders, rotvec, wxyz or xyzw."""

    @property
    def mount(self) -> Mount:
        if (mount := mount_named(self.mode)) is None:
            raise InputError(tr("Say where the camera is: --mode eye_in_hand or --mode eye_to_hand."))
        return mount

    def arm_poses(self, file: Path, count: int) -> PoseTable:
        table = read_poses(file, self.units, self.angles)
        if len(table.poses) != count:
            raise InputError(
                tr(
                    "{file}: it has {poses} poses for {count} views.",
                    file=file,
                    poses=len(table.poses),
                    count=count,
                )
            )
        return table


@dataclass(frozen=True)
class _Solved:
    result: Result
    reading: str = ""
    """How a pose table was understood."""
    places: tuple[int, ...] = ()
    """Each sample's index among the photos, which differs once one is skipped."""
    names: tuple[str, ...] = ()


def calibrate(
    source: Path | None = None,
    /,
    *,
    pose: PoseOptions | None = None,
    pattern: BoardOptions | None = None,
    lens: Path | None = None,
    lens_only: bool = False,
    crop: str = "citrus",
    out: Path | None = None,
    pdf: Path | None = None,
    versions: Annotated[bool, Parameter(group="Workspace")] = False,
    export: Annotated[int | None, Parameter(group="Workspace")] = None,
    compare: Annotated[tuple[int, int] | None, Parameter(group="Workspace")] = None,
    use: Annotated[int | None, Parameter(group="Workspace")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve a hand-eye calibration from pose pairs or board images.

    Parameters
    ----------
    source
        A JSON file of pose pairs, a folder of board photos with a pose file, or a pose file with --targets.
    lens
        OpenCV's YAML, or JSON with K and dist. By default the folder's one .yml file, or else it is measured.
    lens_only
        Measure the lens from the photos, and need no poses.
    crop
        Its clearance sets what counts as verified.
    out
        Also write the result to this new JSON file, with its frames named.
    pdf
        Write the board to this new file, to print at 100%.
    versions
        List the calibrations that the window has saved.
    export
        Print the saved calibration of this number, or write it to --out.
    compare
        How far apart two saved calibrations are.
    use
        Make a saved calibration the active one for its devices.
    """
    pose, pattern = pose or PoseOptions(), pattern or BoardOptions()
    clearance_m = shipped_crop(crop).clearance_m
    if [source, pdf, versions or None, export, compare, use].count(None) != 5:
        raise InputError(
            tr("Give a file or a folder, or one of --pdf, --versions, --export, --compare and --use.")
        )
    if pdf is not None:
        _print_board(pattern.board(), pdf, as_json)
    elif source is None:
        from app.cli.calibrate_versions import work_on_versions

        work_on_versions(export, compare, use, out, clearance_m, as_json)
    else:
        try:
            if lens_only:
                _measure_lens(source, pattern.board(), out, as_json)
            else:
                _report(_solved(source, pose, pattern, lens), clearance_m, out, as_json)
        except RefusedError as error:
            raise RefusedError(f"{source}: {error}") from None


def _solved(source: Path, pose: PoseOptions, pattern: BoardOptions, lens_file: Path | None) -> _Solved:
    if (
        source.is_dir()
        and pose.mode is None
        and (source / "pairs.json").exists()
        and pattern == BoardOptions()
    ):
        source /= "pairs.json"
    if source.is_dir():
        return _from_photos(source, pose, pattern.board(), lens_file)
    if pose.targets is not None:
        targets = read_targets(pose.targets)
        table = pose.arm_poses(source, len(targets))
        chain = Chain(pose.mount, table.poses, targets)
        return _Solved(Result.of(chain, solve(chain)), table.reading)
    if source.suffix.lower() in _TABLES and not read_text(source, MAX_POSE_FILE_MB).lstrip().startswith("{"):
        raise InputError(
            tr(
                "{file}: arm poses alone cannot be solved. Add --targets, or give the photos' folder.",
                file=source,
            )
        )
    chain = read_pairs(source)
    if pose.mode is not None:
        chain = replace(chain, mount=pose.mount)
    return _Solved(Result.of(chain, solve(chain)))


def _from_photos(folder: Path, pose: PoseOptions, board: Board, lens_file: Path | None) -> _Solved:
    mount, pose_file = pose.mount, pose.poses or only_file(folder, _TABLES, "--poses")
    if pose_file is None:
        raise InputError(tr("{file}: there is no pose file. Name it with --poses.", file=folder))
    photos = photos_in(folder, pose_file)
    table, views = pose.arm_poses(pose_file, len(photos)), _views(photos, board)
    if lens_file := lens_file or only_file(folder, (".yml", ".yaml"), "--lens"):
        lens = read_lens(lens_file, next(iter(views.values())).size)
    else:
        lens = calibrate_lens(board, list(views.values()))
    chain = chain_of(mount, board, lens, [Shot(table.poses[index], view) for index, view in views.items()])
    names = tuple(photos[index].name for index in views)
    return _Solved(Result.of(chain, solve(chain), board, lens), table.reading, tuple(views), names)


def _views(photos: list[Path], board: Board) -> dict[int, BoardView]:
    with progress(tr("Finding the board")) as show:
        return find_boards(photos, board, warn, show)


def _report(solved: _Solved, clearance_m: float, out: Path | None, as_json: bool) -> None:
    result, solution = solved.result, solved.result.solution
    record, lines = summary(solution, clearance_m), describe_solution(solution, clearance_m, solved.names)
    if solved.places:
        record |= {"outliers": [solved.places[index] for index in solution.outliers], "images": solved.names}
    if result.lens is not None:
        record["intrinsics"] = lens_document(result.lens)
        lines.append(describe_lens(result.lens))
    if solved.reading:
        record["poses_read_as"] = solved.reading
        lines.append(tr("The arm's poses were read as: {reading}.", reading=solved.reading))
    if out is not None:
        with creating(out) as scratch:
            write_document(scratch, result_document(result, clearance_m))
    emit(record, "\n".join(lines), as_json=as_json)


def _measure_lens(folder: Path, board: Board, out: Path | None, as_json: bool) -> None:
    lens = calibrate_lens(board, list(_views(photos_in(folder), board).values()))
    if out is not None:
        with creating(out) as scratch:
            write_document(scratch, lens_document(lens))
    emit(lens_document(lens), describe_lens(lens), as_json=as_json)


def _print_board(board: Board, file: Path, as_json: bool) -> None:
    from app.models.calibration.printing import printing_advice, write_pdf

    with creating(file) as scratch:
        sheet = write_pdf(board, scratch)
    emit({"file": str(file), "sheet": sheet}, f"{file}: {printing_advice(sheet)}", as_json=as_json)
