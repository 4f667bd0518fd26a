"""What the stand-in sends, in the shapes of the real services' replies."""

import json
from xml.sax.saxutils import escape

# Each takes the right reply and the caller's key, and gives a status and a body.
FAULTS = {
    "rate limit": lambda body, key: (
        429,
        json.dumps({"error": "API rate limit exceeded", "api-key": key, "count": "4"}),
    ),
    "unavailable": lambda body, key: (503, "<html><body>Service unavailable</body></html>"),
    "bad key": lambda body, key: (400, json.dumps({"error": "API key invalid", "api-key": key, "type": "invalid"})),
    "json error": lambda body, key: (200, json.dumps({"error": f"API rate limit exceeded for {key}", "count": "4"})),
    "xml error": lambda body, key: (200, f"<eFetchResult><ERROR>No history for api_key={key}</ERROR></eFetchResult>"),
    "trace": lambda body, key: (200, '{"esearchresult":{"ERROR":"NCBI C++ Exception:\n Error: TXCLIENT(eUnknown)"}}'),
    "html": lambda body, key: (200, "<!DOCTYPE html><html><body><pre>Pubmed-entry ::= {</pre></body></html>"),
    "errCode": lambda body, key: (200, json.dumps({"errCode": 500, "errMsg": "Search is not available"})),
    "only version": lambda body, key: (200, json.dumps({"version": "6.9"})),
    "cut short": lambda body, key: (200, body[: len(body) * 2 // 3]),
    "hang up": lambda body, key: (None, ""),
}


def _tag(name, text, attributes=""):
    return f"<{name}{attributes}>{escape(str(text))}</{name}>" if text else ""


def _types(paper):
    return ["Journal Article", *paper.publication_types, *["Retracted Publication"] * paper.retracted]


def _names(paper):
    return [(family, given) for family, _, given in (name.partition(", ") for name in paper.authors)]


def pubmed_set(entries):
    return (
        '<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">\n'
        f"<PubmedArticleSet>\n{''.join(map(_pubmed_article, entries))}</PubmedArticleSet>"
    )


def _pubmed_article(entry):
    paper, day = entry.paper, entry.changed
    authors = "".join(f"<Author>{_tag('LastName', a)}{_tag('ForeName', b)}</Author>" for a, b in _names(paper))
    ids = {"pubmed": paper.pmid, "doi": paper.doi, "pmc": paper.pmcid}
    listed = "".join(_tag("ArticleId", value, f' IdType="{kind}"') for kind, value in ids.items())
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="1">{paper.pmid}</PMID>'
        f"<DateRevised><Year>{day:%Y}</Year><Month>{day:%m}</Month><Day>{day:%d}</Day></DateRevised><Article><Journal>"
        f"<JournalIssue><PubDate>{_tag('Year', paper.year)}</PubDate></JournalIssue>{_tag('Title', paper.journal)}"
        f"</Journal>{_tag('ArticleTitle', paper.title)}<Abstract>{_tag('AbstractText', paper.abstract)}</Abstract>"
        f"<AuthorList>{authors}</AuthorList>"
        f"<PublicationTypeList>{''.join(_tag('PublicationType', each) for each in _types(paper))}</PublicationTypeList>"
        f"</Article></MedlineCitation><PubmedData><ArticleIdList>{listed}</ArticleIdList></PubmedData></PubmedArticle>"
    )


def result(entry, is_core):
    paper = entry.paper
    fields = {
        "id": entry.key,
        "source": "MED" if paper.pmid else "PPR",
        "pmid": paper.pmid,
        "pmcid": paper.pmcid,
        "doi": paper.doi,
        "title": paper.title,
        "authorString": ", ".join(f"{family} {given[:1]}" for family, given in _names(paper)),
        "pubYear": str(paper.year or entry.entered.year),
        "isOpenAccess": "Y" if entry.full_text else "N",
        "fullTextIdList": entry.full_text and {"fullTextId": [paper.pmcid or entry.key]},
        "firstIndexDate": str(entry.entered),
    }
    if is_core:
        fields |= {
            "abstractText": escape(paper.abstract),
            "authorList": {"author": [{"firstName": given, "lastName": family} for family, given in _names(paper)]},
            "journalInfo": {"journal": {"title": paper.journal}},
            "pubTypeList": {"pubType": _types(paper)},
            "dateOfRevision": str(entry.changed),
        }
    return {name: value for name, value in fields.items() if value}


def jats(entry):
    """Like many real ones, it does not name its PMID."""
    paper = entry.paper
    pmcid = _tag("article-id", paper.pmcid.removeprefix("PMC"), ' pub-id-type="pmcid"')
    return (
        f'<article xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>{pmcid}'
        f"<title-group>{_tag('article-title', paper.title)}</title-group>"
        '<permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"/></permissions>'
        f"<abstract>{_tag('p', paper.abstract)}</abstract></article-meta></front>"
        f"<body><sec><title>Results</title>{_tag('p', entry.full_text)}</sec></body></article>"
    )
