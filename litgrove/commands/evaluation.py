"""Printing what `evaluate` measured."""

from collections.abc import Mapping
from typing import Any

from litgrove.console import show, show_table

Result = Mapping[str, Any]
_SHARES = ("precision", "recall", "f1")
_BESIDE = {"random": "Drawn at random", "later": "Labelled since the last run"}


def show_evaluation(title: str, result: Result) -> None:
    if result["papers"]:
        show(f"{title}: 10-fold cross-validation on {result['papers']:,} labelled papers, with 95% intervals\n")
        _show_scores(result)
        show()
    else:
        show(f"{title}:")
    for remark in result["remarks"]:
        show(remark)
    if result["curve"]:
        show("\nLearning curve")
        points = [
            (f"{each['labels']:,}", f"{each['micro_f1']:.2f}", f"{each['macro_f1']:.2f}") for each in result["curve"]
        ]
        show_table(("Labelled papers", "Micro F1", "Macro F1"), points)
        show()
    show(result["advice"])
    if result.get("study"):
        _show_study(result["study"])
    elif "study" in result:
        show("There are too few labels for the study.")
    show()


def _show_scores(result: Result) -> None:
    scores = [(each["name"], each) for each in result["categories"]] + [("All (micro)", result["micro"])]
    scores += [(name, result[key]) for key, name in _BESIDE.items() if result[key] and result[key]["verdicts"]]
    show_table(
        ("Category", "Yes", "Found", "Missed", "Wrong", "Precision", "Recall", "F1"),
        [
            (
                name,
                *(f"{score[count]:,}" for count in ("positives", "found", "missed", "wrong")),
                *(_estimate(score[share]) for share in _SHARES),
            )
            for name, score in scores
        ],
    )
    if result["macro_f1"] is not None:
        show(f"Macro F1, the mean over the categories: {result['macro_f1']:.2f}")


def _estimate(share: Result | None) -> str:
    return f"{share['value']:.2f} ({share['low']:.2f}–{share['high']:.2f})" if share else "–"


def _show_study(study: Result) -> None:
    periods, fields = study["periods"], study["fields"]
    if study["by_year"]:
        show("\nMicro F1 in each year, trained on the years before")
    else:
        show("\nMicro F1 by folds, as the labelled papers span too few years")
    show_table(
        ("Tested on", "Papers", "Trained on", *periods[0]["f1"]),
        [
            (each["name"], f"{each['tested_on']:,}", f"{each['trained_on']:,}", *_figures(each["f1"]))
            for each in periods
        ],
    )
    show("\nMicro F1 from each field alone, best first; and the SVM's from it together with those above")
    show_table(
        ("Field", "Papers", *fields[0]["f1"], "together"),
        [
            (each["name"].replace("_", " "), f"{each['papers']:,}", *_figures(each["f1"]), f"{each['combined']:.3f}")
            for each in fields
        ],
    )


def _figures(by_method: Mapping[str, float]) -> list[str]:
    return [f"{value:.3f}" for value in by_method.values()]
