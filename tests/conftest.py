import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of published data and answers, which is not part of the project."""
    folder = os.environ.get("CENTROID_LAB_REFERENCE")
    if not folder:
        pytest.skip("CENTROID_LAB_REFERENCE is not set, so published answers are not checked")
    return Path(folder)
