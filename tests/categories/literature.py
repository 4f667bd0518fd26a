"""Made-up papers that are hard enough to leave room for learning: fields share words, and seeds are scarce."""

import random
from itertools import product

import numpy as np

from indexer.categories.evaluation import f1_scores
from indexer.categories.prediction import label_matrix
from indexer.paper import Paper
from indexer.scheme import Scheme

SEEDS = {"Brains": ["neuron", "nerve net"], "Plants": ["leaf"], "Germs": ["virus"], "Genes": ["allele"]}
SCHEME = Scheme("topic", "Topic", SEEDS, at_least_one=True)
_WORDS = ["".join(letters) for letters in product("bdfgk", "aeiou", "lmnpr", "aeiou")]


def field_of(paper):
    return list(SEEDS)[int(paper.id) % 4]


def papers(count=600, start=0):
    return [_paper(number) for number in range(start, start + count)]


def _paper(number):
    chance, field = random.Random(number), number % 4

    def text(length):
        fields = chance.choices([field, (field + 1) % 4, (field + 2) % 4, 4], [18, 6, 4, 72], k=length)
        words = [chance.choice(_WORDS[200:] if each == 4 else _WORDS[30 * each :][:30]) for each in fields]
        seeds = [chance.choice(list(SEEDS.values())[each]) for each in fields if each < 4 and chance.random() < 0.03]
        return " ".join(words + seeds).capitalize() + "."

    abstract = " ".join(text(15) for _ in range(3))
    return Paper(id=str(number), title=text(8), abstract=abstract, year=2015 + number // 4 % 3)


def verdicts(papers):
    return {paper.id: {name: name == field_of(paper) for name in SEEDS} for paper in papers}


def f1(prediction, papers):
    truth = label_matrix([paper.id for paper in papers], list(SEEDS), verdicts(papers))
    return float(np.mean(f1_scores(prediction.chosen, truth)))
