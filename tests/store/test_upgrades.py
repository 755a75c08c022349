import gzip
from pathlib import Path

import duckdb
import pytest

from kb import KbError, KnowledgeBase
from kb.store.database import FORMAT
from tests.support import EXAMPLES, SNOW, filing, write_filings

# Each was written from the example reports by the first release of its format. Never make one again.
STORES = Path(__file__).with_name("stores")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_store_of_every_format_opens_whole(version, tmp_path):
    packed = (STORES / f"format-{version}.duckdb.gz").read_bytes()
    (tmp_path / "store.duckdb").write_bytes(gzip.decompress(packed))
    with KnowledgeBase(tmp_path) as base:
        status = base.status()
        assert (status["reports"], status["companies"]) == (26, 12)
        assert base.query("MATCH (c:Cause) RETURN count(*) AS n")[0]["n"] == status["pairs"] > 100
        assert any("漢方製剤" in row["effect"] for row in base.rare("猛暑"))
        assert base.ingest(write_filings("new.jsonl", filing("new", SNOW))).added == 1
        assert len(base.reports()) == 27


def test_a_newer_store_is_refused_untouched(home):
    with duckdb.connect(home / "store.duckdb") as store:
        store.execute("UPDATE meta SET format = ?", [FORMAT + 1])
    before = (home / "store.duckdb").read_bytes()
    with KnowledgeBase(home) as base:
        for act in (base.reports, base.publish, lambda: base.rare("猛暑"), lambda: base.ingest(EXAMPLES)):
            with pytest.raises(KbError, match="newer kb"):
                act()
    assert (home / "store.duckdb").read_bytes() == before


def test_a_damaged_store_is_named_and_left_alone(home):
    (home / "store.duckdb").write_bytes(b"not a database" * 1000)
    with pytest.raises(KbError, match=r"store\.duckdb"):
        KnowledgeBase(home).ingest(EXAMPLES)
    assert (home / "store.duckdb").read_bytes() == b"not a database" * 1000
