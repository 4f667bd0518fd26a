"""Reading the TOML files that users edit."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from indexer.errors import InputError, LimitError
from indexer.text.decoding import decode

MAX_BYTES = 2**20


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise LimitError(f"{path} is over 1 MB, which is too large for a settings or scheme file.")
    return re.sub(r"\r\n?", "\n", decode(path.read_bytes())).replace("\xa0", " ")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        curly = ' Use straight quotes ("), not curly ones.' if re.search("[“”]", text) else ""
        raise InputError(f"{path} can't be read: {error}.{curly}") from None


def did_you_mean(name: str, names: Iterable[str]) -> str:
    by_lower = {each.lower(): each for each in names}
    nearest = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.4)
    return f' Did you mean "{by_lower[nearest[0]]}"?' if nearest else ""
