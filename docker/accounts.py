"""Makes the accounts on the compose file's Elasticsearch. Running it again resets them."""

import json
import os
import sys
import time
from pathlib import Path

import httpx

from indexer.store.connection import RETRY_WAITS

ACCOUNTS = {
    "role/litgrove": json.loads(Path(__file__).with_name("role.json").read_bytes()),
    "user/litgrove": {"password": os.environ["LITGROVE_PASSWORD"], "roles": ["litgrove"]},
    "user/reader": {"password": os.environ["READER_PASSWORD"], "roles": ["viewer"]},
    "user/kibana_system/_password": {"password": os.environ["KIBANA_PASSWORD"]},
}

login = ("elastic", os.environ["ELASTIC_PASSWORD"])
with httpx.Client(base_url=os.environ["LITGROVE_ENGINE_URL"], auth=login, timeout=60, trust_env=False) as client:
    for name, account in ACCOUNTS.items():
        # The index of accounts opens a little after the server first answers.
        for wait in (0, *RETRY_WAITS):
            time.sleep(wait)
            if (response := client.put(f"/_security/{name}", json=account)).is_success:
                break
        else:
            sys.exit(f"Elasticsearch refused {name} with status {response.status_code}: {response.text}")
