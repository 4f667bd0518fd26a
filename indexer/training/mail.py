"""The news that goes out after a run: each saved search's new papers, and any failure."""

import os
import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import quote, urlencode

from indexer.curation.standing import SavedSearch, Standing
from indexer.errors import SourceError
from indexer.live.view import Context
from indexer.search.request import SearchRequest
from indexer.search.results import search
from indexer.settings import Settings
from indexer.store.runs import Run
from indexer.times import now

MAX_LISTED = 100


def send_news(context: Context, settings: Settings, run: Run) -> None:
    """An address hears of each paper once. If its mail can't be sent, it hears after the next run."""
    searches, failures = Standing(context.store, SavedSearch), []

    def send(to: str, subject: str, text: str) -> bool:
        try:
            _send(settings, to, subject, text)
        except OSError as error:  # smtplib's errors are of this kind too.
            failures.append(f"Mail to {to} could not be sent through {settings.mail.host}: {error}")
            return False
        return True

    if run.errors:
        alerted = settings.mail.alerts_to.replace(",", " ").split() or [
            to for each in searches.all() for to in each.emails
        ]
        for to in dict.fromkeys(alerted):
            send(
                to, "The weekly run needs attention", "\n\n".join([f"The run of {run.started[:10]} says:", *run.errors])
            )
    # Under the lock no addition is half done, so every paper added before this moment can be found.
    with context.store.writing():
        until = now()
    for saved in searches.all():
        for to in saved.emails:
            parameters = [(name, value) for name, value in saved.parameters if name not in ("added", "page", "size")]
            parameters.append(("added", f"{saved.told.get(to, saved.created)}..{until}"))
            results = search(context.view(), SearchRequest.from_parameters([*parameters, ("size", str(MAX_LISTED))]))
            found = results.to_json()
            subject = f"{found['total']:,} new {'paper' if found['total'] == 1 else 'papers'}: {saved.name}"
            sent = found["total"] and send(to, subject, _digest(settings, found["papers"], found["total"], parameters))
            if sent and (current := searches.get(saved.id)):  # Someone may have edited it while the mail went out.
                current.told[to] = until
                searches.update(current)
    if failures:
        raise SourceError(" ".join(dict.fromkeys(failures)))


def _digest(settings: Settings, papers: list[dict[str, str]], total: int, parameters: list[tuple[str, str]]) -> str:
    site, blocks = settings.site.url.rstrip("/"), []
    for paper in papers:
        public = f"https://doi.org/{quote(paper['doi'])}" if paper.get("doi") else ""
        link = f"{site}/paper/{quote(paper['id'], safe='')}" if site else public
        source = " ".join(str(paper[name]) for name in ("journal", "year") if paper.get(name))
        blocks.append("\n".join(filter(None, [paper.get("title") or paper["id"], source, link])))
    if total > len(papers):
        blocks.append(f"And {total - len(papers):,} more.")
    return "\n\n".join([*blocks, *([f"All of them: {site}/search?{urlencode(parameters)}"] if site else [])])


def _send(settings: Settings, to: str, subject: str, text: str) -> None:
    mail, message = settings.mail, EmailMessage()
    message["From"], message["To"] = mail.sender, to
    message["Subject"] = " ".join(f"[{settings.site.title}] {subject}".split())
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=mail.sender.rpartition("@")[2].strip("> "))
    message.set_content(text)
    tls = ssl.create_default_context()
    if mail.security == "tls":
        server: smtplib.SMTP = smtplib.SMTP_SSL(mail.host, mail.port, timeout=60, context=tls)
    else:
        server = smtplib.SMTP(mail.host, mail.port, timeout=60)
    with server:
        if mail.security == "starttls":
            server.starttls(context=tls)
        if mail.username:
            server.login(mail.username, os.environ.get("LITGROVE_MAIL_PASSWORD", ""))
        server.send_message(message)
