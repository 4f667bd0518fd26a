"""Charts in the form that Kibana's Lens saves them."""

from typing import Any

Json = dict[str, Any]

LAYER = "layer"


def _column(label: str, operation: str, field: str, kind: str, scale: str, **params: object) -> Json:
    return {
        "label": label,
        "customLabel": True,
        "operationType": operation,
        "sourceField": field,
        "dataType": kind,
        "scale": scale,
        "isBucketed": scale != "ratio",
        "params": params,
    }


def count(label: str) -> Json:
    return _column(label, "count", "___records___", "number", "ratio", emptyAsNull=False)


def highest(label: str, field: str) -> Json:
    return _column(label, "max", field, "number", "ratio", emptyAsNull=True)


def commonest(label: str, field: str, size: int) -> Json:
    order = {"orderBy": {"type": "column", "columnId": "y"}, "orderDirection": "desc"}
    # Accuracy mode asks each shard for enough terms to make the counts exact.
    rest = {"otherBucket": False, "missingBucket": False, "accuracyMode": True, "parentFormat": {"id": "terms"}}
    return _column(label, "terms", field, "string", "ordinal", size=size, **order, **rest)


def histogram(label: str, field: str, bars: int) -> Json:
    """A field of whole numbers gets a bar for each, if there are fewer than `bars`."""
    ranges = [{"from": 0, "to": 1000, "label": ""}]  # Lens wants them in this mode too.
    return _column(
        label,
        "range",
        field,
        "number",
        "interval",
        type="histogram",
        maxBars=bars,
        ranges=ranges,
        includeEmptyRows=True,
    )


def weeks(label: str, field: str) -> Json:
    return _column(
        label, "date_histogram", field, "date", "interval", interval="1w", includeEmptyRows=True, dropPartials=False
    )


def chart(style: str, x: Json, y: Json, split: Json | None = None) -> Json:
    columns = ({"split": split} if split else {}) | {"x": x, "y": y}
    series = {"layerId": LAYER, "layerType": "data", "seriesType": style, "xAccessor": "x", "accessors": ["y"]}
    layer = {"columnOrder": list(columns), "columns": columns, "incompleteColumns": {}}
    return {
        "visualizationType": "lnsXY",
        "state": {
            "datasourceStates": {"formBased": {"layers": {LAYER: layer}}},
            "visualization": {
                "preferredSeriesType": style,
                "layers": [series | ({"splitAccessor": "split"} if split else {})],
                "legend": {"isVisible": bool(split), "position": "right", "showSingleSeries": True},
                "valueLabels": "hide",
            },
            "query": {"language": "lucene", "query": ""},
            "filters": [],
            "internalReferences": [],
            "adHocDataViews": {},
        },
    }
