"""python -m benchmarks [PART...] [--work DIR]"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import market, pipeline, questions, simulation
from benchmarks.bench import Bench


def reading(bench):
    subprocess.run([sys.executable, Path(__file__).with_name("reading.py")], check=True)


def ablation(bench):
    subprocess.run([sys.executable, "-m", "benchmarks.ablation"], check=True)


def extraction(bench):
    command = [sys.executable, Path(__file__).with_name("extraction.py"), bench.corpus]
    subprocess.run(command, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"})


PARTS = {
    part.__name__: part
    for part in (
        *(reading, extraction, ablation, market.workers, market.ingest, market.neo4j),
        *(questions.questions, market.bulk, simulation.simulation),
        pipeline.pipeline,  # last, or the others would count GiNZA's memory as theirs
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--work", type=Path, help="keep what is built here, for later parts to reuse")
    arguments = parser.parse_args()
    if not os.environ.get("KB_CORPUS") or set(arguments.parts) - set(PARTS):
        parser.error(f"set KB_CORPUS to the folder of real filings, and choose from {', '.join(PARTS)}")
    os.environ["NEO4J_URI"] = ""  # never the user's own database
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(os.environ["KB_CORPUS"]).resolve(), (arguments.work or Path(scratch)).resolve())
        bench.work.mkdir(parents=True, exist_ok=True)
        for name in sorted(arguments.parts or PARTS, key=list(PARTS).index):
            print(f"\n== {name}")
            PARTS[name](bench)


if __name__ == "__main__":
    main()
