import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.helpers")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def children_hear_ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and its children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
