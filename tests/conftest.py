import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of real filings and labels: corpus/, filings/, filings.tsv, labels/, reference/."""
    if not os.environ.get("KB_CORPUS"):
        pytest.skip("KB_CORPUS does not name a folder of real filings")
    return Path(os.environ["KB_CORPUS"]).resolve()
