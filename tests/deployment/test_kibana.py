"""Kibana's objects against the mappings and the engine, and their import against a stand-in for Kibana."""

import json
from email import message_from_bytes

import pytest

import mappings
from indexer.errors import InputError, SourceError
from indexer.kibana import loading
from indexer.kibana.objects import ndjson
from indexer.settings import EngineSettings
from indexer.store.connection import basic_authorization
from indexer.store.documents import LOW_CONFIDENCE
from indexer.store.index import Index
from tests import samples
from tests.deployment.relay import Loopback

ENGINE = EngineSettings(url="http://elasticsearch.invalid:9200", prefix="worm")
FIELD_TYPES = {"terms": {"keyword"}, "date_histogram": {"date"}} | dict.fromkeys(
    ("range", "max"), frozenset({"integer", "long", "float"})
)


def objects(prefix, type=None):
    return [each for each in map(json.loads, ndjson(prefix).splitlines()) if type in (None, each["type"])]


def pattern_of(saved, prefix):
    (view,) = (each for each in objects(prefix, "index-pattern") if each["id"] == saved["references"][0]["id"])
    return view["attributes"]["title"]


def fields_of(pattern):
    return mappings.load({"live": "generation", "runs": "runs"}[pattern.rpartition("-")[2]])["properties"]


def query_of(search):
    return json.loads(search["attributes"]["kibanaSavedObjectMeta"]["searchSourceJSON"])["query"]["query"]


def columns_of(chart):
    (layer,) = chart["attributes"]["state"]["datasourceStates"]["formBased"]["layers"].values()
    return [layer["columns"][name] for name in layer["columnOrder"]]


def aggregation(columns):
    """What Lens asks of the engine for these columns."""
    if not columns or columns[0]["operationType"] == "count":
        return {}
    column, *inner = columns
    kind, options = {
        "terms": ("terms", {"size": column["params"].get("size")}),
        "range": ("histogram", {"interval": 1}),
        "date_histogram": ("date_histogram", {"calendar_interval": column["params"].get("interval")}),
        "max": ("max", {}),
    }[column["operationType"]]
    return {"aggs": {"a": {kind: {"field": column["sourceField"], **options}} | aggregation(inner)}}


def values(reply):
    if "a" not in reply:
        return [reply["doc_count"]]
    buckets = reply["a"].get("buckets")
    return [reply["a"]["value"]] if buckets is None else [value for bucket in buckets for value in values(bucket)]


def test_every_field_is_mapped_with_a_type_that_suits_its_use():
    for view in objects("worm", "index-pattern"):
        attributes = view["attributes"]
        fields = fields_of(attributes["title"])
        hidden = [each["value"].rstrip("*") for each in json.loads(attributes.get("sourceFilters", "[]"))]
        assert {*hidden, *json.loads(attributes.get("fieldFormatMap", "{}"))} <= fields.keys()
        assert "timeFieldName" not in attributes or fields[attributes["timeFieldName"]]["type"] == "date"
        assert "nested" not in json.dumps(fields)
    for search in objects("worm", "search"):
        fields = fields_of(pattern_of(search, "worm"))
        queried = [word.partition(":")[0] for word in query_of(search).split() if ":" in word]
        assert {*search["attributes"]["columns"], *queried} <= fields.keys()
        assert all(fields[name]["type"] in ("date", "float") for name, _ in search["attributes"]["sort"])
    for chart in objects("worm", "lens"):
        for column in columns_of(chart):
            if column["operationType"] != "count":
                field = fields_of(pattern_of(chart, "worm"))[column["sourceField"]]
                assert field["type"] in FIELD_TYPES[column["operationType"]] and field.get("doc_values", True)


def test_references_resolve_and_libraries_do_not_collide():
    saved = objects("worm")
    keys = {(each["type"], each["id"]) for each in saved}
    assert len(keys) == len(saved) and not keys & {(each["type"], each["id"]) for each in objects("fly")}
    assert {(to["type"], to["id"]) for each in saved for to in each["references"]} <= keys
    (dashboard,) = objects("worm", "dashboard")
    panels = json.loads(dashboard["attributes"]["panelsJSON"])
    named = [(f"{panel['panelIndex']}:{panel['panelRefName']}", panel["type"]) for panel in panels]
    assert named == [(each["name"], each["type"]) for each in dashboard["references"]]
    assert {each["id"] for each in objects("worm", "lens")} <= {each["id"] for each in dashboard["references"]}


