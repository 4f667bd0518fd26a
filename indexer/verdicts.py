"""Curators' verdicts, and how they combine with the model's probabilities."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from indexer.scheme import Scheme

Answer = Literal["yes", "no", "unsure"]
Via = Literal["file", "site", "teaching", "random"]


@dataclass(slots=True)
class Ruling:
    """What one curator said at one time about one paper, on some categories of one scheme."""

    paper: str  # One of the paper's keys. The ruling waits until a paper has it.
    scheme: str
    answers: dict[str, Answer]
    author: str
    time: str
    note: str = ""
    via: Via = "file"
    id: str = ""


class Verdict(NamedTuple):
    scheme: str
    category: str
    answer: Answer
    author: str
    time: str
    note: str
    via: Via

    @property
    def tag(self) -> str:
        return f"{self.scheme}:{self.category}"


def verdicts_of(rulings: Iterable[Ruling]) -> list[Verdict]:
    """Oldest first."""
    return [
        Verdict(ruling.scheme, category, answer, ruling.author, ruling.time, ruling.note, ruling.via)
        for ruling in sorted(rulings, key=lambda ruling: (ruling.time, ruling.id))
        for category, answer in ruling.answers.items()
    ]


def standing(verdicts: Iterable[Verdict]) -> dict[str, Verdict]:
    """The verdict that counts for each tag: the newest, though one curator's doubt doesn't undo another's answer."""
    by_author: dict[tuple[str, str], Verdict] = {}
    for verdict in verdicts:
        by_author.pop((verdict.tag, verdict.author), None)
        by_author[verdict.tag, verdict.author] = verdict
    ordered = sorted(by_author.values(), key=lambda verdict: verdict.answer != "unsure")
    return {verdict.tag: verdict for verdict in ordered}


def disputed(verdicts: Sequence[Verdict]) -> set[str]:
    """The tags whose standing yes or no is opposed by as many curators as back it, or by more."""
    latest = {(verdict.tag, verdict.author): verdict.answer for verdict in verdicts}
    votes = Counter((tag, answer) for (tag, _), answer in latest.items())
    return {
        tag
        for tag, verdict in standing(verdicts).items()
        if verdict.answer != "unsure" and votes[tag, verdict.answer] <= min(votes[tag, "yes"], votes[tag, "no"])
    }


def categories_of(
    answers: Mapping[str, Answer], chosen: Iterable[str], probabilities: Mapping[str, float], schemes: Iterable[Scheme]
) -> list[str]:
    """The tags of the categories that a paper is in. A curator's yes or no always wins."""
    tags = {tag for tag in chosen if answers.get(tag) != "no"} | {tag for tag in answers if answers[tag] == "yes"}
    for scheme in schemes:
        own = [scheme.tag(category) for category in scheme.categories]
        if scheme.at_least_one and tags.isdisjoint(own):
            possible = [tag for tag in own if tag in probabilities and answers.get(tag) != "no"]
            tags.update(sorted(possible, key=lambda tag: -probabilities[tag])[:1])
    return sorted(tags)
