"""Storing verdicts from files: a label file, a bare list for one category, or an exported table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from typing import cast, get_args

from indexer.curation.judging import all_verdicts, category_named
from indexer.errors import InputError, NotFoundError
from indexer.identifiers import normalise
from indexer.keys import id_key
from indexer.live.sync import sync_live
from indexer.live.view import Context
from indexer.scheme import Scheme
from indexer.store.decisions import new_id
from indexer.times import now, stamp
from indexer.verdicts import Answer, Ruling, Verdict, Via, standing, verdicts_of


@dataclass
class LabelReport:
    papers: int = 0
    stored: int = 0
    unchanged: int = 0
    overturned: int = 0
    waiting: list[str] = field(default_factory=list)  # Papers that the library lacks; their verdicts are kept.
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{self.stored:,} verdicts stored and {self.unchanged:,} unchanged, on {self.papers:,} papers; "
            f"{self.overturned:,} earlier verdicts overturned."
        )


def import_labels(
    context: Context, scheme: Scheme, rows: Iterable[tuple[str, Sequence[str]]], author: str
) -> LabelReport:
    """A listed paper gets a yes for each listed category, and a no for the others."""
    report = LabelReport()
    listed: dict[str, list[str]] = {}
    rows = list(rows)
    found = context.store.papers.resolve(paper for paper, _ in rows)
    for paper, categories in rows:
        # Lines that name one paper in two ways add up, rather than deny each other.
        listed.setdefault(found[paper][0] if len(found[paper]) == 1 else paper, []).extend(categories)
    named = {name: _known_category(scheme, name, report) for name in dict.fromkeys(n for _, each in rows for n in each)}
    rulings = []
    for paper, names in listed.items():
        # An unknown name is probably one of the others misspelt, so they get no "no".
        certain = all(named[name] in scheme.categories for name in names)
        answers: dict[str, Answer] = dict.fromkeys(scheme.categories if certain else (), "no")
        answers.update({named[name]: "yes" for name in names})
        rulings.append(Ruling(paper, scheme.name, answers, author, ""))
    return _store(context, rulings, report)


def import_list(
    context: Context, scheme: Scheme, papers: Iterable[str], category: str, answer: Answer, author: str
) -> LabelReport:
    category = category_named(scheme, category)
    rulings = [Ruling(paper, scheme.name, {category: answer}, author, "") for paper in dict.fromkeys(papers)]
    return _store(context, rulings, LabelReport())


def import_table(context: Context, scheme: Scheme, rows: Sequence[Mapping[str, str]], author: str) -> LabelReport:
    """Rows keep their own scheme, author, time and note."""
    report, scheme_named = LabelReport(), cache(context.schemes.get)
    found = context.store.papers.resolve({row.get(name, "") for row in rows for name in ("paper", "doi", "pmid")})
    rulings: dict[tuple[str, ...], Ruling] = {}
    for row in rows:
        names = [row[name] for name in ("doi", "pmid", "paper") if row.get(name)]
        if not names or (answer := row["verdict"].strip().lower()) not in get_args(Answer):
            raise InputError(f"Each row needs a paper and a verdict of yes, no or unsure: {', '.join(row.values())}")
        paper = next((name for name in reversed(names) if len(found[name]) == 1), names[0])
        own, category = row.get("scheme") or scheme.name, row["category"]
        try:
            known = scheme_named(own)
            own, category = known.name, _known_category(known, category, report)
        except NotFoundError as error:
            _note(report, f"{error} Its labels are kept, and count once the library has it.")
        via = cast(Via, row["via"] if row.get("via") in get_args(Via) else "file")
        facts = row.get("author") or author, _time(row.get("time", "")), row.get("note", "")
        ruling = rulings.setdefault((paper, own, *facts, via), Ruling(paper, own, {}, *facts, via))
        ruling.answers[category] = cast(Answer, answer)
    return _store(context, list(rulings.values()), report)


def _time(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(
            f'The time "{text}" can be read in more ways than one. Write it as 2024-01-31 09:30.'
        ) from None
    return min(stamp(moment.replace(tzinfo=moment.tzinfo or UTC)), now()) if moment else ""


def _known_category(scheme: Scheme, name: str, report: LabelReport) -> str:
    try:
        return category_named(scheme, name)
    except NotFoundError as error:
        _note(report, f"{error} Its labels are kept, and count once the scheme has it.")
        return name


def _note(report: LabelReport, problem: str) -> None:
    if problem not in report.problems:
        report.problems.append(problem)


def _store(context: Context, rulings: list[Ruling], report: LabelReport) -> LabelReport:
    """The rulings name papers as people typed them. One with no time is given now."""
    store = context.store
    with store.writing() as hold:
        store.refresh()
        found = store.papers.resolve(ruling.paper for ruling in rulings)
        known, waiting = all_verdicts(store)
        new, papers = [], set()
        for ruling in rulings:
            typed, ids = ruling.paper, found[ruling.paper]
            if len(ids) > 1:
                report.problems.append(f'"{typed}" could be any of {", ".join(ids[:5])}. Use one of those ids.')
                continue
            if not ids and typed not in report.waiting:
                report.waiting.append(typed)
            ruling.paper, ruling.id = id_key(ids[0]) if ids else normalise(typed), new_id()
            papers.add(ruling.paper)
            history = known.setdefault(ids[0], []) if ids else waiting.setdefault(ruling.paper, [])
            if _keep_what_is_new(ruling, history, report):
                new.append(ruling)
        report.papers = len(papers)
        store.decisions.put_rulings(new, hold.sequence)
        sync_live(context, hold)
    return report


def _keep_what_is_new(ruling: Ruling, history: list[Verdict], report: LabelReport) -> bool:
    before = standing(history)
    given = verdicts_of([ruling])
    if ruling.time:
        repeated = set(history).intersection(given)
    else:
        repeated = {each for each in given if each.tag in before and before[each.tag][2:4] == each[2:4]}
    ruling.answers = {each.category: each.answer for each in given if each not in repeated}
    ruling.time = ruling.time or now()
    history[:] = sorted([*history, *verdicts_of([ruling])], key=lambda verdict: verdict.time)
    after = standing(history)
    report.overturned += sum(old.answer != "unsure" and after[tag].answer != old.answer for tag, old in before.items())
    report.stored += len(ruling.answers)
    report.unchanged += len(repeated)
    return bool(ruling.answers)
