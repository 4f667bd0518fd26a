"""Papers that a page must handle with care."""

from indexer.paper import Paper, Passage

MARKUP = '<img src=x onerror="alert(1)"> & <b>bold</b>'
SECRET = "The closing paragraph speaks of a quokka."
ODD_IDS = ("10.1000/a/b", "with space?#&%", "../up", "//host", "Ünï")


def papers():
    filler = " ".join(f"Trial {number} gave the same." for number in range(40))
    for id, is_open in (("closed", False), ("open", True)):
        paper = Paper(id=id, title=f"A wombat study that is {id}", year=2015, open_access=is_open, origin="json")
        last = "Anyone may read of the numbat." if is_open else SECRET
        paper.set_body([Passage("results", "Results", f"The burrow was deep. {filler}"), Passage("other", "End", last)])
        yield paper
    yield Paper(
        id="markup",
        title=f"Echidna {MARKUP}",
        abstract=f"An echidna \x0b\uffff {MARKUP} lifespan.",
        authors=[MARKUP],
        journal=MARKUP,
        keywords=[MARKUP],
        doi='10.5555/"><b>x',
        origin="json",
    )
    yield Paper(id="formula", title="=SUM(A1) platypus", retracted=True, origin="json")
    yield Paper(id="leaving", title="A bilby that will be removed", origin="json")
    for number, id in enumerate(ODD_IDS):
        yield Paper(id=id, title=f"Kookaburra number {number}", origin="json")
