"""A library's life through Elasticsearch's own client, and what it asks of the server."""

import inspect
import json
import re
from fnmatch import fnmatch
from operator import attrgetter
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from elasticsearch import Elasticsearch

from indexer.training.publishing import rollback
from tests import samples

ROLE = json.loads((Path(__file__).parents[2] / "docker/role.json").read_bytes())
# Each request, the client's method for it, and the privilege that it needs.
APIS = {
    "GET /": ("info", "cluster:monitor/main"),
    "PUT /INDEX": ("indices.create", "manage"),
    "DELETE /INDEX": ("indices.delete", "manage"),
    "GET /INDEX/_alias": ("indices.get_alias", "manage"),
    "GET /INDEX/_mapping": ("indices.get_mapping", "manage"),
    "PUT /INDEX/_settings": ("indices.put_settings", "manage"),
    "PUT /INDEX/_block/write": ("indices.add_block", "manage"),
    "POST /INDEX/_clone/INDEX": ("indices.clone", "manage"),
    "POST /INDEX/_refresh": ("indices.refresh", "manage"),
    "POST /INDEX/_flush": ("indices.flush", "manage"),
    "POST /_aliases": ("indices.update_aliases", "manage"),
    "POST /INDEX/_search": ("search", "read"),
    "POST /INDEX/_msearch": ("msearch", "read"),
    "POST /INDEX/_mget": ("mget", "read"),
    "GET /INDEX/_doc": ("get", "read"),
    "PUT /INDEX/_doc": ("index", "write"),
    "DELETE /INDEX/_doc": ("delete", "write"),
    "POST /INDEX/_bulk": ("bulk", "write"),
}
WITH_NAMED_KEYS = ("indices.create", "indices.clone", "indices.update_aliases", "search", "mget")


def test_every_request_is_in_the_api_and_within_the_documented_role(relay_to, opened_at, tmp_path):
    relay = relay_to("elasticsearch")
    library = samples.fill(opened_at(relay.url))
    (tmp_path / "labels.tsv").write_text("paper-0\tAgeing\n")
    library.label("topic", tmp_path / "labels.tsv")
    library.remove("paper-1")
    assert [library.train().outcome for _ in range(2)] == ["promoted"] * 2
    rollback(library.context)
    assert library.search("growth cone", category="topic:Neurobiology", scope="sentence")["total"] > 10
    assert len(list(library.export())) == library.backup(tmp_path / "backup")["paper"] - 1 == 239

    (grant,), needed = ROLE["indices"], set()
    client, prefix = Elasticsearch(relay.url), library.settings.engine.prefix
    for method, target, _, body in relay.seen:
        path = re.sub("/_doc/.*", "/_doc", unquote(urlsplit(target).path))
        indices = re.findall(f"{prefix}[^/]*", path)
        assert all(fnmatch(index.replace(prefix, "litgrove"), *grant["names"]) for index in indices)
        api, privilege = APIS[f"{method} {re.sub(f'{prefix}[^/]*', 'INDEX', path)}"]
        needed.add(privilege)
        # The client's methods are generated from Elasticsearch's API specification.
        known = {name.strip("_") for name in inspect.signature(attrgetter(api)(client)).parameters}
        given = [*dict(parse_qsl(urlsplit(target).query)), *(json.loads(body) if api in WITH_NAMED_KEYS else ())]
        assert {name.strip("_") for name in given} <= known, target
    assert needed == {*ROLE["cluster"], *grant["privileges"]}
