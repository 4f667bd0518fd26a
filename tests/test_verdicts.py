import pytest

from indexer.verdicts import Verdict, disputed


@pytest.mark.parametrize(
    ("said", "is_open"),
    [
        ("Ann yes", False),
        ("Ann yes, Ann no", False),
        ("Ann yes, Bob unsure", False),
        ("Ann yes, Bob no", True),
        ("Ann yes, Bob no, Ann no", False),
        ("Ann yes, Bob no, Cem unsure", True),
        ("Ann yes, Bob no, Cem yes", False),
        ("Ann yes, Bob no, Cem no", False),
        ("Ann yes, Bob yes, Cem no", True),
    ],
)
def test_a_disagreement_is_open_until_most_back_the_verdict_that_counts(said, is_open):
    pairs = map(str.split, said.split(", "))
    verdicts = [Verdict("topic", "Ageing", answer, author, "", "", "site") for author, answer in pairs]
    assert disputed(verdicts) == ({"topic:Ageing"} if is_open else set())
