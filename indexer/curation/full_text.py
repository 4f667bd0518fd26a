"""A PDF that a curator says is a certain paper's full text."""

from dataclasses import replace

from indexer.errors import InputError
from indexer.paper import Paper, Problem
from indexer.readers.detection import is_pdf
from indexer.readers.files import read_bytes


def record_for(paper_id: str, name: str, data: bytes) -> Paper:
    """It carries the text alone: no title or DOI that could change the paper, and no licence that could publish it."""
    if not is_pdf(data[:4096]):
        raise InputError(f'"{name}" is not a PDF.')
    for record in read_bytes(name, data):
        if isinstance(record, Problem):
            raise InputError(f"{name}: {record.reason}")
        if isinstance(record, Paper) and (record.body or record.abstract):
            text = Paper(body=record.body or record.abstract, sections=record.sections, references=record.references)
            return replace(text, id=paper_id, origin="pdf")
    raise InputError(f'No text was found in "{name}" beyond its title.')
