"""Against a real SMTP server on loopback."""

import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from indexer.curation.standing import SavedSearch, Standing
from indexer.paper import Paper
from indexer.training.learning import Lesson


class Inbox(list):
    refusing = False

    async def handle_DATA(self, server, session, envelope):
        if self.refusing:
            return "451 Try again later"
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mailing(new_library):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    inbox = Inbox()
    server = Controller(inbox, hostname="127.0.0.1", port=port, ready_timeout=60)
    server.start()
    mail = f'[mail]\nhost = "127.0.0.1"\nport = {port}\nsecurity = "none"\n[site]\nurl = "https://example.org/lit"\n'
    with new_library(mail) as library:
        library.add_records([Paper(id="old", title="Sleep, as it was known")])
        search = SavedSearch("Sleep\r\nBcc: x@example.org", [["q", "sleep"]], emails=["lab@example.org"])
        Standing(library.context.store, SavedSearch).add(search)
        library.add_records([Paper(id="new", title="Sleep in Müller's <b>worms</b>"), Paper(id="not", title="Food")])
        yield library, inbox
    server.stop()


def test_each_new_paper_is_sent_once(mailing):
    library, inbox = mailing
    for _ in range(2):
        assert library.train().errors == []
    (message,) = inbox
    assert (message["To"], message["Bcc"]) == ("lab@example.org", None) and "1 new paper: Sleep" in message["Subject"]
    text = message.get_content()
    assert "Müller's <b>worms</b>" in text and "https://example.org/lit/paper/new" in text and "as it was" not in text


def test_news_that_could_not_be_sent_goes_after_the_next_run(mailing):
    library, inbox = mailing
    inbox.refusing = True
    run = library.train()
    assert run.outcome == "promoted" and "could not be sent" in run.errors[0]
    inbox.refusing = False
    library.train()
    assert ["1 new paper" in message["Subject"] for message in inbox] == [True]


def test_a_failed_run_is_reported(mailing, monkeypatch):
    library, inbox = mailing
    monkeypatch.setattr(Lesson, "cluster", lambda *_: 1 / 0)
    library.train()
    assert "needs attention" in inbox[0]["Subject"] and "ZeroDivisionError" in inbox[0].get_content()
