"""Write cypher/ from scripts/queries/, where what several queries share is written once.

Run scripts/write_favourites.py after it. Cypher that both engines run has no loops or subqueries,
so a five-hop walk must be spelled out.
"""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kb.score import FIRM

TEMPLATES = Path(__file__).with_name("queries")
OUTPUT = Path(__file__).parents[1] / "cypher"


def queries() -> dict[str, str]:
    """Each file's name and text."""
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["FIRM"] = FIRM
    names = [file.name for file in sorted(TEMPLATES.glob("[!_]*.cypher"))]
    return {name: templates.get_template(name).render().strip() + "\n" for name in names}


if __name__ == "__main__":
    for stale in OUTPUT.glob("*.cypher"):
        stale.unlink()
    for name, text in queries().items():
        (OUTPUT / name).write_text(text, encoding="utf-8", newline="\n")
