"""Unlabelled filings as training material."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from kb.errors import KbError
from kb.extract.labels import LabelledPassage
from kb.extract.learned.arrays import Ints
from kb.extract.learned.units import FEATURES, Vocabulary
from kb.read import Problem, ReadOptions, Report, Section, find_files, load, read
from kb.text.tokens import tokenise


def read_sections(paths: Sequence[Path], wanted: Callable[[str], bool]) -> list[Section]:
    """The sections of the filings whose company's code is wanted, in a fixed random order."""
    sections: list[Section] = []
    for item in _filings(paths):
        if isinstance(item, Problem):
            print(f"left out: {item}", file=sys.stderr)
        elif wanted(item.code):
            sections += item.sections
    if paths and not sections:
        raise KbError(f"{', '.join(map(str, paths))}: no filing to learn from")
    random.Random(0).shuffle(sections)
    return sections


def like_labels(sections: Sequence[Section], labels: Sequence[LabelledPassage]) -> list[str]:
    """The texts of a sample in which each name of a section is about as common as in the labels."""
    counts = Counter(label.section for label in labels)
    most = max((counts[section.name] for section in sections), default=0)
    chance = random.Random(0)
    return [section.text for section in sections if chance.random() * most <= counts[section.name]]


def distinct_sentences(vocabulary: Vocabulary, texts: Iterable[str]) -> Ints:
    """The texts' units in one stream. Filers copy themselves, so each sentence is taken once."""
    sentences: dict[bytes, None] = {}
    for text in texts:
        units = vocabulary.units(tokenise(text))
        features = units.features.astype(np.int16)
        sentences.update((features[start:end].tobytes(), None) for start, end in pairwise(units.openings))
    return np.frombuffer(b"".join(sentences), np.int16).reshape(-1, FEATURES)


def _filings(paths: Sequence[Path]) -> Iterator[Report | Problem]:
    for file in find_files(paths):
        data = file if isinstance(file, Problem) else load(file)
        yield from [data] if isinstance(data, Problem) else read(str(file), data, ReadOptions(anonymous=True))
