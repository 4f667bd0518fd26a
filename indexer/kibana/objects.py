"""The saved objects: two data views, the searches, and a dashboard with its charts."""

import json
import re

from indexer.kibana import lens
from indexer.kibana.lens import Json
from indexer.store.documents import BODY_FIELDS, LOW_CONFIDENCE

# The oldest format of each type that we write. Kibana migrates it on import, and refuses one newer than itself.
_FORMATS = {"index-pattern": "8.0.0", "search": "8.0.0", "lens": "8.9.0", "dashboard": "8.9.0"}
_VIEW_OF_SEARCH = "kibanaSavedObjectMeta.searchSourceJSON.index"
_GRID_WIDTH, _ROW_HEIGHT = 48, 16


def ndjson(prefix: str) -> str:
    """The file that Kibana imports. Ids start with the prefix, so that libraries can share a Kibana."""
    return "".join(json.dumps(each) + "\n" for each in _Objects(prefix).all())


class _Objects:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._made: list[Json] = []

    def all(self) -> list[Json]:
        # Without a time field, the time picker hides no paper, old or undated.
        papers = self._view(
            "papers",
            "live",
            sourceFilters=json.dumps([{"value": f"{field}*"} for field in BODY_FIELDS]),
            fieldFormatMap=json.dumps({"year": {"id": "number", "params": {"pattern": "0"}}}),
        )
        runs = self._view("runs", "runs", timeFieldName="started")
        self._search(
            "Low-confidence labels",
            f"Papers with a category that the model gave at a probability under {LOW_CONFIDENCE}.",
            papers,
            "low_confidence:*",
            ["title", "low_confidence", "confidence", "year", "doi"],
            ["confidence", "asc"],
        )
        self._search(
            "Papers in no cluster",
            "Papers that fit no cluster of their categories, or have no category with clusters.",
            papers,
            "NOT clusters:*",
            ["title", "categories", "year", "doi"],
            ["added", "desc"],
        )
        self._search(
            "Curator and model disagree",
            "Papers where a curator's verdict overrules the model.",
            papers,
            "model_overruled:*",
            ["title", "model_overruled", "curator_yes", "model_categories", "doi"],
            ["added", "desc"],
        )
        columns = ["outcome", "trigger", "papers", "new_papers", "seconds", "errors"]
        history = self._search("History of runs", "Each run, newest first.", runs, "", columns, ["started", "desc"])
        self._dashboard([*self._charts_of_papers(papers), self._charts_of_runs(runs), [history]])
        return self._made

    def _charts_of_papers(self, view: Json) -> list[list[Json]]:
        count, years = lens.count("Papers"), lens.histogram("Year", "year", 300)
        categories, clusters = (
            lens.commonest("Category", "categories", 20),
            lens.commonest("Cluster", "cluster_labels", 20),
        )
        confidence = lens.histogram("Probability of the paper's least certain category", "confidence", 20)
        return [
            [
                self._chart("Papers by year", view, lens.chart("bar", years, count)),
                # Lines, as a paper can be in several categories: stacked bars would count it twice.
                self._chart("Papers by year and category", view, lens.chart("line", years, count, categories)),
            ],
            [
                self._chart("Papers by category", view, lens.chart("bar_horizontal", categories, count)),
                self._chart("Largest clusters", view, lens.chart("bar_horizontal", clusters, count)),
                self._chart("Confidence", view, lens.chart("bar", confidence, count)),
            ],
        ]

    def _charts_of_runs(self, view: Json) -> list[Json]:
        weeks, outcomes = lens.weeks("Week", "started"), lens.commonest("Outcome", "outcome", 10)
        return [
            self._chart("Runs by outcome", view, lens.chart("bar_stacked", weeks, lens.count("Runs"), outcomes)),
            self._chart("Size of the library", view, lens.chart("bar", weeks, lens.highest("Papers", "papers"))),
            self._chart("Length of runs", view, lens.chart("bar", weeks, lens.highest("Seconds", "seconds"))),
        ]

    def _view(self, name: str, index: str, **attributes: str) -> Json:
        named = {"title": f"{self._prefix}-{index}", "name": f"{self._prefix}: {name}", "allowNoIndex": True}
        return self._save("index-pattern", name, named | attributes, [])

    def _search(self, title: str, about: str, view: Json, query: str, columns: list[str], sort: list[str]) -> Json:
        attributes = {"description": about, "columns": columns, "sort": [sort]}
        attributes_with_source = attributes | _source(query, indexRefName=_VIEW_OF_SEARCH)
        return self._save("search", title, attributes_with_source, [_reference(_VIEW_OF_SEARCH, view)])

    def _chart(self, title: str, view: Json, attributes: Json) -> Json:
        return self._save("lens", title, attributes, [_reference(f"indexpattern-datasource-layer-{lens.LAYER}", view)])

    def _dashboard(self, rows: list[list[Json]]) -> None:
        panels: list[Json] = []
        references = []
        for down, row in enumerate(rows):
            width = _GRID_WIDTH // len(row)
            for across, shown in enumerate(row):
                key = str(len(panels) + 1)
                grid = {"i": key, "x": across * width, "y": down * _ROW_HEIGHT, "w": width, "h": _ROW_HEIGHT}
                panel = {"type": shown["type"], "panelIndex": key, "panelRefName": f"panel_{key}", "gridData": grid}
                panels.append(panel | {"embeddableConfig": {}, "version": _FORMATS["dashboard"]})
                references.append(_reference(f"{key}:panel_{key}", shown))
        attributes = {
            "description": "The library's papers, categories and clusters. The time range applies to runs only.",
            "panelsJSON": json.dumps(panels),
            "optionsJSON": json.dumps({"useMargins": True, "hidePanelTitles": False}),
            "timeRestore": True,
            "timeFrom": "now-1y",
            "timeTo": "now",
        }
        self._save("dashboard", "Overview", attributes | _source(""), references)

    def _save(self, type: str, name: str, attributes: Json, references: list[Json]) -> Json:
        saved = {
            "type": type,
            "id": f"{self._prefix}-{re.sub('[^a-z]+', '-', name.lower())}",
            "attributes": {"title": f"{name} [{self._prefix}]"} | attributes,
            "references": references,
            "coreMigrationVersion": "8.8.0",
            "typeMigrationVersion": _FORMATS[type],
        }
        self._made.append(saved)
        return saved


def _source(query: str, **more: str) -> Json:
    source = {"query": {"language": "lucene", "query": query}, "filter": [], **more}
    return {"kibanaSavedObjectMeta": {"searchSourceJSON": json.dumps(source)}}


def _reference(name: str, target: Json) -> Json:
    return {"name": name, "type": target["type"], "id": target["id"]}
