"""Adds the other ways to write what was typed: abbreviations, a vocabulary's synonyms, and IL-6 for IL6."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from indexer.abbreviations.spelling import is_word, short_key
from indexer.live.models import Models
from indexer.search.parsing import INITIALS
from indexer.search.seams import other_spellings
from indexer.search.shapes import Ambiguity, Expansion
from indexer.search.syntax import Query, Term, joined, negated
from indexer.text.words import WORD, terms

if TYPE_CHECKING:
    from indexer.abbreviations.dictionary import Sense

MAX_ADDED_WORDS = 150
_LONGEST_NAME = 8
_MOST_FORMS = 12
_SHORT = 4  # A name of so few letters means other things in another case.
_SMALL_DICTIONARY = 200
_CUSTOMARY = 8  # Definitions that it takes to trust a few letters for a single word.
_COMMON = frozenset(["an", "and", "are", "at", "by", "for", "from", "in", "is", "of", "on", "or", "the", "to", "with"])


class Widening:
    def __init__(self, models: Models, typed: str, expand: bool) -> None:
        self.expansions: list[Expansion] = []
        self.ambiguities: list[Ambiguity] = []
        self.notes: list[str] = []
        self.not_required: list[str] = []
        self._models, self._typed, self._expand = models, typed, expand
        self._room = MAX_ADDED_WORDS

    def of(self, query: Query) -> Query:
        if isinstance(query, Term) or query.operator == "AND":
            return joined("AND", self._all([query] if isinstance(query, Term) else query.parts)) or query
        if query.operator == "NOT":
            return negated(self.of(query.parts[0]))
        return joined("OR", map(self.of, query.parts)) or query

    def _all(self, parts: Sequence[Query]) -> Iterator[Query | None]:
        """Takes the longest run of words that has another name, and goes on after it."""
        may_drop = any(isinstance(part, Term) and part.is_prose and not _is_common(part) for part in parts)
        at = 0
        while at < len(parts):
            part, run = parts[at], self._run(parts[at : at + _LONGEST_NAME])
            others: list[Term] = []
            while run and not (others := self._other_names(run)) and len(run) > 1:
                run.pop()
            at += len(run) or 1
            if not run:
                yield self._spellings(part) if isinstance(part, Term) else self.of(part)
            elif may_drop and len(run) == 1 and _is_common(run[0]):
                self.not_required.append(run[0].text)
            else:
                yield joined("OR", [joined("AND", map(self._spellings, run)), *others])

    def _run(self, parts: Sequence[Query]) -> list[Term]:
        """The plain words at the start that were typed side by side."""
        run: list[Term] = []
        for part in parts:
            if not isinstance(part, Term) or part.quoted or part.prefix or part.exact or not part.is_prose:
                break
            if run and (part.field != run[0].field or self._typed[run[-1].end : part.start].strip()):
                break
            run.append(part)
        return run

    def _spellings(self, term: Term) -> Query | None:
        if term.prefix or term.exact or not term.is_prose:
            return term
        if term.text.isupper() and len(term.text) > 1 and is_word(term.text) and self._senses(term.text):
            self.notes.append(f"{term.text} is also a word, so only its capitals were searched for.")
            return term._replace(exact=True)
        return joined("OR", [term, *self._afford([term._replace(text=each) for each in other_spellings(term.text)])])

    def _other_names(self, run: list[Term]) -> list[Term]:
        text = " ".join(term.text for term in run)
        blank = Term("", run[0].field, quoted=True, stands_for=sum(term.stands_for for term in run))
        found = []
        if self._expand and not (len(run) == 1 and _is_common(run[0])):
            abbreviations = [*self._short_forms(text, blank), *self._long_forms(run, blank)]
            found += self._report(text, abbreviations, "abbreviation")
            known = {tuple(terms(term.text)) for term in found}
            synonyms = [term for term in self._synonyms(text, blank) if tuple(terms(term.text)) not in known]
            found += self._report(text, synonyms, "vocabulary")
        if len(run) == 2 and not blank.field and run[0].text.istitle() and INITIALS.fullmatch(run[1].text):
            # An author, as PubMed prints one. Other names of "Vitamin D" or "Drosophila RNA" must not be lost to it.
            found += (
                []
                if self._senses(run[0].text) or self._senses(run[1].text)
                else [blank._replace(text=text, field="author")]
            )
        return found

    def _short_forms(self, text: str, blank: Term) -> Iterator[Term]:
        dictionary = self._models.dictionary
        for sense in dictionary.shorts_for(text) if dictionary else ():
            key = short_key(sense.short)
            if self._is_established(sense):
                exact = sense.is_word or len(key) <= _SHORT
                assumed = key if sense.dominant and not (sense.is_word and sense.short[1:].islower()) else ""
                short = blank._replace(text=sense.short, exact=exact, senses=tuple(sense.keys), assumed=assumed)
                yield short
                if exact:
                    singular = sense.short.removesuffix("s")
                    yield short._replace(text=f"{singular}s" if singular == sense.short else singular)

    def _long_forms(self, run: list[Term], blank: Term) -> Iterator[Term]:
        typed = run[0]
        senses = self._senses(typed.text) if len(run) == 1 else []
        if not senses:
            return
        looks_like_a_word = typed.text.isalpha() and typed.text[1:].islower()
        if looks_like_a_word and (senses[0].is_word or not self._is_established(senses[0], least=3)):
            return
        if senses[0].dominant and self._is_established(senses[0]):
            own = set(terms(typed.text))  # A long form that holds the short one would find nothing more.
            yield from (blank._replace(text=long) for long in senses[0].spellings if not own <= set(terms(long)))
        elif all(each.typed != typed.text for each in self.ambiguities):
            before, after = self._typed[: typed.start], self._typed[typed.end :]
            longs = [" ".join(re.sub(r'["()\[\]|*:]', " ", sense.long).split()) for sense in senses[:_MOST_FORMS]]
            alone = not (before + after).strip()
            rewritten = [(long, long if alone else f"{before}({long}){after}") for long in longs]
            self.ambiguities.append(Ambiguity(typed.text, rewritten))

    def _synonyms(self, text: str, blank: Term) -> Iterator[Term]:
        vocabulary = self._models.vocabulary
        if not vocabulary or (is_word(text) and len(text) <= _SHORT and text.islower()):
            return
        for name in vocabulary.synonyms_of(text):
            short = len(short_key(name)) <= _SHORT
            # What a short form means in a paper is for that paper's own definition to say.
            if not short or not (self._senses(name) or len(name) < 2 or (is_word(name) and name[1:].islower())):
                yield blank._replace(text=name, exact=short and not name.islower())

    def _senses(self, short: str) -> list[Sense]:
        dictionary = self._models.dictionary if self._expand else None
        return dictionary.senses_of(short) if dictionary and len(short_key(short)) > 1 else []

    def _is_established(self, sense: Sense, least: int = 1) -> bool:
        """In a large library, one paper's own TC for T cell, or η for expression, says nothing of the others'."""
        letters = sum(map(len, WORD.findall(sense.short.removesuffix("s"))))
        if letters < 2 or len(self._models.dictionary or ()) < _SMALL_DICTIONARY:
            return letters > 1
        if letters <= _SHORT and len(WORD.findall(sense.long)) == 1:
            return sense.dominant and sense.papers >= _CUSTOMARY
        return sense.papers >= least + (letters < 3) + (letters < 4) + sense.is_word

    def _report(self, typed: str, added: list[Term], source: str) -> list[Term]:
        added = self._afford(added[:_MOST_FORMS])
        names = list(dict.fromkeys(term.text for term in added))
        shown = [name for name in names if not (name.endswith("s") and name[:-1] in names)]
        if shown and (expansion := Expansion(typed, shown, source)) not in self.expansions:
            self.expansions.append(expansion)
        return added

    def _afford(self, added: list[Term]) -> list[Term]:
        size = sum(len(WORD.findall(term.text)) for term in added)
        if size > self._room:
            self.notes.append("The query is long, so not every word was widened with its other spellings and names.")
            return []
        self._room -= size
        return added


def _is_common(term: Term) -> bool:
    return term.text in _COMMON and not (term.quoted or term.prefix or term.exact or term.field)
