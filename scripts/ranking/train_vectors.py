"""Learn the word vectors of kb/score/learned from the filings in a knowledge base."""

import argparse
import os
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from kb.home import Home
from kb.score.learned.vectors import WordVectors, unit
from kb.store.database import writing
from kb.text.normalise import search_key
from kb.text.tokens import Word, tokenise

_CONTENT = ("名詞", "形状詞", "接頭辞", "接尾辞", "動詞", "形容詞")


@cache
def spelling(word: Word) -> str:
    return (
        search_key(word.surface) if word.pos in _CONTENT and word.subpos not in ("数詞", "非自立可能") else ""
    )


def write_sentences(home: Home, file: Path) -> dict[str, set[str]]:
    """Write each distinct sentence's content words on a line, and give the words that each company uses."""
    used: defaultdict[str, set[str]] = defaultdict(set)
    seen: set[int] = set()
    with writing(home) as store, file.open("w", encoding="utf-8") as lines:
        store.execute("SELECT code, text FROM sections JOIN filings ON id = report ORDER BY hash(id), name")
        for code, text in iter(store.fetchone, None):
            for sentence in tokenise(text).sentences:
                words = list(filter(None, map(spelling, sentence.words)))
                used[code].update(words)
                if (key := hash(line := " ".join(words))) not in seen:
                    seen.add(key)
                    print(line, file=lines)
    return used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "sentences.txt")
        used = write_sentences(Home(parser.parse_args().home), file)
        settings = {"vector_size": 96, "sg": 1, "window": 10, "sample": 5e-5, "min_count": 4, "epochs": 5}
        learned = Word2Vec(corpus_file=str(file), workers=os.cpu_count(), **settings).wv
    companies = Counter(word for words in used.values() for word in words)
    shares = np.array([(companies[word] + 4) / (len(used) + 5) for word in learned.index_to_key])
    vectors = unit(learned.vectors)
    weights = np.minimum(-np.log(shares), 5).astype(np.float32)
    WordVectors(learned.index_to_key, weights, unit(vectors - vectors.mean(axis=0))).save()


if __name__ == "__main__":
    main()
