"""The filters in force, in words."""

from indexer.live.view import View
from indexer.search.periods import LAST_RUN
from indexer.search.places import node_at
from indexer.search.request import ANY, SearchRequest
from indexer.search.shapes import Chip

REVIEW_LABELS = {"unreviewed": "Not reviewed", "reviewed": "Reviewed", "unsure": "Unsure", "disputed": "Disputed"}
TITLES = {
    "cluster": "Cluster",
    "mentions": "Only mentions",
    "year": "Year",
    "journal": "Journal",
    "author": "Author",
    "type": "Publication type",
    "full_text": "Full text",
    "added": "Added",
    "ids": "List",
    "reviewed": "Review",
    "probability": "By probability of",
    "band": "Probability",
}
ADDED_LABELS = {LAST_RUN: "By the last run", "week": "Last 7 days", "month": "Last 31 days", "year": "Last 365 days"}
BAND_LABELS = {"high": "High (80% and up)", "medium": "Medium (40% to 80%)", "low": "Low (under 40%)"}
FULL_TEXT_LABELS = {True: "With full text", False: "Without full text"}


def chips_of(view: View, request: SearchRequest) -> list[Chip]:
    chips = []
    for name, setting in request.parameters():
        scheme, _, category = setting.partition(":")
        title, label = TITLES.get(name), setting
        match name:
            case "category":
                title, label = view.schemes[scheme].title if scheme in view.schemes else "Category", category or setting
            case "unreviewed" | "reviewed" | "unsure" | "disputed":
                title, label = REVIEW_LABELS[name], "Any category" if setting == ANY else category or setting
            case "probability":
                label = category or setting
            case "cluster" | "mentions":
                label = node.label if (node := node_at(view, setting)) else setting
            case "year":
                label = _years(setting)
            case "full_text":
                label = FULL_TEXT_LABELS[bool(request.full_text)]
            case "added":
                label = ADDED_LABELS.get(setting) or _period(setting)
            case "band":
                label = BAND_LABELS[setting]
            case "ids":
                label = f"{len(request.ids):,} id{'s' * (len(request.ids) > 1)}"
        if title:
            chips.append(Chip(name, setting, title, label))
    return chips


def _years(years: str) -> str:
    first, dash, last = years.partition("-")
    return years.replace("-", "–") if not dash or (first and last) else f"From {first}" if first else f"Up to {last}"


def _period(added: str) -> str:
    start, _, end = (part.strip()[: len("2026-01-31")] for part in added.partition(".."))
    return f"{start} to {end}" if start and end else f"Since {start}" if start else f"Up to {end}"
