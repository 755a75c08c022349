"""What the classifiers see. A feature is named `family:value`."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import log, sqrt

from kb.extract.paper.clues import Clue
from kb.extract.paper.parse import NO_VECTOR, Parse
from kb.extract.paper.patterns import Spans, core_and_base
from kb.text.sentences import Span
from kb.text.tokens import Passage, Sentence, Word

Features = dict[str, float]

SIMILARITY, SHARED_WORD = "similarity", "shared"
"""The two families that the second paper adds."""

_CONTENT = ("名詞", "動詞", "形容詞")


def clue_features(
    clue: Clue, parse: Parse, sentence: Sentence, previous: Sentence | None, concepts: Sequence[int]
) -> Features:
    """Every feature of both papers, for telling whether the clue is causal."""
    core, base = core_and_base(clue, parse)
    cause_side = [core, *parse.modifiers(core)]
    effect_side = [index for index in parse.modifiers(base) if index != core]

    def particles(indices: list[int]) -> set[str]:
        return {word.surface for i in indices for word in parse.phrases[i].words if word.pos == "助詞"}

    def meanings(indices: list[int]) -> set[str]:
        return {str(concepts[row]) for i in indices if (row := parse.phrases[i].vector) != NO_VECTOR}

    before = sentence.words_in((sentence.start, clue.start))
    after = sentence.words_in((clue.end, sentence.end))
    own, earlier = _content_words(sentence), _content_words(previous)
    shared = own & earlier
    return (
        _family("clue", [clue.text])
        | _family("before", [f"{word.pos}-{word.subpos}" for word in before[-1:]])
        | _family("particles", map(" ".join, product(particles(cause_side), particles(effect_side))))
        | _family("concepts", map(" ".join, product(meanings(cause_side), meanings([base, *effect_side]))))
        | _ngrams("left", before)
        | _ngrams("right", after)
        | _ngrams("core", [word for index in sorted(cause_side) for word in parse.phrases[index].words])
        | _ngrams("base", parse.phrases[base].words)
        | _family(SHARED_WORD, shared)
        | {f"{SIMILARITY}:": len(shared) / sqrt(len(own) * len(earlier)) if shared else 0.0}
    )


def pair_features(passage: Passage, cause: Sequence[Span], clue: Span, effect: Sequence[Span]) -> Features:
    """The words of a pair, for telling its impact and its kind."""

    def words(spans: Sequence[Span]) -> list[Word]:
        return [word for span in spans for word in passage.words_in(span)]

    return (
        _ngrams("cause", words(cause))
        | _ngrams("clue", words([clue]))
        | _ngrams("effect", words(effect))
        | _ngrams("ending", words(effect)[-6:])
        | _ngrams("sentence", passage.sentences_in(clue)[0].words)
    )


def confidence_features(margin: float, clue: Clue, spans: Spans) -> Features:
    """What foretells that a pair is right: the SVM's margin, the pattern, and how long the spans are."""
    shape = f"{spans.pattern} {clue.role.value}"
    lengths = {"cause": spans.cause[1] - spans.cause[0], "effect": spans.effect[-1][1] - spans.effect[-1][0]}
    sizes = {f"{part}:{shape} {int(2 * log(length))}": 1.0 for part, length in lengths.items()}
    return {"margin:": min(margin, 1.5), f"shape:{shape}": 1.0, f"clue:{clue.text}": 1.0} | sizes


def _content_words(sentence: Sentence | None) -> set[str]:
    return {word.base for word in sentence.words if word.pos in _CONTENT} if sentence else set()


def _ngrams(family: str, words: Sequence[Word]) -> Features:
    unigrams = ["0" if word.subpos == "数詞" else word.surface for word in words]
    return _family(family, [*unigrams, *map(" ".join, pairwise(unigrams))])


def _family(family: str, values: Iterable[str]) -> Features:
    """Present or absent, scaled so that a long sentence weighs no more than a short one."""
    names = sorted(set(values))
    return {f"{family}:{name}": 1 / sqrt(len(names)) for name in names}
