"""Retakes docs/pick.png: the Pick page as the arm sets off for a fruit that still swings."""

import sys
from pathlib import Path

from app.models.picking.types import Phase
from tests.views.console import Console

LONG = True
PICTURE = Path(__file__).resolve().parents[1] / "docs" / "pick.png"


def main() -> None:
    sys.setswitchinterval(0.001)
    console = Console()
    page, session = console.open("pick"), console.session
    console.wait(lambda: page.viewer.scene and page.viewer.scene.target)
    console.click(page.setup.shake)
    console.wait(lambda: page.accuracy.table and page.accuracy.table.after_s[-1] >= 5)
    console.click(page.setup.shake)
    console.run_for(2.5)
    console.pick(page, until=lambda: session.status.phase is Phase.APPROACH)
    console.run_for(0.4)
    console.screenshot(PICTURE)
    console.close()
    print(PICTURE)
