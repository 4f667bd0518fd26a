import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.errors import LimitError
from indexer.search.parsing import MAX_NESTING, MAX_WORDS, parse
from indexer.search.request import MAX_DEPTH, MAX_IDS, MAX_QUERY_LENGTH, MAX_SIZE, MAX_VALUES, SearchRequest
from indexer.search.syntax import depth, wanted_terms, written
from tests.search.queries import QUERIES

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("a b OR c d", "(a AND b) OR (c AND d)"),
        ("a AND (b OR c) NOT d e", "a AND (b OR c) AND NOT d AND e"),
        ("a -b -title:c -80", "a AND NOT b AND NOT title:c AND -80"),
        ("(a)OR(b) | c", "a OR b OR c"),
        ("“anchor cell” title:(x OR y)", '"anchor cell" AND (title:x OR title:y)'),
        ("daf-2(e1370) poly(A) [Ca2+]i benzo[a]pyrene", "daf-2(e1370) AND poly(A) AND [Ca2+]i AND benzo[a]pyrene"),
        ("daf-2,daf-16", "daf-2 AND daf-16"),
        ("GO:0006915 DNA:RNA daf-2::GFP", "GO:0006915 AND DNA:RNA AND daf-2::GFP"),
        ("Methods: review", "Methods: AND review"),
        ("anchor cell[Title/Abstract]", 'tiab:"anchor cell"'),
        ("(a OR b)[ti]", "title:a OR title:b"),
        ("dauer van der Berg KA[au] 2015[dp]", 'dauer AND author:"van der Berg KA" AND year:2015'),
        ("author:Smith J dauer", 'author:"Smith J" AND dauer'),
        ('"Aging"[MeSH Terms] OR sleep[mh:noexp]', 'mesh:"Aging" OR mesh:sleep'),
        ("dauer systematic review[pt]", 'dauer AND type:"systematic review"'),
        ("2010:2015[dp]", "year:2010-2015"),
        ('("2010/01/01"[Date - Publication] : "3000"[Date - Publication])', "year:2010-3000"),
        ("PUB_YEAR:[2010 TO 2015] year:>2011", "year:2010-2015 AND year:2012-"),
        ('nemat* "anchor cel*"', 'nemat* AND "anchor cel*"'),
        ("x OR 10.5555/a(1)b", "x OR id:10.5555/a(1)b"),
    ],
)
def test_a_sound_query_is_read_with_no_note(typed, read):
    query, notes = parse(typed)
    assert (written(query), notes) == (read, [])


@pytest.mark.parametrize(
    ("typed", "read", "named"),
    [
        ('a "b c', 'a AND "b c"', "quotation mark"),
        ("a AND (b OR c", "a AND (b OR c)", "not closed"),
        ("a) b", "a AND b", "closing bracket"),
        ("OR a", "a", "OR"),
        ("a AND OR b", "a OR b", "AND"),
        ("a NOT", "a", "NOT"),
        ("a OR b AND c", "(a OR b) AND c", "(a OR b) AND c"),
        ("titel:a", "a", "titel:"),
        ("a[zz]", "a", "[zz]"),
        ("a year:soon", "a", "soon"),
        ("a ???", "a", "???"),
        ("*ase", "ase", "*ase"),
        ("tum*r", "tum*", "tum*r"),
        ("a*", "a", "a*"),
        ("worm~2", "worm", "~2"),
    ],
)
def test_a_malformed_query_is_read_and_the_note_names_the_fault(typed, read, named):
    query, notes = parse(typed)
    assert written(query) == read
    assert named in " ".join(notes)


def test_words_past_the_limit_are_named():
    query, notes = parse(" OR ".join(f"w{number}" for number in range(MAX_WORDS + 50)))
    assert len(list(wanted_terms(query))) == MAX_WORDS
    assert f"w{MAX_WORDS}" in notes[0]


@pytest.mark.parametrize("typed", ["(" * 9000 + "a", "(a OR (b " * 900, "a OR b AND " * 900, "-(a " * 2000])
def test_nesting_is_bounded(typed):
    query, notes = parse(typed)
    assert notes
    assert 0 <= depth(query) <= MAX_NESTING


@seeded
@given(QUERIES)
def test_any_text_is_read_and_each_term_comes_from_it(typed):
    query, notes = parse(typed)
    assert depth(query) <= MAX_NESTING
    assert all(note.strip() for note in notes)
    assert all(0 <= term.start <= term.end <= len(typed) for term in wanted_terms(query))


_WORDS = st.sampled_from(["dauer", "daf-2", "title:axon", '"anchor cell"', "nemat*", "year:2010-2015"])


@seeded
@given(
    st.recursive(
        _WORDS,
        lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from(["AND", "OR", "NOT", ""]), inner),
        max_leaves=8,
    )
)
def test_a_query_as_it_is_shown_reads_the_same_again(typed):
    shown = written(parse(typed).query)
    assert written(parse(shown).query) == shown


@seeded
@given(st.lists(st.tuples(st.sampled_from([*SearchRequest.__slots__, "junk"]), QUERIES | st.sampled_from("123"))))
def test_a_request_survives_its_url(pairs):
    request = SearchRequest.from_parameters(pair for pair in pairs if pair[0] not in ("page", "ids"))
    assert SearchRequest.from_parameters(request.parameters()) == request


@pytest.mark.parametrize(
    "parameters",
    [
        {"q": "a" * (MAX_QUERY_LENGTH + 1)},
        {"page": MAX_DEPTH},
        {"ids": range(MAX_IDS + 1)},
        {"journal": range(MAX_VALUES + 1)},
    ],
)
def test_a_request_past_a_limit_is_refused(parameters):
    with pytest.raises(LimitError):
        SearchRequest.of(**parameters)


def test_unusable_parameters_are_named():
    request = SearchRequest.of(year="soon", colour="red", size=MAX_SIZE + 1, added="then")
    assert request == SearchRequest(size=MAX_SIZE)
    assert len(request.notes) == 4


def test_toggling_adds_removes_and_returns_to_the_first_page():
    request = SearchRequest.of(year=2001, unreviewed="a:b", page=3)
    assert request.toggled("year", "2002") == SearchRequest.of(year=[2001, 2002], unreviewed="a:b")
    assert request.toggled("year", "2001") == SearchRequest.of(unreviewed="a:b")
    assert request.toggled("unsure", "a:b") == SearchRequest.of(year=2001, unsure="a:b")
