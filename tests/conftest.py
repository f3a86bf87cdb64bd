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
