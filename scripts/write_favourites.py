"""Write browser/favourites.zip, which Neo4j Browser imports, from the stored queries in cypher/.

Browser draws no result for a script that first sets parameters, and a query that lacks them is an error.
So each favourite has its example values written in.
"""

import json
import re
import zipfile
from pathlib import Path

from kb.graph.queries import StoredQuery, stored_queries

OUTPUT = Path(__file__).parents[1] / "browser/favourites.zip"


def favourite(query: StoredQuery) -> str:
    """The query, ready to run. Browser lists it under its first line."""
    values = {name: json.dumps(value, ensure_ascii=False) for name, value in query.example.items()}
    body = re.sub(r"\$(\w+)", lambda found: values[found[1]], query.cypher)
    return f"// {query.name}\n" + body.replace("// :param ", "// Written in below: ")


def favourites() -> dict[str, str]:
    """Each favourite's folder and name, and its text."""
    return {
        f"{'kb drawings' if name.startswith('draw_') else 'kb tables'}/{name}.cypher": favourite(query)
        for name, query in stored_queries().items()
    }


if __name__ == "__main__":
    with zipfile.ZipFile(OUTPUT, "w") as archive:
        for name, text in favourites().items():
            # A bare ZipInfo has a fixed date, so the same queries give the same file.
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
