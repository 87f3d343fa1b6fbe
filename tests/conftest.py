import pytest


@pytest.fixture(autouse=True, scope="session")
def private_data_folder(tmp_path_factory):
    """No test reads or writes the user's own card data."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MGN_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield
