"""A loopback stand-in for PubMed's E-utilities and Europe PMC, with their limits and faults.

    with StandIn() as services:
        services.add(Paper(pmid="1", title="daf-2 and ageing"), on=date(2020, 1, 1), full_text="We found that…")
        services.fail("rate limit", "html")
        PubMed(services.pubmed_url).count("ageing")

A query finds the papers whose title and abstract have all of its words. A paper with no PMID is a preprint, which
only Europe PMC has.
"""

import json
import re
import threading
from dataclasses import dataclass, replace
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl

from indexer.paper import Paper
from tests.sources import replies

KEY = "0123456789abcdef"
LONG_AGO = date(2020, 1, 1)


def worm(number, **fields):
    return Paper(pmid=str(number), doi=f"10.5555/w{number}", title=f"Worm paper {number}", year=2019, **fields)


@dataclass
class Entry:
    paper: Paper
    key: str  # Europe PMC's own.
    entered: date
    changed: date
    full_text: str


class Request(NamedTuple):
    path: str
    form: dict


class StandIn:
    def __init__(self):
        self.entries = {}
        self.requests = []
        self.withheld = set()  # PMIDs that searches list and efetch leaves out.
        self.most_ids = 9999
        self.overcount = 0
        self._faults = []

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.services = self
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        root = f"http://127.0.0.1:{self._server.server_port}"
        self.pubmed_url, self.europepmc_url = f"{root}/entrez/eutils", f"{root}/europepmc/webservices/rest"
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add(self, *papers, on=None, full_text=""):
        for paper in papers:
            key, day = paper.pmid or f"PPR{len(self.entries) + 1}", on or date.today()
            self.entries[paper.pmid or paper.doi] = Entry(paper, key, day, day, "")
            if full_text:
                self.release(paper.pmid or paper.doi, full_text)

    def revise(self, name, on=None, **fields):
        """`name` is a PMID, or a preprint's DOI."""
        entry = self.entries[name]
        entry.paper, entry.changed = replace(entry.paper, **fields), on or date.today()

    def release(self, name, full_text):
        """End a paper's embargo."""
        entry = self.entries[name]
        entry.full_text = full_text
        if entry.paper.pmid and not entry.paper.pmcid:
            entry.paper = replace(entry.paper, pmcid=f"PMC{entry.paper.pmid}")

    def fail(self, *faults, path="", after=0):
        """Spoil the next requests whose path has `path` in it, once `after` have passed. See replies.FAULTS."""
        self._faults += [(path, fault) for fault in [None] * after + list(faults)]

    def recover(self):
        self._faults.clear()

    def answer(self, path, form):
        self.requests.append(Request(path, form))
        if path.endswith("/esearch.fcgi"):
            status, body = 200, self._esearch(form)
        elif path.endswith("/efetch.fcgi"):
            pmids = [pmid for pmid in form["id"].split(",") if pmid in self.entries and pmid not in self.withheld]
            status, body = 200, replies.pubmed_set(self.entries[pmid] for pmid in pmids)
        elif path.endswith(("/search", "/searchPOST")):
            status, body = 200, self._search(form)
        else:
            key = path.split("/")[-2]
            found = [each for each in self.entries.values() if each.full_text and key in (each.paper.pmcid, each.key)]
            status, body = (200, replies.jats(found[0])) if found else (404, "")
        if waiting := next((each for each in self._faults if each[0] in path), None):
            self._faults.remove(waiting)
            if waiting[1]:
                return replies.FAULTS[waiting[1]](body, form.get("api_key", "127.0.0.1"))
        return status, body

    def _esearch(self, form):
        term = form.get("term", "")
        if not term.strip():
            return json.dumps({"esearchresult": {"ERROR": "Empty term and query_key - nothing todo"}})
        named = {*re.findall(r'"([^"]+)"\[doi\]', term), *re.findall(r"PMC\d+", term)}
        hits = [each for each in self._matching(term, named) if each.paper.pmid]
        hits = _since(hits, re.findall(r'"([\d/]+)"\[(edat|mdat)\] :', term))
        if "mindate" in form and "maxdate" in form:
            low, high = _day(form["mindate"]), _day(form["maxdate"])
            hits = [each for each in hits if low <= _dated(each, form["datetype"]) <= high]
        for low, high in re.findall(r"(\d+):(\d+)\[uid\]", term):
            hits = [each for each in hits if int(low) <= int(each.key) <= int(high)]
        pmids = sorted((each.key for each in hits), key=int, reverse=True)[: self.most_ids]
        pmids = pmids[int(form.get("retstart", 0)) :][: int(form.get("retmax", 20))]
        result = {"count": str(len(hits)), "retmax": str(len(pmids)), "retstart": "0", "idlist": pmids}
        return json.dumps({"header": {"type": "esearch", "version": "0.3"}, "esearchresult": result})

    def _search(self, form):
        query, mark, size = form.get("query", ""), form.get("cursorMark", "*"), int(form.get("pageSize", 25))
        if size > 1000 or not query.strip():
            return json.dumps({"errCode": 404, "errMsg": "Invalid page size or no search criteria provided."})
        named = {*re.findall(r'DOI:"([^"]+)"', query), *re.findall(r"(?:EXT_ID|PMCID):(\w+)", query)}
        hits = _since(
            self._matching(query, named), [(day, field) for field, day in re.findall(r"(\w+DATE):\[(\S+)", query)]
        )
        start = 0 if mark == "*" else int(mark.removeprefix("AoI+").rstrip("="))
        page = hits[::-1][start : start + size]
        reply = {"version": "6.9", "hitCount": len(hits) + self.overcount}
        if start + size < reply["hitCount"] or self.overcount:
            reply["nextCursorMark"] = f"AoI+{start + len(page)}=="
        results = [replies.result(each, form.get("resultType") == "core") for each in page]
        return json.dumps(reply | {"resultList": {"result": results}})

    def _matching(self, query, named):
        entries = list(self.entries.values())
        if named:
            return [each for each in entries if named & {each.paper.doi, each.paper.pmid, each.paper.pmcid}]
        bare = re.sub(r'"[\d/]+"\[\w+\]|\d+:\d+\[uid\]|\w+:\[.*?\]|\[\w+\]|\b(?:AND|OR)\b', " ", query)
        words = re.findall(r"[\w-]+", bare.lower())
        return [
            each
            for each in entries
            if all(word in f"{each.paper.title} {each.paper.abstract}".lower() for word in words)
        ]


def _day(text):
    return date.fromisoformat(text.replace("/", "-"))


def _dated(entry, field):
    return entry.entered if field in ("edat", "FIRST_IDATE") else entry.changed


def _since(entries, starts):
    starts = [(_day(day), field) for day, field in starts]
    return [each for each in entries if not starts or any(_dated(each, field) >= day for day, field in starts)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        posted = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, body = self.server.services.answer(path, dict(parse_qsl(query) + parse_qsl(posted)))
        if status is None:
            return
        self.send_response(status)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass
