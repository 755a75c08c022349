import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from kb.cli import app
from kb.graph.queries import stored_queries
from tests.support import HEAT, ROOT, filing, jsonl, kb, write_filings

COMMANDS = typer.main.get_command(app).commands
FIELDS = {
    "reports": "id source code company filed kind pairs",
    "rare 猛暑": "cause effect code company filed rarity sentence",
    "chain 猛暑": "events score evidence",
    "ideas 円安": "code company impact score events sentence",
    "company 0002": "role name code company",
    "query effects --param keyword=猛暑": "cause effect sentence",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_has_help_and_is_in_the_docs(name):
    docs = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    assert COMMANDS[name].help and f"`kb {name}" in docs
    for parameter in COMMANDS[name].params:
        assert parameter.help
        assert all(option in docs for option in parameter.opts if option.startswith("--"))


def test_every_stored_query_is_in_the_docs():
    docs = (ROOT / "docs/graph.md").read_text(encoding="utf-8")
    assert [name for name in stored_queries() if f"`{name}`" not in docs] == []


def test_help_loads_no_engine_or_model():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "kb", "--help"], capture_output=True
    ).stderr
    assert b"typer" in imports
    assert not re.findall(rb"\| +(duckdb|ladybug|neo4j|numpy|pyarrow|onnxruntime|fugashi|fastapi)\n", imports)


@pytest.mark.parametrize("command", FIELDS)
def test_each_format(command, examples):
    arguments = [*command.split(), "--limit", "2", "--home", examples]
    rows = jsonl(*arguments)
    assert set(FIELDS[command].split()) <= rows[0].keys()
    table = list(csv.DictReader(kb(*arguments, "--format", "csv").stdout.splitlines()))
    assert (list(table[0]), len(table)) == (list(rows[0]), len(rows))
    first = rows[0]["evidence"][0] if "evidence" in rows[0] else rows[0]
    assert first["company"] in kb(*arguments).stdout


@pytest.mark.parametrize(
    ("command", "note"),
    [
        ("ideas 円安", ""),
        ("chain 原材料価格", "Reading 原材料価格 as 原材料価格↑. For its fall, ask for 原材料価格↓."),
        ("ideas 円安 --since 2090", "Try looser filters, or --kind risk, or kb rare 円安."),
        ("ideas 円安 --since 2090 --kind risk", "Try looser filters, or kb rare 円安."),
        ("company 0002 --since 2090", "No driver or risk of 0002 is stated. Try looser filters."),
    ],
)
def test_a_note_says_how_the_keyword_was_read_or_why_nothing_came(command, note, examples):
    said = " ".join(kb(*command.split(), "--home", examples).stderr.split())
    assert said.endswith(note) and bool(said) == bool(note)


def test_ingest_ends_with_a_summary_and_a_command_that_works():
    name = "[bold]架空\x1b[2J:smile:"
    write_filings("good.jsonl", filing("good", HEAT, company=name))
    Path("bad.pdf").write_bytes(b"")
    done = kb("ingest", "good.jsonl", "bad.pdf")
    assert (done.returncode, done.stdout) == (1, "")
    assert "failed: bad.pdf" in done.stderr and "1 report added, 1 failed" in done.stderr
    shown = kb(*done.stderr.splitlines()[-1].removeprefix("Try: kb ").split()).stdout
    assert HEAT in shown and "[bold]架空 [2J:smile:" in shown


def test_extract_gives_offsets_into_the_text_as_given():
    text = "　ﾃﾞｨｽｶｳﾝﾄ店は好調でした。\r\n" + HEAT
    [row] = jsonl("extract", write_filings("one.jsonl", filing("one", text)))
    [[start, end]] = row["effect_spans"]
    assert text[start:end] == row["effect"] == "麦茶の販売が増加しました"
    assert kb("extract", "one.jsonl", "--format", "csv").stdout.splitlines()[0] == ",".join(row)


def test_a_typed_querys_parameters(examples):
    statement = "MATCH (c:Company {code: $code}) RETURN c.sector AS sector, $n + 1 AS n"
    rows = jsonl("query", statement, "--param", "code=0001", "--param", "n=1", "--home", examples)
    assert rows == [{"sector": "食料品", "n": 2}]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("rare 猛署", 1, "Try: 猛暑"),
        ("rare 猛暑 --since soon", 2, "not a date"),
        ("chain 猛暑 --hops 6", 2, "--hops"),
        ("query nothing", 2, "chain_forward"),
        ("query rare --param word=猛暑", 2, "no parameter word"),
        ("remove 9999", 1, "9999"),
    ],
)
def test_errors_go_to_standard_error_with_their_status(arguments, status, message, examples):
    done = kb(*arguments.split(), "--home", examples)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr and "Traceback" not in done.stderr
