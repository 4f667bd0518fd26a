import pytest

from indexer.curation.judging import judge
from indexer.errors import NotFoundError
from indexer.search.queues import RANDOM_EVERY, queue, teaching_queue
from indexer.search.request import SearchRequest
from indexer.search.results import search
from tests import samples

AGEING = "topic:Ageing"
IN_AGEING = SearchRequest.of(category=AGEING)


@pytest.fixture(scope="module")
def reviewed(new_library):
    """Of the papers on ageing, one has a yes, one an unsure, and one a yes and then another curator's no."""
    with new_library() as library:
        samples.fill(library)
        for number, answer, author in [(2, "yes", "a"), (5, "unsure", "a"), (8, "yes", "a"), (8, "no", "b")]:
            judge(library.context, [f"paper-{number}"], "topic", {"Ageing": answer}, author)
        yield library.view()


def ids(found):
    return [card.hit.paper.id for card in found.cards]


def test_reviewed_or_not_is_a_facet(reviewed):
    request = SearchRequest.of(probability=AGEING)
    choices = search(reviewed, request).facet("reviewed").choices
    assert {each.value: each.count for each in choices} == {
        "unreviewed": 237,
        "reviewed": 3,
        "unsure": 1,
        "disputed": 1,
    }
    hits = search(reviewed, request.toggled("reviewed", AGEING)).hits
    assert {hit.paper.id: hit.verdict for hit in hits} == {"paper-2": "yes", "paper-5": "unsure", "paper-8": "no"}
    assert search(reviewed, SearchRequest.of(reviewed="any")).total == 3
    assert search(reviewed, SearchRequest.of(reviewed="topic:Development")).total == 0


def test_a_queue_leaves_out_what_is_reviewed_or_skipped(reviewed):
    whole = queue(reviewed, IN_AGEING, AGEING, count=100)
    assert whole.remaining == len(whole.cards) == search(reviewed, IN_AGEING).total - 2
    assert not {"paper-2", "paper-5", "paper-8"} & set(ids(whole))
    following = queue(reviewed, IN_AGEING, AGEING, skip=ids(whole)[:1])
    assert (ids(following), following.remaining) == (ids(whole)[1:2], whole.remaining - 1)
    (card,) = following.cards
    assert "".join(piece.text for piece in card.abstract) == card.hit.paper.abstract
    assert any(piece.hit for each in whole.cards for piece in each.abstract)


def test_disputes_have_a_queue(reviewed):
    assert ids(queue(reviewed, SearchRequest.of(disputed=AGEING), AGEING, count=5)) == ["paper-8"]
    with pytest.raises(NotFoundError):
        queue(reviewed, IN_AGEING, "topic:Nothing")


def test_the_teaching_queue_mixes_in_random_papers(reviewed):
    found = teaching_queue(reviewed, "topic", count=2 * RANDOM_EVERY)
    assert (found.remaining, len(set(ids(found)))) == (237, 2 * RANDOM_EVERY)
    assert sum(card.random for card in found.cards) == 2
    assert all(card.random or card.hit.paper.id in reviewed.models.teaching["topic"] for card in found.cards)
