"""A library's settings. Each is declared here once; the settings file and the docs' test are made from this."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from indexer.errors import InputError
from indexer.toml_files import did_you_mean, read_toml

FILE_NAME = "litgrove.toml"
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false"}


def _setting(default: object, help: str, pattern: str = ".*", must: str = "") -> Any:
    return field(default=default, metadata={"help": help, "pattern": pattern, "must": must})


def _address(default: str, help: str) -> Any:
    must = "a web address that starts with http:// or https:// and holds no password"
    return _setting(default, help, r"(https?://[^\s@,]+(, *|$))*", must)


@dataclass(frozen=True)
class EngineSettings:
    url: str = _address("", "Your own Elasticsearch or OpenSearch; commas between several. Empty: the embedded engine.")
    username: str = _setting("", "With the password in LITGROVE_PASSWORD. Or put an API key in LITGROVE_API_KEY.")
    ca_file: str = _setting("", "The certificate of the authority that signed the server's.")
    prefix: str = _setting(
        "litgrove", "Starts the name of each index.", "[a-z0-9][a-z0-9_-]{0,80}", "lower-case letters, digits, - or _"
    )
    shards: int = _setting(1, "Shards of the search index. One is enough for a million papers.", "[1-9][0-9]?", "1-99")
    replicas: int = _setting(1, "Spare copies of each index, as far as there are nodes for them.", "[0-9]", "0-9")


@dataclass(frozen=True)
class SiteSettings:
    title: str = _setting("litgrove", "The library's name, on every page.")
    host: str = _setting("127.0.0.1", "The address to listen on. 0.0.0.0 opens the site to other machines.")
    url: str = _address("", "The address that people use, if not this machine's own. It may end in a path.")
    private: bool = _setting(False, "Whether reading, too, needs a sign-in.")


@dataclass(frozen=True)
class ScheduleSettings:
    enabled: bool = _setting(True, "Whether `litgrove serve` starts the weekly run.")
    day: str = _setting("sunday", "The run's day.", "|".join(f"(?i:{day}|{day[:3]})" for day in DAYS), "a day's name")
    hour: int = _setting(3, "The run's hour, 0 to 23.", "1?[0-9]|2[0-3]", "from 0 to 23")
    time_zone: str = _setting("", "Such as Europe/Berlin. Empty: this machine's.")


@dataclass(frozen=True)
class SourceSettings:
    email: str = _setting("", "Sent to PubMed, which asks for a contact. An API key goes in NCBI_API_KEY.")
    full_text: bool = _setting(True, "Whether a library with standing queries also fetches open-access full text.")
    pubmed_url: str = _address("https://eutils.ncbi.nlm.nih.gov/entrez/eutils", "PubMed's E-utilities.")
    europepmc_url: str = _address("https://www.ebi.ac.uk/europepmc/webservices/rest", "Europe PMC's service.")


@dataclass(frozen=True)
class MailSettings:
    host: str = _setting("", "The mail server. Empty: no mail is sent.")
    port: int = _setting(587, "Its port.", "[1-9][0-9]{0,4}", "a port number")
    security: str = _setting("starttls", "starttls, tls or none.", "starttls|tls|none", "starttls, tls or none")
    username: str = _setting("", "With the password in LITGROVE_MAIL_PASSWORD.")
    sender: str = _setting("litgrove@localhost", "The address that mail comes from.")
    alerts_to: str = _setting("", "Who hears of a failed run; commas between several. Empty: all who get digests.")


@dataclass(frozen=True)
class Settings:
    engine: EngineSettings = field(default_factory=EngineSettings)
    site: SiteSettings = field(default_factory=SiteSettings)
    schedule: ScheduleSettings = field(default_factory=ScheduleSettings)
    sources: SourceSettings = field(default_factory=SourceSettings)
    mail: MailSettings = field(default_factory=MailSettings)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """An environment variable, such as LITGROVE_ENGINE_URL, wins over the file."""
        path = folder / FILE_NAME
        if not path.is_file():
            raise InputError(f"{folder} is not a library. Make one with `litgrove init DIR`, or name one with -C DIR.")
        given: dict[str, Any] = {}
        for group, values in read_toml(path).items():
            named = (
                {f"{group}.{name}": v for name, v in values.items()} if isinstance(values, dict) else {group: values}
            )
            given |= {name.lower(): value for name, value in named.items()}
        known = dict(declared())
        for name in given.keys() - known.keys():
            raise InputError(f'{path} has an unknown setting, "{name}".{did_you_mean(name, known)}')
        groups: dict[str, dict[str, Any]] = {group.name: {} for group in fields(cls)}
        for name, setting in known.items():
            variable = f"LITGROVE_{name.replace('.', '_').upper()}"
            value = os.environ.get(variable, given.get(name, setting.default))
            groups[name.partition(".")[0]][setting.name] = _checked(name, setting, value)
        return cls(**{name: type(getattr(cls(), name))(**values) for name, values in groups.items()})


def declared() -> Iterator[tuple[str, Field[Any]]]:
    defaults = Settings()
    for group in fields(defaults):
        for setting in fields(getattr(defaults, group.name)):
            yield f"{group.name}.{setting.name}", setting


def template() -> str:
    lines = ["# To change a setting, remove the # before its name, and give it a value."]
    for name, setting in declared():
        if (heading := f"\n[{name.partition('.')[0]}]") not in lines:
            lines.append(heading)
        lines += [f"# {setting.metadata['help']}", f"# {setting.name} = {json.dumps(setting.default)}"]
    return "\n".join(lines) + "\n"


def _checked(name: str, setting: Field[Any], value: object) -> object:
    kind: type = type(setting.default)
    text = (", ".join(map(str, value)) if isinstance(value, list) else str(value)).strip()
    if not re.fullmatch({bool: "(?i:true|false)", int: "[0-9]{1,9}", str: ".*"}[kind], text):
        raise InputError(f"The setting {name} must be {_KINDS[kind]}.")
    if not re.fullmatch(setting.metadata["pattern"], text):
        raise InputError(f"The setting {name} must be {setting.metadata['must']}.")
    return text.lower() == "true" if kind is bool else kind(text)
