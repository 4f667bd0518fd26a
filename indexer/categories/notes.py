"""What a run tells its user is missing."""

from collections.abc import Iterator

import numpy as np

from indexer.categories.prediction import Flags, Floats, Labels, Prediction
from indexer.scheme import Scheme
from indexer.text.corpus import Corpus

_FEW_PAPERS = 50
_NAMED = 12
_REMEDY = "Add seed words, or label some papers."


def library_notes(corpus: Corpus) -> Iterator[str]:
    if len(corpus) < _FEW_PAPERS:
        yield (
            f"With fewer than {_FEW_PAPERS} papers, the categories rest on little more than their seed words. "
            "Add more papers."
        )
    if not any(len(corpus.fields[field].spellings) for field in ("abstract", "body")):
        yield "No paper has an abstract, so the categories rest on titles. They would be surer with abstracts."


def scheme_notes(scheme: Scheme, mentions: Floats, labels: Labels, prediction: Prediction) -> Iterator[str]:
    """`mentions` is papers by categories."""
    if not scheme.categories:
        yield f"{scheme.title} has no categories yet. Add some to schemes/{scheme.name}.toml."
    yes, no = (labels > 0).any(axis=0), (labels < 0).any(axis=0)
    unknown = ~mentions.any(axis=0) & ~yes
    if names := _names(scheme, unknown):
        yield f"{scheme.title}: no paper matches the name or seed words of {names}. {_REMEDY}"
    if names := _names(scheme, ~unknown & ~yes & ~prediction.chosen.any(axis=0)):
        yield f"{scheme.title}: no paper is clearly in {names}. {_REMEDY}"
    if names := _names(scheme, yes & ~no):
        yield f"{scheme.title}: no paper is labelled as outside {names}. A few such labels would show where it ends."


def _names(scheme: Scheme, which: Flags | np.bool_) -> str:
    names = [f'"{name}"' for name in np.array(list(scheme.categories))[which]]
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")
