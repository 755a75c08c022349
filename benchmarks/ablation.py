"""The second paper's ablation, on the labels in the folder that KB_CORPUS names.

python -m benchmarks.ablation
"""

import os
import sys
from dataclasses import replace
from pathlib import Path

from kb.extract.evaluate import evaluate
from kb.extract.labels import read_labels
from kb.extract.paper import MODEL_DIR
from kb.extract.paper.candidates import CandidateFinder
from kb.extract.paper.extractor import PaperExtractor
from kb.extract.paper.features import SHARED_WORD, SIMILARITY
from kb.extract.paper.parser import Parser
from kb.extract.paper.training import fit_svm, held_out_margins, make_examples
from kb.extract.paper.weights import Model

LEFT_OUT = {
    "neither": (SIMILARITY, SHARED_WORD),
    "similarity": (SHARED_WORD,),
    "shared words": (SIMILARITY,),
    "both": (),
}


def cross_validated_f1(examples, without):
    """The paper's own task: of the candidates that span two sentences, which are causal?"""
    verdicts = [
        (margin > 0, example.causal)
        for example, margin in zip(examples, held_out_margins(examples, without), strict=True)
        if example.candidate.spans.pattern in "DE"
    ]
    return 2 * sum(map(all, verdicts)) / sum(map(sum, verdicts))


def ablate(train, dev, parser):
    model = Model.load(MODEL_DIR)
    examples = list(make_examples(train, CandidateFinder(parser, model.concepts)))
    across = [example.causal for example in examples if example.candidate.spans.pattern in "DE"]
    print(f"{len(across):,} two-sentence candidates in train, of which {sum(across):,} are causal\n")
    print("| added features | train, cross-validated F1 | dev, two-sentence F1 | dev, pair F1 |")
    print("| --- | --- | --- | --- |")
    for name, without in LEFT_OUT.items():
        extractor = PaperExtractor(replace(model, causal=fit_svm(examples, without)), parser)
        row = evaluate(extractor, dev).overall()
        figures = cross_validated_f1(examples, without), row["two_sentence_f1"], row["pair_f1"]
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |", flush=True)


def main():
    if not os.environ.get("KB_CORPUS"):
        sys.exit("set KB_CORPUS to the folder that holds labels/")
    labels = Path(os.environ["KB_CORPUS"], "labels")
    ablate(read_labels(labels / "train.jsonl"), read_labels(labels / "dev.jsonl"), Parser())


if __name__ == "__main__":
    main()
