import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def private_data_folder(tmp_path_factory):
    """No test reads or writes the user's own card data."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MGN_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


def pytest_sessionfinish(session):
    """CI skips no test."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
