"""Input past a limit is refused by a process that has too little memory and time to take it in."""

import struct
import subprocess
import sys
import zipfile
import zlib

import pypdfium2
import pytest

from kb.read import limits
from tests.read import samples as s

CAPPED_READ = """
import resource, sys
from pathlib import Path
from kb.read import Problem, ReadOptions, load, read

resource.setrlimit(resource.RLIMIT_DATA, (300_000_000, 300_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
data = load(Path(sys.argv[1]))
for outcome in [data] if isinstance(data, Problem) else read(sys.argv[1], data, ReadOptions()):
    print(outcome.cause)
"""


def deflated_spaces(megabytes):
    packer = zlib.compressobj(wbits=-15)
    return (
        packer.compress(b" " * limits.MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH)
    ) * megabytes + packer.flush()


def zip_bomb(path, names, megabytes, stated=None):
    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(name, deflated_spaces(megabytes))
        for member in archive.infolist():
            member.compress_type, member.file_size = (
                zipfile.ZIP_DEFLATED,
                stated or megabytes * limits.MEGABYTE,
            )


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def many_pages(path):
    document = pypdfium2.PdfDocument.new()
    for _ in range(limits.MOST_PAGES + 1):
        document.new_page(595, 842).close()
    document.save(path)


def nested(depth):
    data = s.zipped({"a.xbrl": s.xbrl()})
    for _ in range(depth - 1):
        data = s.zipped({"a.zip": data})
    return data


def laughs(path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    path.write_text(f'<!DOCTYPE xbrl [<!ENTITY e0 "ha">{entities}]><xbrl><a>&e12;</a></xbrl>')


CASES = {
    "large.pdf": (lambda path: sparse(path, limits.LARGEST_FILE + 1), "too large"),
    "large.xbrl": (lambda path: sparse(path, limits.LARGEST_DOCUMENT + 1), "too large"),
    "pages.pdf": (many_pages, "too large"),
    "pages.txt": (lambda path: path.write_text("a\f" * 1_000_000), "too large"),
    "member.zip": (lambda path: zip_bomb(path, ["a.xbrl"], 400), "too large"),
    "members.zip": (lambda path: zip_bomb(path, [f"{n}.txt" for n in range(12)], 90), "too large"),
    "lying.zip": (lambda path: zip_bomb(path, ["a.txt"], 2_000, stated=100), "corrupt"),
    "nested.zip": (lambda path: path.write_bytes(nested(limits.DEEPEST_NESTING + 1)), "too large"),
    "bomb.jsonl.gz": (
        lambda path: path.write_bytes(struct.pack("<3s7x", b"\x1f\x8b\x08") + deflated_spaces(5_000)),
        "too large",
    ),
    "laughs.xbrl": (laughs, "corrupt"),
}


@pytest.mark.parametrize("name", CASES)
def test_refused_under_a_cap_on_memory_and_time(name, tmp_path):
    make, cause = CASES[name]
    make(tmp_path / name)
    assert (
        subprocess.check_output([sys.executable, "-c", CAPPED_READ, tmp_path / name], text=True)
        == f"{cause}\n"
    )


def test_nesting_up_to_the_limit_is_read():
    assert s.report("a.zip", nested(limits.DEEPEST_NESTING)).code == "130A"


def test_entities_are_not_resolved(tmp_path):
    (private := tmp_path / "private.txt").write_text("合言葉です。", encoding="utf-8")
    doctype = f'<!DOCTYPE x [<!ENTITY leak SYSTEM "{private.as_uri()}">]>'
    instance = s.xbrl().replace("\n", doctype).replace(s.RISK, "&leak;")
    assert s.problem("a.xbrl", instance).cause == "not a filing"
    assert "合言葉" not in repr(s.report("a.htm", doctype + s.html([f"&leak;{s.RISK}"]), anonymous=True))


def test_member_names_never_become_paths(tmp_path, monkeypatch):
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    names = ["../up.xbrl", f"{tmp_path}/absolute.xbrl", "\x1b[2J\n.xbrl"]
    found = s.outcomes("a.zip", s.zipped(dict.fromkeys(names, s.xbrl())))
    assert [one.code for one in found] == ["130A"] * 3
    assert all(one.source.isprintable() for one in found)
    assert list(tmp_path.rglob("*")) == [work]
