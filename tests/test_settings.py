import re

import pytest

from indexer.errors import InputError
from indexer.settings import FILE_NAME, Settings, template


@pytest.fixture
def read(tmp_path):
    def settings(text, encoding="utf-8"):
        (tmp_path / FILE_NAME).write_text(text, encoding=encoding)
        return Settings.read(tmp_path)

    return settings


def test_the_template_holds_the_defaults(read):
    assert read(template()) == read(re.sub(r"(?m)^# (\w+ = )", r"\1", template())) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_as_people_save_them(read, encoding):
    settings = read('[Schedule]\r\nDay = "Mon"\r\nhour = "6"\r\n[site]\r\ntitle = "Würmer"\r\n', encoding)
    assert (settings.schedule.day, settings.schedule.hour, settings.site.title) == ("Mon", 6, "Würmer")


def test_the_environment_wins(read, monkeypatch):
    monkeypatch.setenv("LITGROVE_SITE_PRIVATE", "True")
    assert read("[site]\nprivate = false").site.private


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[site]\nprivat = true", "site.private"),
        ("private = true", "unknown setting"),
        ('[site]\nprivate = "maybe"', "true or false"),
        ("[schedule]\nday = 0", "a day's name"),
        ("[schedule]\nhour = 24", "0 to 23"),
        ('[engine]\nurl = "https://me:secret@example.org"', "holds no password"),
        ("[site\n", "line 1"),
    ],
)
def test_a_bad_setting_is_named(read, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(text)
    assert "secret" not in str(refusal.value)


def test_a_folder_that_is_no_library(tmp_path):
    with pytest.raises(InputError, match="litgrove init"):
        Settings.read(tmp_path)
