"""Put the text back into labels/sentences.jsonl, which holds only its place in the corpus.

python labels/restore.py $KB_CORPUS/corpus > sentences.jsonl
"""

import argparse
import gzip
import json
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of filings, as gzipped JSON Lines")
    folder = parser.parse_args().corpus
    labels = [
        json.loads(line) for line in Path(__file__).with_name("sentences.jsonl").read_bytes().splitlines()
    ]
    wanted = {label["document"] for label in labels}
    sections = {}
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path) as lines:
            sections |= {row["id"]: row["sections"] for row in map(json.loads, lines) if row["id"] in wanted}
    if missing := wanted - sections.keys():
        parser.error(f"{folder} lacks {len(missing)} of the labelled filings, such as {min(missing)}")
    for label in labels:
        start, end = label.pop("span")
        print(json.dumps(label | {"text": sections[label["document"]][label["section"]][start:end]}))


if __name__ == "__main__":
    main()