def test_searches_and_charts_find_what_they_say_after_a_swap(sorted_library, tmp_path):
    library, prefix = sorted_library, sorted_library.settings.engine.prefix
    library.train()
    (tmp_path / "labels.tsv").write_text("paper-0\tAgeing\n")
    library.label("topic", tmp_path / "labels.tsv")
    library.add_records([samples.Paper(id="stray", title="Tides in estuaries", origin="json")])

    def search(saved, body):
        return Index(library.context.store.layout.connection, pattern_of(saved, prefix)).search(body)

    found = {}
    for saved in objects(prefix, "search"):
        query = {"query_string": {"query": query_of(saved) or "*", "analyze_wildcard": True}}
        sort = [{name: order} for name, order in saved["attributes"]["sort"]]
        hits = search(saved, {"query": query, "sort": sort, "size": 1000})["hits"]["hits"]
        found[saved["id"].removeprefix(f"{prefix}-")] = {hit["_id"] for hit in hits}
    papers = list(library.export())
    doubtful = {p["id"] for p in papers if any(c["probability"] < LOW_CONFIDENCE for c in p["categories"]["topic"])}
    assert found["low-confidence-labels"] == doubtful and doubtful
    assert found["papers-in-no-cluster"] == {paper["id"] for paper in papers if not paper["clusters"]} >= {"stray"}
    assert found["curator-and-model-disagree"] == {"paper-0"}
    assert len(found["history-of-runs"]) == 2

    drawn = {
        chart["id"].removeprefix(f"{prefix}-"): values(search(chart, aggregation(columns_of(chart)))["aggregations"])
        for chart in objects(prefix, "lens")
    }
    assert all(any(heights) for heights in drawn.values()), drawn
    assert sum(drawn["papers-by-year"]) == 240 and sum(drawn["runs-by-outcome"]) == 2
    assert sum(drawn["papers-by-category"]) == sum(len(paper["categories"]["topic"]) for paper in papers)


def importing(request):
    if "kbn-xsrf" not in request.headers or not request.target.endswith("/api/saved_objects/_import?overwrite=true"):
        return 404, {"message": "Not Found"}
    form = message_from_bytes(f"Content-Type: {request.headers['content-type']}\r\n\r\n".encode() + request.body)
    (part,) = form.get_payload()
    assert part.get_param("name", header="content-disposition") == "file" and part.get_filename().endswith(".ndjson")
    saved = map(json.loads, part.get_payload().splitlines())
    return 200, {"success": True, "successResults": [{"type": each["type"], "id": each["id"]} for each in saved]}


def test_the_command_loads_them_or_writes_them(library, litgrove, tmp_path, monkeypatch):
    prefix = library.settings.engine.prefix
    monkeypatch.setenv("LITGROVE_KIBANA_PASSWORD", "s3cret")
    with Loopback(importing) as kibana:
        done = litgrove(library, "kibana", f"{kibana.url}/s/lab/app/home#/", "--username", "ann")
    assert done.stdout.split()[-1] == f"{kibana.url}/s/lab/app/dashboards#/view/{prefix}-overview"
    (request,) = kibana.seen
    assert request.target.startswith("/s/lab/api/")
    assert request.headers["authorization"] == basic_authorization("ann", "s3cret")
    litgrove(library, "kibana", "--output", tmp_path / "objects.ndjson")
    assert (tmp_path / "objects.ndjson").read_text() == ndjson(prefix)
    litgrove(library, "kibana", status=2)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (
            (200, {"success": False, "errors": [{"type": "lens", "id": "a", "error": {"type": "missing_references"}}]}),
            "did not import all of the objects. lens a: missing_references",
        ),
        ((401, {"message": "Unauthorized"}), "refused the login"),
        ((422, {"message": "belongs to a more recent version"}), "status 422: belongs to"),
        ((503, "Kibana server is not ready yet"), "not ready"),
        ((200, "<h1>Another site</h1>"), "not as Kibana"),
        (None, "can't be reached"),
    ],
)
def test_a_failed_import_is_a_failure(answer, words, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "RETRY_WAITS", (0,))
    with Loopback(lambda request: answer) as kibana, pytest.raises(SourceError, match=words):
        loading.load(kibana.url, ENGINE, tmp_path)


def test_a_kibana_that_is_starting_is_waited_for(tmp_path):
    with Loopback(lambda request: (503, "") if len(kibana.seen) == 1 else importing(request)) as kibana:
        assert loading.load(kibana.url, ENGINE, tmp_path).endswith("/worm-overview")


def test_what_can_not_work_is_refused_before_any_request(tmp_path):
    with Loopback(importing) as kibana:
        with pytest.raises(InputError, match="Kibana needs Elasticsearch"):
            loading.load(kibana.url, EngineSettings(), tmp_path)
        with pytest.raises(InputError, match="hold no password"):
            loading.load(kibana.url.replace("//", "//ann:s3cret@"), ENGINE, tmp_path)
    assert not kibana.seen
