import inspect
import re

from indexer.library import Library
from litgrove.cli import litgrove
from tests.reference import DOCS, pages

README = DOCS.parent / "README.md"


def test_the_reference_pages_are_current():
    for name, text in pages().items():
        assert (DOCS / name).read_text() == text, "Run: python -m tests.reference"


def test_the_readme_lists_every_page_and_every_link_leads_somewhere():
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in README.read_text()] == []
    for page in (README, *DOCS.glob("*.md")):
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text()) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            assert not anchor or anchor in anchors, f"{page.name}: {target}#{anchor}"


def test_every_command_that_the_docs_show_exists():
    for page in (README, *DOCS.glob("*.md")):
        shown = re.findall(r"(?m)(?:`|^)litgrove (?:-C \S+ )?([a-z][a-z-]*)", "\n".join(code_in(page.read_text())))
        assert set(shown) <= set(litgrove.commands), page.name


def test_the_python_page_runs_and_names_only_what_exists(sorted_library, tmp_path, monkeypatch):
    text = (DOCS / "python.md").read_text()
    assert set(re.findall(r"(?m)^\| `(?:Library\.)?([a-z_]+)\(", text)) <= dict(inspect.getmembers(Library)).keys()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-field").symlink_to(sorted_library.folder)
    (tmp_path / "export.ris").write_text("TY  - JOUR\nTI  - Autophagy in old worms\nPY  - 2020\nER  - \n")
    for example in re.findall(r"(?s)```python\n(.*?)```", text):
        exec(example, {})
    assert sorted_library.status()["papers"] == 241


def code_in(text):
    return re.findall(r"(?s)```.*?```|`[^`\n]+`", text)
