import subprocess
import sys

from kb.read import Problem, find_files, load
from tests.read import samples as s


def write(folder, members):
    for name, text in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def test_a_download_folder_is_walked_in_order_without_its_clutter(tmp_path):
    clutter = [
        ".DS_Store",
        "~$a.csv",
        "README.md",
        "logo.PNG",
        "a.xsd",
        "a_lab.xml",
        ".git/a.txt",
        "__MACOSX/a.pdf",
    ]
    write(tmp_path, dict.fromkeys(["b/2.PDF", "b/1.zip", "a.jsonl.gz", *clutter], ""))
    (tmp_path / "b/loop").symlink_to(tmp_path)
    found = list(find_files([tmp_path, tmp_path / "b/1.zip"]))
    assert found == [tmp_path / name for name in ("a.jsonl.gz", "b/1.zip", "b/2.PDF")]


def test_what_cannot_be_read_is_named(tmp_path):
    write(tmp_path, {"logo.png": "", "folder/report.docx": ""})
    found = find_files(tmp_path / name for name in ("missing", "logo.png", "folder"))
    assert [problem.cause for problem in found] == ["not found", "unsupported", "unsupported"]
    assert isinstance(load(tmp_path / "missing.pdf"), Problem)


def test_an_unpacked_zip_gives_the_same_report(tmp_path):
    write(tmp_path, s.tdnet_members())
    [path] = find_files([tmp_path])
    assert s.report(path.name, load(path)) == s.report(path.name, s.zipped(s.tdnet_members()))


def test_importing_the_package_loads_no_parser():
    script = "import sys, kb.read; print({'lxml', 'pypdfium2', 'pdfminer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
