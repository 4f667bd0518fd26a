"""The reference pages, from the commands' and settings' own declarations. `python -m tests.reference` writes them."""

import inspect
import json
from pathlib import Path

import click

from indexer.settings import declared
from litgrove.cli import litgrove

DOCS = Path(__file__).parents[1] / "docs"
MADE = "<!-- Written by `python -m tests.reference`. -->"

COMMANDS = f"""{MADE}
# Commands

`litgrove -C DIR COMMAND` works on the library in DIR; without `-C`, on the current folder. Results go to standard
output, and progress and messages to standard error. The exit status is 0 for done, 1 for failed or partly failed,
and 2 for wrong usage. A command that needs the embedded engine starts it. Any input file may be gzipped.
"""
SETTINGS = f"""{MADE}
# Settings

Settings are in the library's `litgrove.toml`: `site.title` is the key `title` under `[site]`. An environment
variable wins over the file; its name is `LITGROVE_` and the setting's in capitals, as in `LITGROVE_SITE_TITLE`.
Passwords and keys come only from the environment. Restart `litgrove serve` after a change.

| setting | default | meaning |
|---|---|---|
"""


def pages():
    settings = (f"| `{name}` | `{json.dumps(s.default)}` | {s.metadata['help']} |\n" for name, s in declared())
    root = click.Context(litgrove, info_name="litgrove")
    return {"commands.md": COMMANDS + "".join(_sections(root)), "settings.md": SETTINGS + "".join(settings)}


def _sections(group):
    for name, command in group.command.commands.items():
        context = click.Context(command, group, name)
        if isinstance(command, click.Group):
            yield from _sections(context)
            continue
        usage = " ".join([context.command_path, *command.collect_usage_pieces(context)]).replace(" [OPTIONS]", "")
        yield f"\n## {context.command_path.removeprefix('litgrove ')}\n\n`{usage}`\n\n"
        yield inspect.cleandoc(command.help).replace("\b\n", "") + "\n"
        options = [each.get_help_record(context) for each in command.params if isinstance(each, click.Option)]
        if lines := [f"- `{flags}` {meaning}".rstrip() for flags, meaning in filter(None, options)]:
            yield "\n" + "\n".join(lines) + "\n"


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text)
