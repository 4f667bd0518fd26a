import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import litgrove
from indexer.abbreviations import brackets, sites
from indexer.abbreviations.candidates import candidates
from indexer.abbreviations.recogniser import Recogniser, find_abbreviations

ER = ("ER", "endoplasmic reticulum")
PM = ("PM", "plasma membrane")
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def pairs(text):
    return [pair[:2] for pair in find_abbreviations(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It stays in the endoplasmic reticulum (ER) for an hour.", [ER]),
        ("It stays in the endoplasmic reticulum [ER] for an hour.", [ER]),
        ("It stays in the endoplasmic reticulum(ER) for an hour.", [ER]),
        ("It stays in the ER (endoplasmic reticulum) for an hour.", [ER]),
        ("It stays in one organelle (endoplasmic reticulum, ER) for an hour.", [ER]),
        ("It stays in one organelle (ER, endoplasmic reticulum) for an hour.", [ER]),
        ("It stays in the endoplasmic reticulum (hereafter “ER”) for an hour.", [ER]),
        ("It stays in the endoplasmic reticulum (ER; Smith et al., 2009).", [ER]),
        ("It stays in the endoplasmic reticulum [12] (ER) for an hour.", [ER]),
        ("Both were stained (endoplasmic reticulum, ER; plasma membrane, PM).", [ER, PM]),
        ("Both were stained (endoplasmic reticulum (ER) and plasma membrane [PM]).", [ER, PM]),
        ("Scale bar, 5 µm. ER, endoplasmic reticulum; PM, plasma membrane.", [ER, PM]),
        ("Abbreviations: ER = endoplasmic reticulum; PM = plasma membrane", [ER, PM]),
        ("We measured tumour necrosis factor-α (TNF-α) in serum.", [("TNF-α", "tumour necrosis factor-α")]),
        ("We sequenced microRNAs (miRNAs) from larvae.", [("miRNAs", "microRNAs")]),
        ("We built a three-dimensional (3D) map.", [("3D", "three-dimensional")]),
        ("Rats were given 5-hydroxytryptamine (5-HT) daily.", [("5-HT", "5-hydroxytryptamine")]),
        ("Worms were soaked in 2,4-dinitrophenol (DNP) daily.", [("DNP", "2,4-dinitrophenol")]),
        (
            "We cloned the thyroid hormone receptor (THR1) gene. THR1 is X-linked.",
            [("THR1", "thyroid hormone receptor")],
        ),
        ("It binds the retinoblastoma protein (pRB). Without pRB, it is free.", [("pRB", "retinoblastoma protein")]),
        (
            "We blocked the epidermal growth factor (EGF) receptor (EGFR).",
            [("EGF", "epidermal growth factor"), ("EGFR", "epidermal growth factor (EGF) receptor")],
        ),
    ],
)
def test_finds(text, expected):
    assert pairs(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "(ER)",
        "() [] (( ))",
        "Fat fell in fasted flies (Figure 2F).",
        "Sleep is short (Smith et al., 2009; Sato and Li, 2011).",
        "Pumping was poorer (p < 0.05; n = 12).",
        "The medium came from a supplier (Carlsbad, CA).",
        "Cells were grown in standard growth medium (Sigma).",
        "Axons (A) and cell bodies (B) and cilia (C) are shown.",
        "The repeats that are expressed (red) are shown.",
        "We saw a rise in respiration of cyc-1(RNAi) animals.",
        "It binds to a poly(A) tail.",
        "It had equal width (i.e., the same).",
        "It stays in the endoplasmic reticulum. (ER) is a label.",
    ],
)
def test_passes_over(text):
    assert pairs(text) == []


def test_offsets_and_probability():
    text = "😀 Genes are silenced by RNA interference (RNAi)."
    [pair] = litgrove.find_abbreviations(text)
    assert (text[pair.short_start : pair.short_end], text[pair.long_start : pair.long_end]) == pair[:2]
    assert pair[:2] == ("RNAi", "RNA interference") and 0.9 < pair.probability <= 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_long_form_may_wrap(line_end):
    assert pairs(f"It stays in the endoplasmic{line_end}reticulum{line_end}(ER) for an hour.") == [ER]


def test_a_long_form_stays_in_its_paragraph():
    found = pairs(f"{'Much is known. ' * 10}It is endoplasmic\nreticulum (ER) that we study.")
    assert ER not in found


def test_texts_in_one_call_do_not_affect_each_other():
    texts = ["the endoplasmic reticulum (ER) swells", "", "a plasma", "membrane (PM)", "the plasma membrane (PM)"]
    alone = [pairs(text) for text in texts]
    assert alone[0] == [ER] and alone[4] == [PM]
    assert [[pair[:2] for pair in found] for found in Recogniser.load().find_all(texts * 700)] == alone * 700


@pytest.mark.parametrize("piece", ["(", ")", "[(", "(a", "(AB) ", "ab (AB) ", "(a(b)", "; AB, ", "(AB, ab cd; ", "a\n"])
def test_work_grows_in_line_with_the_brackets(piece):
    def work(count):
        text = f"{piece * count}. The endoplasmic reticulum (ER) swells."
        assert pairs(text)[-1] == ER
        return sum(end - start for *_, start, end in sites.sites(text))

    assert work(10_000) <= 11 * work(1_000)


_PIECES = [
    *"()[]() ,;:.-/\n'\"^\0=sABC1αé😀\ud800",
    "(ER)",
    "alpha",
    "endoplasmic reticulum",
    " (",
    ") ",
    ", ",
    "; ",
    "or ",
]


@seeded
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=60).map("".join))
def test_any_text_gives_sound_pairs(text):
    for form, start, end, long_start, long_end in sites.sites(text):
        assert 0 <= form < brackets.FORMS and 0 < end - start <= brackets.LONGEST_SHORT
        assert 0 <= long_start < long_end <= len(text)
    for batch in candidates([text]):
        assert (batch.places[:, 3] < batch.places[:, 4]).all()
    for pair in find_abbreviations(text):
        assert text[pair.short_start : pair.short_end].split() == pair.short.split() != []
        assert text[pair.long_start : pair.long_end].split() == pair.long.split() != []
        assert pair.long_end <= pair.short_start or pair.short_end <= pair.long_start
        assert 0 < pair.probability <= 1


_WORDS = ["basal", "cortical", "dorsal", "filament", "granule", "kinase", "lamina", "motor", "nuclear", "vesicle"]


@seeded
@given(st.lists(st.sampled_from(_WORDS), min_size=2, max_size=5, unique=True), st.sampled_from(["()", "[]"]))
def test_initials_are_always_found(words, marks):
    short, long = "".join(word[0] for word in words).upper(), " ".join(words)
    assert pairs(f"We studied the {long} {marks[0]}{short}{marks[1]} in flies.") == [(short, long)]
