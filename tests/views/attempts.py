"""Made-up attempts, for the History page's tests and its benchmark."""

import json

import numpy as np
from sqlalchemy import true

from app.models.picking.types import Outcome
from app.models.store.attempts import tally

KINDS = (
    (Outcome.PICKED, "", 0.9),
    (Outcome.MISSED, "The gripper closed on nothing.", 0.04),
    (Outcome.MISSED, "The fruit was lost on the way to the basket.", 0.01),
    (
        Outcome.SKIPPED,
        "Too much wind: the fruit never settled within the gripper's {clearance:.0f} mm.",
        0.03,
    ),
    (Outcome.REFUSED, "The fruit is no longer in view.", 0.015),
    (Outcome.STOPPED, "Stop was pressed.", 0.005),
)


def fill(workspace, count, until_unix_s, gap_s):
    """`count` attempts, `gap_s` apart, with crop, policy and outcome drawn at random for each."""
    rng = np.random.default_rng(0)
    timings = json.dumps(
        {"observe": 1.5, "approach": 2.0, "grip": 0.3, "cut": 0.2, "retreat": 1, "drop": 1.5}
    )
    columns = (
        (until_unix_s - gap_s * np.arange(count)[::-1]).tolist(),
        rng.choice(["citrus", "apple"], count).tolist(),
        rng.choice(["predict", "midpoint", "still"], count).tolist(),
        rng.choice(len(KINDS), count, p=[kind[2] for kind in KINDS]).tolist(),
        rng.uniform(5, 9, count).tolist(),
    )
    told = [(outcome.value, cause.format(clearance=16), cause) for outcome, cause, _ in KINDS]
    rows = [
        (at_s, crop, policy, *told[kind], duration_s, timings)
        for at_s, crop, policy, kind, duration_s in zip(*columns, strict=True)
    ]
    with workspace.database.write() as connection:
        connection.exec_driver_sql(
            "INSERT INTO attempts (at_unix_s, crop, policy, outcome, reason, cause, duration_s, timings_s, "
            "simulated, model, calibration, lamp_preset) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, 'fruit', '', '')",
            rows,
        )
        tally(connection, true())
