"""The steps of training, from labels (and perhaps a corpus) to a model's folder."""

import copy
import json
import shutil
import sys
import zlib
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from safetensors.torch import load_file, save_file

from kb.errors import KbError
from kb.extract.evaluate import evaluate
from kb.extract.labels import LabelledPassage
from kb.extract.learned import folder
from kb.extract.learned.extractor import LearnedExtractor
from kb.extract.learned.training import calibration, corpus
from kb.extract.learned.training.descent import descend
from kb.extract.learned.training.examples import Example, Marked, cut_windows, mark, one_pass, stack
from kb.extract.learned.training.export import export
from kb.extract.learned.training.gate import Gate, train_gate
from kb.extract.learned.training.language import Language, pretrain
from kb.extract.learned.training.network import Network
from kb.extract.learned.training.vocabulary import build_vocabulary
from kb.extract.learned.units import Vocabulary
from kb.text.tokens import tokenise

PASSES = 6
LEAST_STEPS = 300
# From fewer sections than this, the language layer would learn less than the shipped one knows.
LEAST_FOR_LANGUAGE = 10_000
_LANGUAGE_STEPS = 5_000
_VOCABULARY_SECTIONS = 2_500
_TEACHERS = 2
_STUDENTS = 2
_LESSON = 4_000  # sections
_LABEL_REPEATS = 4
_TEACHERS_GATE = 0.01
# With fewer labels than this, all are needed to learn from and too few would be left to calibrate on.
_LEAST_TO_HOLD_OUT = 500


def train_model(
    passages: Sequence[LabelledPassage], output: Path, filings: Sequence[Path], unseen: Collection[str]
) -> None:
    """Train in a scratch folder, so that a model already in `output` outlives a run that stops early."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # sums over more threads would vary with the machine
    torch.set_flush_denormal(True)
    try:
        output.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=output, prefix=".training-") as scratch:
            _train(passages, Path(scratch), filings, unseen)
            for path in Path(scratch).iterdir():
                path.replace(output / path.name)
    except OSError as error:
        raise KbError(f"cannot write the model to {output}: {error.strerror}") from None
    finally:
        torch.set_flush_denormal(False)


def _is_held_out(company: str) -> bool:
    """One company in ten is kept from training, to calibrate on."""
    return zlib.crc32(company.encode()) % 10 == 0


def _train(
    passages: Sequence[LabelledPassage], model: Path, filings: Sequence[Path], unseen: Collection[str]
) -> None:
    labels, held_out = _split(passages)
    sections = corpus.read_sections(filings, lambda code: code not in unseen and not _is_held_out(code))
    if len(sections) >= LEAST_FOR_LANGUAGE:
        vocabulary, language = _learn_language([section.text for section in sections], labels, model)
    else:
        vocabulary, language = _shipped_language(model)
    marked = [
        mark(vocabulary.units(tokenise(label.text)), label.pairs) for label in labels if label.text.strip()
    ]
    gate = train_gate(len(vocabulary), marked)
    examples = _examples(marked, gate)
    teachers = [_learn_labels(language, examples) for _ in range(_TEACHERS if sections else 1)]
    lessons = _lessons(corpus.like_labels(sections, labels))
    for texts in lessons:
        _write(gate, teachers, model)
        taught = _label(LearnedExtractor(model, _TEACHERS_GATE), vocabulary, texts)
        gate = train_gate(len(vocabulary), marked * _LABEL_REPEATS + taught)
        teachers.append(_student(teachers[-1], _examples(taught, gate) + examples * _LABEL_REPEATS))
    if lessons:
        _settle(teachers[-1], teachers[-2], examples)
    _write(gate, teachers[-1:], model)
    if held_out:
        _calibrate(model, held_out)


def _split(passages: Sequence[LabelledPassage]) -> tuple[list[LabelledPassage], list[LabelledPassage]]:
    kept: list[LabelledPassage] = []
    held_out: list[LabelledPassage] = []
    for passage in passages:
        (held_out if _is_held_out(passage.code or passage.document or passage.text) else kept).append(passage)
    kept_pairs, held_pairs = (sum(len(passage.pairs) for passage in part) for part in (kept, held_out))
    enough = kept_pairs >= max(_LEAST_TO_HOLD_OUT, 3 * held_pairs)
    return (kept, held_out) if enough else (list(passages), [])


def _shipped_language(model: Path) -> tuple[Vocabulary, Language]:
    vocabulary = Vocabulary.load(Path(shutil.copy(folder.MODEL_DIR / folder.VOCABULARY, model)))
    language = Language(len(vocabulary))
    language.load_state_dict(load_file(folder.MODEL_DIR / folder.LANGUAGE))
    return vocabulary, language


def _learn_language(
    texts: list[str], labels: list[LabelledPassage], model: Path
) -> tuple[Vocabulary, Language]:
    print(f"reading {len(texts)} sections", file=sys.stderr)
    vocabulary = build_vocabulary(map(tokenise, texts[:_VOCABULARY_SECTIONS]), labels)
    vocabulary.save(model / folder.VOCABULARY)
    language = Language(len(vocabulary))
    pretrain(language, corpus.distinct_sentences(vocabulary, texts), _LANGUAGE_STEPS)
    save_file(
        {name: weights.half() for name, weights in language.state_dict().items()}, model / folder.LANGUAGE
    )
    return vocabulary, language


def _examples(passages: Sequence[Marked], gate: Gate) -> list[Example]:
    """The passages' windows, each once."""
    windows = chain.from_iterable(cut_windows(marked, gate.chances(marked.units)) for marked in passages)
    return list({example.features.tobytes(): example for example in windows}.values())


