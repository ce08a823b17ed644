import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.games.conformance")
settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _private_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KIBITZ_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A module's tests share a process, and the table's all share one, since each process starts a server for them."""
    for item in items:
        item.add_marker(
            pytest.mark.xdist_group("web" if item.path.parent.name == "web" else item.nodeid.split("::")[0])
        )
