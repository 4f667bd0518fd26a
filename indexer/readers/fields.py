"""Named fields to a Paper: the common part of tables, tagged exports, BibTeX and JSON."""

import re
from collections.abc import Callable

from indexer.identifiers import as_pmcid, as_pmid, find_database_ids, find_doi, whole_number
from indexer.paper import Paper, Passage
from indexer.readers.cleaning import BREAK, line, paragraphs, prose
from indexer.readers.dates import year_and_date
from indexer.readers.names import name, split_names
from indexer.readers.records import is_placeholder, make_paper
from indexer.readers.vocabulary import Vocabulary

Values = dict[str, list[str]]  # By `key_of` the field's name.

_NOTED_ID = re.compile(
    r"^[ \t]*(?:(?:(?:PMID|PubMed(?: ID)?):? ?|NLM|(?=\d+ \[PMID\]))(\d+)|(?:PMCID: ?)?(PMC\d+)|DOI: ?(\S+))",
    re.I | re.M,
)
# "Cell. 3(1):1-9, 2021 Dec." or "Cell (2021) 3:1": the journal, and then its numbers.
_AFTER_JOURNAL = re.compile(r"(?:\. (?:\(?no pagination|Conference:|Vol\.|\d)| \((?:19|20)\d\d\)).*", re.S)
_CITED_YEAR = re.compile(r"(?:, | \(|Publication: )((?:19|20)\d\d)\b(?!-\d)")
_DATABASE_NOTICE = re.compile(
    r"\[(?:ABSTRACT FROM \w+|Author Abstract)\].*|Copyright of .{1,200} is the property of .*"
    r"|\(Psyc(?i:info) Database .*",
    re.S,
)
_LOCAL_ID = re.compile(r"(?!PM|pm|rayyan)[A-Za-z][A-Za-z.:_-]*[A-Za-z.:_-]\d{6,}\w*|2-s2\.0-\d+|W\d{6,}|PPR\d+|WOS:\w+")
_NO = ("", "0", "false", "no", "n")


