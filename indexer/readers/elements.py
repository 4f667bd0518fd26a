"""Text from XML elements."""

from collections.abc import Iterable
from typing import Any, cast

from lxml import etree

from indexer.readers.cleaning import BREAK

Element = etree._Element


def text_of(element: Element | None) -> str:
    """All the text in an element, with no space added at inline markup. It has yet to be cleaned."""
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    for formula in list(element.iter("{*}math")):
        etree.strip_elements(formula, "{*}annotation", "{*}annotation-xml")
        replace(formula, "".join(_all_text(formula).split()))
    return _all_text(element)


def _all_text(element: Element) -> str:
    return "".join(cast(Iterable[str], element.itertext()))


def found(element: Element, xpath: str) -> list[Any]:
    return cast(list[Any], element.xpath(xpath))


def texts(element: Element, path: str) -> list[str]:
    return [text_of(each) for each in element.iterfind(path)]


def first(element: Element, *paths: str) -> str:
    """The text at the first of the paths that has any."""
    return next((text for path in paths if (text := text_of(element.find(path)).strip())), "")


def replace(element: Element, text: str = "") -> None:
    element.clear(keep_tail=True)  # type: ignore[call-arg]
    element.text = text


def set_apart(elements: Iterable[Element], gap: str = BREAK) -> None:
    """Make blocks show in the text, where only their tags held them apart."""
    for element in elements:
        element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")


def without_namespace(root: Element) -> None:
    for element in root.iter(root.tag.rpartition("}")[0] + "}*") if "}" in root.tag else ():
        element.tag = element.tag.rpartition("}")[2]


def as_object(element: Element) -> Any:
    """A record of plain fields, as JSON would hold it."""
    if not len(element) or (element.text or "").strip() or element[0].tag == "style":
        return text_of(element).strip()
    children: dict[str, list[Any]] = {}
    for child in element.iterchildren("*"):
        children.setdefault(child.tag.rpartition("}")[2], []).append(as_object(child))
    return {tag: values if len(values) > 1 else values[0] for tag, values in children.items()}
