"""Whether two records are of the same work. A doubt keeps them apart, since a wrong merge loses a paper."""

import re

from indexer.identifiers import normalise
from indexer.keys import title_key
from indexer.paper import Paper
from indexer.text.words import terms

_TELLING_TITLE_WORDS = 6
_GUESSED_TITLES = ("pdf", "text")
_NOTICE = re.compile(r"(?i)\W*(erratum|corrigendum|correction|retraction|reply|response|comment|editorial|letter)\b")


def conflict(a: Paper, b: Paper) -> bool:
    """Whether their identifiers prove them to be different works."""
    if a.id and b.id:
        return a.id != b.id
    if a.pmid and a.pmid == b.pmid:
        # A revision can mend a DOI.
        return _differ(a.doi, b.doi) and not (a.origin == b.origin == "pubmed" or _titles_agree(a, b))
    return _differ(a.pmid, b.pmid) or _differ(a.pmcid, b.pmcid) or _differ(a.doi, b.doi)


def same_work(a: Paper, b: Paper) -> bool:
    """For two records that don't conflict."""
    if any(getattr(a, name) and getattr(a, name) == getattr(b, name) for name in ("id", "pmid", "pmcid")):
        return True
    ours, theirs = _database_ids(a), _database_ids(b)
    if ours & theirs:
        return True
    if a.doi and a.doi == b.doi:
        return _titles_agree(a, b)
    return bool(a.title) and title_key(a.title) == title_key(b.title) and _circumstances_agree(a, b)


def _differ(a: object, b: object) -> bool:
    return bool(a and b and a != b)


def _database_ids(record: Paper) -> set[str]:
    named = [*record.other_ids, *([record.id] if record.id and not record.id.isdigit() else [])]
    return {*map(normalise, named)} | {f"pmid:{record.pmid}"} - {"pmid:"}


def _titles_agree(a: Paper, b: Paper) -> bool:
    """False only for clearly different titles, as the chapters under one book's DOI have."""
    for one, other in ((a, b), (b, a)):
        if (
            one.origin in _GUESSED_TITLES
            and _overlap(other.title, f"{one.title} {one.abstract} {one.body[:3000]}") > 0.9
        ):
            return True
    if a.abstract and a.abstract == b.abstract:
        return True
    return max(_overlap(a.title, b.title), _overlap(b.title, a.title)) > 0.7 and not _numbered_apart(a.title, b.title)


def _overlap(title: str, text: str) -> float:
    words = set(terms(title))
    return len(words.intersection(terms(text))) / len(words) if words else 1


def _numbered_apart(a: str, b: str) -> bool:
    """As "Methods, part 1" and "Methods, part 2" are."""
    ours, theirs = ({word for word in terms(title) if re.fullmatch(r"\d+|[ivx]+", word)} for title in (a, b))
    return bool(ours - theirs and theirs - ours)


def _circumstances_agree(a: Paper, b: Paper) -> bool:
    authors = _first_author(a), _first_author(b)
    if _differ(a.year, b.year) or (all(authors) and authors[0].isdisjoint(authors[1])):
        return False
    if _differ(a.volume, b.volume) or _differ(_first_page(a), _first_page(b)):
        return False
    telling = len(terms(a.title)) >= _TELLING_TITLE_WORDS and not _NOTICE.match(a.title)
    if a.year and b.year and all(authors):
        return telling or (not _differ(a.issue, b.issue) and _abstracts_agree(a, b) and _journals_agree(a, b))
    return telling and _abstracts_agree(a, b)


def _abstracts_agree(a: Paper, b: Paper) -> bool:
    guessed = a.origin in _GUESSED_TITLES or b.origin in _GUESSED_TITLES
    return guessed or max(_overlap(a.abstract, b.abstract), _overlap(b.abstract, a.abstract)) > 0.8


def _journals_agree(a: Paper, b: Paper) -> bool:
    """By initials, since one of them may be abbreviated."""
    ours, theirs = ({word[0] for word in terms(record.journal)} for record in (a, b))
    return ours <= theirs or theirs <= ours


def _first_author(record: Paper) -> set[str]:
    """The family name, or all of the name where the source doesn't say which part that is."""
    name = record.authors[0].partition(",")[0] if record.authors else ""
    return {word for word in terms(name) if len(word) > 1}


def _first_page(record: Paper) -> str:
    return "".join(re.findall(r"\d+", record.pages)[:1])
