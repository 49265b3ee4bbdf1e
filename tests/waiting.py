import time


def wait_until(condition, limit_s=60):
    until_s = time.monotonic() + limit_s
    while not condition():
        assert time.monotonic() < until_s, "It did not happen in time."
        time.sleep(0.01)
