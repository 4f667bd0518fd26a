"""Index settings, analysis and mappings: the one copy."""

import json
from pathlib import Path
from typing import Any


def load(name: str) -> dict[str, Any]:
    definition: dict[str, Any] = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    return definition
