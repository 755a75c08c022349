"""The learned extractor's speed against stock GiNZA's, on the same sentences and one core.

OMP_NUM_THREADS=1 python benchmarks/extraction.py $KB_CORPUS
"""

import argparse
import gzip
import json
import random
import time
from collections.abc import Callable
from pathlib import Path

import spacy

from kb.extract import load_extractor
from kb.extract.labels import read_labels
from kb.text.sentences import split_sentences
from kb.text.tokens import tokenise

TURNS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder with corpus/ and labels/")
    parser.add_argument("--sentences", type=int, default=1_200, help="about how many of each kind to time")
    arguments = parser.parse_args()
    extractor, ginza = load_extractor(), spacy.load("ja_ginza")

    def extract(text: str) -> None:
        extractor.extract(tokenise(text))

    def parse(text: str) -> None:
        list(ginza.pipe(text[start:end] for start, end in split_sentences(text)))

    passages = [passage.text for passage in read_labels(arguments.corpus / "labels/dev.jsonl")]
    others = sections(arguments.corpus)
    parse(passages[0])
    for text in others[-50:]:  # loads the dictionary's pages and the common words, as any real run soon does
        extract(text)
    for name, texts in {"labelled passages": passages, "whole sections": others}.items():
        texts, sentences = first_texts(texts, arguments.sentences)
        ours = theirs = 0.0
        for turn in range(TURNS):  # by turns, so that a busy machine slows both alike
            ours += seconds(extract, texts[turn::TURNS])
            theirs += seconds(parse, texts[turn::TURNS])
        print(
            f"{name}: {sentences} sentences; kb {sentences / ours:.0f} a second, "
            f"GiNZA {sentences / theirs:.1f} a second; {theirs / ours:.0f} times as fast"
        )
    texts, sentences = first_texts(others, 20 * arguments.sentences)
    tokenising, both = seconds(tokenise, texts), seconds(extract, texts)
    print(
        f"kb alone: {sentences} sentences of whole sections; {sentences / both:.0f} a second, "
        f"or {sentences / (both - tokenising):.0f} without tokenising"
    )


def first_texts(texts: list[str], wanted: int) -> tuple[list[str], int]:
    """Enough texts to hold the wanted number of sentences, and how many they hold."""
    taken, sentences = [], 0
    for text in texts:
        if sentences >= wanted:
            break
        taken.append(text)
        sentences += len(split_sentences(text))
    return taken, sentences


def sections(corpus: Path) -> list[str]:
    """The sections of all filings, in a fixed random order."""
    texts: list[str] = []
    for path in sorted(corpus.glob("corpus/*.jsonl.gz")):
        with gzip.open(path) as lines:
            texts += [text for line in lines for text in json.loads(line)["sections"].values()]
    random.Random(0).shuffle(texts)
    return texts


def seconds(run: Callable[[str], object], texts: list[str]) -> float:
    started = time.process_time()
    for text in texts:
        run(text)
    return time.process_time() - started


if __name__ == "__main__":
    main()
