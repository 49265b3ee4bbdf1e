"""Hand-eye calibration on the real pose sets, beside OpenCV's five solvers, and how long it takes."""

from math import degrees

from app.models.calibration.closed_forms import closed_forms
from app.models.calibration.pose_files import read_pairs
from app.models.calibration.solve import solve
from benchmarks.common import DATA, command, median_ms, report

FOLDER = DATA / "handeye"


def main() -> None:
    for file in sorted(FOLDER.glob("*/pairs.json")):
        chain, name = read_pairs(file), file.parent.name
        solution = solve(chain)
        ours_m, ours_rad = chain.scatter(solution.mount_T_camera)
        best_m, best_rad = map(min, zip(*map(chain.scatter, closed_forms(chain).values()), strict=True))
        report(f"{name}: target scatter", 1000 * ours_m, "mm", f"<= {1000 * best_m:.4g}")
        report(f"{name}: in angle (OpenCV's best: {degrees(best_rad):.3f})", degrees(ours_rad), "°")
        report(f"{name}: held-out error", 1000 * solution.held_out_m, "mm")
    thirty = FOLDER / "eth-robot-arm" / "pairs.json"
    chain = read_pairs(thirty)
    report("Solving 30 poses", median_ms(lambda: solve(chain)), "ms", "< 1000")
    report(
        "OpenCV's five closed forms alone, which that includes", median_ms(lambda: closed_forms(chain)), "ms"
    )
    report("pickdesk calibrate, 30 poses", command("calibrate", thirty)[0], "s")
    photos = FOLDER / "chessboard-pumpkin", "--mode", "wrist", "--chessboard", "9x6", "--square-mm", 18
    report("pickdesk calibrate, 16 photos", command("calibrate", *photos)[0], "s")
