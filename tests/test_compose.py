import json
import shutil
import subprocess
from pathlib import Path

import pytest
from neo4j import GraphDatabase

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if (
            shutil.which(command[0])
            and not subprocess.run([*command, "version"], capture_output=True).returncode
        ):
            return command
    pytest.skip("Docker Compose is not installed")


def resolve(compose, password):
    """What Compose makes of the file, beside a copy of .env.example with this password filled in."""
    shutil.copy(ROOT / "docker-compose.yml", ".")
    example = (ROOT / ".env.example").read_text()
    Path(".env").write_text(example.replace("NEO4J_PASSWORD=", f"NEO4J_PASSWORD={password}"))
    return subprocess.run([*compose, "config", "--format", "json"], capture_output=True, text=True)


@pytest.fixture
def service(compose):
    return json.loads(resolve(compose, "my-own-password").stdout)["services"]["neo4j"]


def test_only_loopback_is_published(service):
    published = {(port["host_ip"], port["target"]) for port in service["ports"]}
    assert published == {("127.0.0.1", 7474), ("127.0.0.1", 7687)}


def test_data_outlives_the_container_and_health_is_checked(service):
    assert [(volume["type"], volume["target"]) for volume in service["volumes"]] == [("volume", "/data")]
    assert "http://127.0.0.1:7474" in service["healthcheck"]["test"]


def test_password_comes_from_dotenv(service):
    assert service["environment"]["NEO4J_AUTH"] == "neo4j/my-own-password"


def test_there_is_no_default_password(compose):
    refusal = resolve(compose, "")
    assert refusal.returncode
    assert "NEO4J_PASSWORD" in refusal.stderr


def test_settings_are_those_of_a_real_server(service, neo4j):
    with GraphDatabase.driver(neo4j.uri, auth=("neo4j", neo4j.password)) as driver:
        real = dict(map(tuple, driver.execute_query("SHOW SETTINGS YIELD name, value").records))
    # The image's rule for turning a variable into a setting.
    settings = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for name, value in service["environment"].items()
        if name != "NEO4J_AUTH"
    }
    assert settings.keys() <= real.keys()
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"