class Fields:
    def __init__(self, values: Values, vocabulary: Vocabulary) -> None:
        self._values, self._vocabulary = values, vocabulary

    def paper(self, origin: str, *, is_own: bool = False) -> Paper:
        """What litgrove wrote is clean already, and its names and paragraphs are not guessed at again."""
        own_id = self._first("id", line)
        is_own = is_own or bool(own_id)
        text_from: Callable[[str], str] = _own_text if is_own else prose
        noted = _NOTED_ID.findall("\n".join(self._every("notes")))
        links = " ".join(self._every("links")).replace(";", " ").split()
        title = self._first("title", _real)
        abstract = text_from(BREAK.join(self._best("abstract")))
        paper = make_paper(
            origin,
            title=title,
            abstract=abstract if is_own else _DATABASE_NOTICE.sub("", abstract).rstrip(),
            doi=self._first("doi", find_doi)
            or _any(find_doi, [doi for *_, doi in noted] + [link for link in links if "doi.org/" in link]),
            pmid=self._first("pmid", lambda text: as_pmid(text.partition(" [")[0]))
            or _any(as_pmid, [pmid for pmid, *_ in noted] + [link for link in links if "/" in link])
            or self._accession(),
            pmcid=self._first("pmcid") or _any(as_pmcid, [pmcid for _, pmcid, _ in noted] + links),
            other_ids=self._other_ids(),
            authors=self._own_list("authors") if is_own else self._authors(),
            journal=self._first("journal", lambda text: "" if text.strip() == title else _real(text))
            or _AFTER_JOURNAL.sub("", self._first("citation", _real)),
            date=self._date(),
            volume=self._first("volume", _number),
            issue=self._first("issue", _number),
            pages=self._pages(),
            keywords=self._own_list("keywords") if is_own else self._keywords(),
            mesh=[term.partition("/")[0].strip(" *") for term in self._list("mesh")],
            publication_types=[each for each in self._list("types") if not find_doi(each)],
            licence=self._first("licence"),
            revised=self._first("revised"),
            retracted=self._first("retracted").lower() not in _NO,
            body=[Passage("other", "", text_from(BREAK.join(self._best("body"))))] if self._best("body") else (),
        )
        paper.id = own_id
        return paper

    def _every(self, field: str) -> list[str]:
        values = self._values
        return [value for key in self._vocabulary.get(field, ()) if key in values for value in values[key]]

    def _best(self, field: str) -> list[str]:
        """The values under the best name that has any."""
        for key in self._vocabulary.get(field, ()):
            if key in self._values and (found := [each for each in self._values[key] if _real(each)]):
                return list(dict.fromkeys(found)) if field == "abstract" else found
        return []

    def _first(self, field: str, parse: Callable[[str], str] = str.strip) -> str:
        return _any(parse, self._every(field))

    def _list(self, field: str) -> list[str]:
        return [item for value in self._best(field) for item in re.split(r"[;|\n]", value)]

    def _own_list(self, field: str) -> list[str]:
        listed = self._best(field)
        return listed[0].split("; ") if len(listed) == 1 else listed

    def _keywords(self) -> list[str]:
        words = self._list("keywords")
        return [word.lstrip(" *") for word in (re.split(r",(?!\d)", words[0]) if len(words) == 1 else words)]

    def _authors(self) -> list[str]:
        listed = self._best("authors")
        names = split_names(listed[0]) if len(listed) == 1 else listed
        return [*map(name, names), *self._every("groups")]

    def _date(self) -> str:
        """The year's own field decides. A date, or a month, adds to it only where they agree."""
        year = self._first("year", lambda text: str(year_and_date(whole_number(text))[0] or ""))
        for text in self._every("date"):
            found, date = year_and_date(text)
            if found and (not year or (date and str(found) == year)):
                return date or str(found)
        if not year and (cited := _CITED_YEAR.findall(self._first("citation"))):
            year = cited[-1]
        return f"{year} {self._first('month')}"

    def _pages(self) -> str:
        start, end = self._first("pages", _number), self._first("last_page", _number)
        return start if "-" in start or start == end else f"{start}-{end}"

    def _accession(self) -> str:
        """A bare number is a PMID only where the record says that it came from PubMed."""
        database = " ".join(self._every("database")).lower()
        if "embase" in database or any("embase.com" in link for link in self._every("links")):
            return _any(as_pmid, self._values.get("c5", []))
        if self._first("citation") == "MED":  # Europe PMC's name for PubMed.
            return _any(as_pmid, self._values.get("externalid", []))
        if "central" in database or "pmc" in database:
            return ""
        if "scopus" in database:
            return _any(as_pmid, self._values.get("c2", []))
        if "ovid medline" in database:
            return _any(as_pmid, self._every("accession") + self._values.get("id", []))
        return self._first("accession", as_pmid) if re.search(r"pubmed|medline|\bnlm\b", database) else ""

    def _other_ids(self) -> list[str]:
        """Ids that name one paper anywhere. A row's number or a citation key would join papers that differ."""
        local = [value.strip().removeprefix("https://openalex.org/") for value in self._every("local_id")]
        short = " ".join(value for values in self._values.values() for value in values if len(value) < 40)
        known = find_database_ids(short)
        given = self._list("other_ids") if "other_ids" in self._vocabulary else []
        return [*given, *filter(_LOCAL_ID.fullmatch, local), *known]


def _any(parse: Callable[[str], str], values: list[str]) -> str:
    return next(filter(None, map(parse, values)), "")


def _real(text: str) -> str:
    return "" if is_placeholder(text) else text.strip()


def _number(text: str) -> str:
    return whole_number(_real(text))


def _own_text(text: str) -> str:
    return paragraphs(text.replace("\n", BREAK))
