"""Why a paper is in a category: the words, and the sentence, that weighed most."""

import numpy as np

from indexer.categories.model import Model
from indexer.categories.prediction import Evidence
from indexer.categories.space import Space
from indexer.paper import Paper
from indexer.text.corpus import Corpus
from indexer.text.sentences import sentences
from indexer.text.words import terms

_WORDS = 6
_FAINT = 0.15  # A word that weighs less than this share of the weightiest is not worth showing.
_BODY_HANDICAP = 0.4  # A body has many more sentences to choose from, and readers would rather see the abstract's.
_SHOWN_FIELDS = ("title", "abstract", "keywords", "mesh", "body", "methods")
_FUNCTION_WORDS = """a about after all also among an and are as at be been between both but by can during each et al for
from had has have here how however in into is it its may more not of on or our than that the their these this those
through to under use used using via was we were what when which while who with"""


def explain(paper: Paper, space: Space, model: Model, column: int) -> Evidence:
    corpus = Corpus.of([paper])
    spellings = np.concatenate([corpus.fields[field].spellings for field in _SHOWN_FIELDS])
    words = [corpus.terms[number] for number in corpus.term_of[spellings].tolist()]
    text = f" {' '.join(words)} "
    weights = {word: each for word, each in _word_weights(corpus, space, model, column).items() if f" {word} " in text}
    heaviest, own = max(weights.values(), default=1.0), dict(weights)
    for seed in model.seeds.of_category(column):
        for form in seed.forms:
            if count := text.count(f" {form} "):
                weights[form] = sum(own.get(word, 0) for word in form.split())
                weights[form] += 2 * heaviest * seed.weight * count / (count + 1 + bool(paper.body))
    best: dict[str, float] = {}
    for phrase in sorted(weights, key=lambda each: (-weights[each], each)):
        repeats = any(f" {phrase} " in f" {other} " or f" {other} " in f" {phrase} " for other in best)
        if len(best) < _WORDS and weights[phrase] >= _FAINT * heaviest and not repeats:
            best[phrase] = weights[phrase]

    written = [corpus.spellings[each] for each in spellings.tolist()]
    shown = (_as_written(written, text.count(" ", 0, text.index(f" {each} ")), each.count(" ") + 1) for each in best)
    return Evidence(list(dict.fromkeys(shown)), *_best_sentence(paper, best))


def _as_written(spellings: list[str], start: int, words: int) -> str:
    """With the number that follows a hyphen, so that daf-16 is not shown as daf."""
    numbered = spellings[start + words][:1] != " " and spellings[start + words][1:].isdigit()
    return "".join(spellings[start : start + words + numbered]).lstrip(" -‐‑–/+")


def _word_weights(corpus: Corpus, space: Space, model: Model, column: int) -> dict[str, float]:
    """What each word adds to the category's log odds, by itself and through the paper's topics."""
    columns = corpus.columns_for(space.vocabulary)
    row = space.weigh(corpus, columns)
    basis = space.basis[row.indices]
    by_word, by_topic = model.slopes(column)
    added = row.data * (by_word[row.indices] + basis @ by_topic / max(float(np.linalg.norm(row.data @ basis)), 1e-6))
    weights = dict(zip(row.indices.tolist(), (added * ~space.common(row.indices)).tolist(), strict=True))
    empty = set(terms(_FUNCTION_WORDS))
    return {
        term: weights[number]
        for term, number in zip(corpus.terms, columns.tolist(), strict=True)
        if weights.get(number, 0) > 0 and len(term) > 1 and term[0].isalpha() and term not in empty
    }


def _best_sentence(paper: Paper, weights: dict[str, float]) -> tuple[str, bool]:
    """And whether it is from the body."""
    best, found = 0.0, ("", False)
    for text, from_body in (paper.title, False), (paper.abstract, False), (paper.body, True):
        worth = _BODY_HANDICAP if from_body else 1
        for sentence in sentences(text) if worth * sum(weights.values()) > best else ():
            words = terms(sentence)
            joined = f" {' '.join(words)} "
            score = worth * sum(each for phrase, each in weights.items() if f" {phrase} " in joined)
            if (score := score / max(len(words) / 30, 1)) > best:
                best, found = score, (sentence, from_body)
    return found
