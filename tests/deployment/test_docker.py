"""What can be held without Docker: the compose file's promises, and the two scripts."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from indexer.kibana.objects import ndjson
from indexer.settings import declared
from indexer.store.connection import basic_authorization
from litgrove.cli import litgrove
from tests.deployment.relay import Loopback

DOCKER = Path(__file__).parents[2] / "docker"
COMPOSE = (DOCKER / "compose.yaml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]


def test_ports_are_on_loopback_images_are_pinned_and_no_password_is_given():
    for service in SERVICES.values():
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", ()))
        assert "build" in service or re.search(r":-\d+\.\d+\.\d+}$", service["image"])
        assert all(volume.partition(":")[0] in yaml.safe_load(COMPOSE)["volumes"] for volume in service["volumes"])
        for name, value in service["environment"].items():
            assert not re.search("PASSWORD|KEY", name) or re.fullmatch(r"\${\w+:(\?.*|-)}", value)
    assert re.findall("^USER (.*)", (DOCKER / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]


def test_services_name_commands_and_settings_that_exist():
    settings = {f"LITGROVE_{name.replace('.', '_').upper()}" for name, _ in declared()}
    for service in SERVICES.values():
        assert all(name in litgrove.commands for name in service.get("command", ())[:1])
        given = {name for name in service["environment"] if re.fullmatch("LITGROVE_.*(?<!PASSWORD)", name)}
        assert given <= settings
    assert (
        re.search(r"#/view/(\S+)", (DOCKER / "up").read_text())[1]
        == json.loads(ndjson("litgrove").splitlines()[-1])["id"]
    )


def test_up_makes_every_password_once_and_keeps_them_private(tmp_path):
    shutil.copy(DOCKER / "up", tmp_path)
    (tmp_path / "docker").write_text("#!/bin/sh\n")  # Stands in for Docker.
    (tmp_path / "docker").chmod(0o755)
    (tmp_path / ".env").write_text("HEAP=4g")

    def up():
        printed = subprocess.check_output(["sh", tmp_path / "up"], env={"PATH": f"{tmp_path}:{os.defpath}"}, text=True)
        return printed, dict(line.split("=") for line in (tmp_path / ".env").read_text().splitlines())

    printed, values = up()
    assert up() == (printed, values) and values.pop("HEAP") == "4g"
    assert values.keys() == set(re.findall(r"\${(\w+):\?", COMPOSE)) and len(set(values.values())) == len(values)
    assert all(len(password) > 32 and password not in printed for password in values.values())
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0


def test_accounts_are_made_once_the_server_is_ready():
    passwords = {name: name.lower() for name in SERVICES["setup"]["environment"] if name.endswith("PASSWORD")}
    with Loopback(lambda request: (503 if len(server.seen) == 1 else 200, {})) as server:
        environment = os.environ | passwords | {"LITGROVE_ENGINE_URL": server.url}
        subprocess.run([sys.executable, DOCKER / "accounts.py"], env=environment, check=True)
    assert {each.headers["authorization"] for each in server.seen} == {
        basic_authorization("elastic", "elastic_password")
    }
    assert {each.target.removeprefix("/_security/"): json.loads(each.body) for each in server.seen} == {
        "role/litgrove": json.loads((DOCKER / "role.json").read_bytes()),
        "user/litgrove": {"password": "litgrove_password", "roles": ["litgrove"]},
        "user/reader": {"password": "reader_password", "roles": ["viewer"]},
        "user/kibana_system/_password": {"password": "kibana_password"},
    }