def _learn_labels(language: Language, examples: list[Example]) -> Network:
    network = Network(copy.deepcopy(language))
    steps = max(PASSES * len(one_pass(examples)), LEAST_STEPS)
    descend("labels", network, network.loss, map(stack, _endless(examples)), steps, 4e-3, network.language)
    return network


def _lessons(texts: list[str]) -> list[list[str]]:
    """Fresh texts for each student, as far as they last."""
    return [texts[first : first + _LESSON] for first in range(0, len(texts), _LESSON)][:_STUDENTS]


def _label(teachers: LearnedExtractor, vocabulary: Vocabulary, texts: list[str]) -> list[Marked]:
    """The teachers' best reading of each clue that is likelier than not."""
    print(f"labelling {len(texts)} sections", file=sys.stderr)
    return [
        mark(
            vocabulary.units(passage), [pair for pair, clue, _ in teachers.candidates(passage) if clue > 0.5]
        )
        for passage in map(tokenise, texts)
        if passage.sentences
    ]


def _student(teacher: Network, examples: list[Example]) -> Network:
    """A copy of the teacher after one pass. Under dropout, it must find other reasons for the same labels."""
    student, batches = copy.deepcopy(teacher), one_pass(examples)
    descend("student", student, student.loss, map(stack, batches), len(batches), 2.5e-3)
    return student


def _settle(student: Network, teacher: Network, examples: list[Example]) -> None:
    """End on the true labels, and halfway back to the teacher, which evens out the noise of both."""
    batches = one_pass(examples)
    descend("settling", student, student.loss, map(stack, batches), len(batches), 6e-4, student.language)
    for own, taught in zip(student.parameters(), teacher.parameters(), strict=True):
        own.data.lerp_(taught.data, 0.5)


def _endless(examples: list[Example]) -> Iterator[list[Example]]:
    return chain.from_iterable(one_pass(examples) for _ in count())


def _write(gate: Gate, networks: Sequence[Network], model: Path) -> None:
    export(gate, networks, model)
    (model / folder.CALIBRATION).write_text(json.dumps(calibration.USUAL))


def _calibrate(model: Path, held_out: list[LabelledPassage]) -> None:
    weights = calibration.calibrate(LearnedExtractor(model), held_out)
    (model / folder.CALIBRATION).write_text(json.dumps(weights))
    pair_f1 = evaluate(LearnedExtractor(model), held_out).overall()["pair_f1"]
    print(f"pair F1 on {len(held_out)} passages of held-out companies: {pair_f1}", file=sys.stderr)
