import pytest

from app.models.store.attempts import Attempts
from app.models.store.workspace import Workspace


def test_a_fruit_is_picked_through_the_real_detector_and_the_attempt_is_stored(pickdesk):
    result = pickdesk("pick", "--crop", "Apple", "--count", 1, "--seed", 3, "--no-sway", "--json")
    (record,) = result.records
    assert (result.code, record["attempts"], record["picked"], record["simulated"]) == (0, 1, 1, True)
    assert 3 < record["mean_cycle_s"] < 7
    workspace = Workspace()
    assert Attempts(workspace).count() == record["tries"] == 1
    workspace.close()


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--crop", "durian", "durian"),
        ("--count", 0, "count"),
        ("--policy", "guess", "guess"),
        ("--wind", "nan", "wind"),
        ("--model", "absent.onnx", "absent.onnx"),
    ],
)
def test_bad_options_are_refused_in_one_line(pickdesk, option, value, cause):
    result = pickdesk("pick", option, value)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err and result.err.count("\n") == 1
