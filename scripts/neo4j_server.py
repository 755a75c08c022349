"""Run Neo4j Community, with Browser, on this machine without Docker. Needs Java and Maven.

python scripts/neo4j_server.py                     serve until Ctrl-C, with the password in NEO4J_PASSWORD
python scripts/neo4j_server.py admin database ...  run neo4j-admin on the same, stopped, database
"""

import argparse
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_VERSION = "5.26.30"
LOOPBACK = "127.0.0.1"
MIN_PASSWORD_LENGTH = 8  # Neo4j's own rule
START_TIMEOUT = 240
STOP_TIMEOUT = 120
PASSWORD_LINE = re.compile(r"""^ *(?:export +)?NEO4J_PASSWORD *= *(['"]?)(.*?)\1(?: +#.*)? *$""", re.M)
JDK_FOLDERS = {"/usr/lib/jvm": "*/bin/java", "/Library/Java/JavaVirtualMachines": "*/Contents/Home/bin/java"}
JVM_OPTIONS = [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "java.io", "sun.nio.ch")]


class ServerError(Exception):
    """The server cannot run. The message says why."""


class MissingToolError(ServerError):
    """Java or Maven is not installed."""


def is_calendar_release(version: str) -> bool:
    """Releases after 5.26 are named by year and month, and need a newer Java and other settings."""
    return not version.startswith("5.")


def find_java(version: str) -> str:
    """The first Java that is new enough for this Neo4j: JAVA_HOME's, PATH's, then any other installed."""
    needed = 21 if is_calendar_release(version) else 17
    candidates = [shutil.which("java")]
    if home := os.environ.get("JAVA_HOME"):
        candidates.insert(0, shutil.which("java", path=Path(home, "bin")))
    for folder, pattern in JDK_FOLDERS.items():
        candidates += sorted(map(str, Path(folder).glob(pattern)))
    for java in filter(None, candidates):
        banner = subprocess.run([java, "-version"], capture_output=True, text=True).stderr
        if (major := re.search(r'version "(\d+)', banner)) and int(major[1]) >= needed:
            return java
    raise MissingToolError(f"Neo4j {version} needs Java {needed} or later; install it or set JAVA_HOME")


def fetch_jars(version: str) -> Path:
    """The folder of this version's jars, which Maven fills the first time."""
    jars = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "kb", f"neo4j-{version}")
    if jars.is_dir():
        return jars
    if not (maven := shutil.which("mvn")):
        raise MissingToolError("Maven (mvn) is needed to download Neo4j; install it")
    print(f"Downloading Neo4j {version} into {jars} ...", file=sys.stderr)
    jars.parent.mkdir(parents=True, exist_ok=True)
    # Filled aside and renamed, so that an interrupted download never looks complete.
    with tempfile.TemporaryDirectory(dir=jars.parent) as scratch:
        partial = Path(scratch, "lib")
        command = [maven, "-B", "-q", "-f", str(Path(__file__).with_name("neo4j-pom.xml"))]
        command += ["dependency:copy-dependencies", f"-Dneo4j.version={version}"]
        done = subprocess.run([*command, f"-DoutputDirectory={partial}"], capture_output=True, text=True)
        if done.returncode:
            raise ServerError(f"Maven could not download Neo4j {version}:\n{done.stdout[:1500]}")
        if not jars.is_dir():
            partial.rename(jars)
    return jars


@dataclass
class Neo4jServer:
    """A Neo4j on loopback that keeps everything under `home`. The user name is `neo4j`."""

    home: Path
    password: str = field(repr=False)
    bolt_port: int = 7687
    http_port: int = 7474
    version: str = DEFAULT_VERSION
    heap: str = "2g"
    page_cache: str = "2g"
    process: subprocess.Popen[bytes] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        self.home = Path(self.home).resolve()

    @property
    def uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.bolt_port}"

    @property
    def http_url(self) -> str:
        return f"http://{LOOPBACK}:{self.http_port}"

    def start(self) -> None:
        """Return once the server answers. The password is set only when `home` is new."""
        self._check_ports()
        if not (self.home / "data/dbms/auth.ini").exists():
            self._set_password()
        main = "Neo4jCommunity" if is_calendar_release(self.version) else "CommunityEntryPoint"
        command = [*self._java(), f"org.neo4j.server.{main}"]
        command += [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}"]
        with (self.home / "console.log").open("wb") as console:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=console, stderr=console)
        try:
            self._wait_until_ready(self.process)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        """Shut down cleanly."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(STOP_TIMEOUT)
            finally:
                self.kill()

    def kill(self) -> None:
        """End the server as a crash would."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def admin(self, *args: str, capture: bool = True) -> str:
        """Run neo4j-admin on this home, and return what it printed."""
        done = subprocess.run(
            [*self._java(), "-XX:+UseParallelGC", "org.neo4j.cli.AdminTool", *args],  # for throughput
            env={**os.environ, "NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")},
            stdout=subprocess.PIPE if capture else None,
            stderr=subprocess.STDOUT if capture else None,
            text=True,
        )
        if done.returncode:
            raise ServerError(
                f"neo4j-admin failed with status {done.returncode}\n{done.stdout or ''}".strip()
            )
        return done.stdout or ""

    def _java(self) -> list[str]:
        """Prepare the jars and the settings, and give the start of a command that uses them."""
        java, jars = find_java(self.version), fetch_jars(self.version)
        (self.home / "conf").mkdir(parents=True, exist_ok=True)
        lines = [f"{name}={value}\n" for name, value in self._settings().items()]
        (self.home / "conf/neo4j.conf").write_text("".join(lines), encoding="utf-8")
        return [java, f"-Xmx{self.heap}", *JVM_OPTIONS, "-cp", str(jars / "*")]

    def _settings(self) -> dict[str, str]:
        settings = {
            "server.default_listen_address": LOOPBACK,
            "server.bolt.enabled": "true",
            "server.bolt.listen_address": f"{LOOPBACK}:{self.bolt_port}",
            "server.bolt.advertised_address": f"{LOOPBACK}:{self.bolt_port}",
            "server.http.enabled": "true",
            "server.http.listen_address": f"{LOOPBACK}:{self.http_port}",
            "server.http.advertised_address": f"{LOOPBACK}:{self.http_port}",
            "server.memory.pagecache.size": self.page_cache,
            "dbms.security.auth_enabled": "true",
            "dbms.usage_report.enabled": "false",
            "client.allow_telemetry": "false",
            # The graph can be published again, so gigabytes of old transactions serve nothing.
            "db.tx_log.rotation.retention_policy": "keep_none",
            "db.tx_log.preallocate": "false",
        }
        if is_calendar_release(self.version):
            settings["server.fleet_discovery.enabled"] = "false"  # a network broadcast
            settings["dbms.fleet_manager.enabled"] = "false"
            settings["db.query.default_language"] = "CYPHER_25"
        return settings

    def _set_password(self) -> None:
        if len(self.password) < MIN_PASSWORD_LENGTH:
            raise ServerError(
                f"set NEO4J_PASSWORD to {MIN_PASSWORD_LENGTH} or more characters, in .env (see .env.example)"
            )
        # Through an argument file, as other users of the machine can read a command line.
        with tempfile.TemporaryDirectory() as private:
            arguments = Path(private, "arguments")
            escaped = self.password.replace("\\", "\\\\").replace('"', '\\"')
            arguments.write_text(f'-- "{escaped}"', encoding="utf-8")
            try:
                self.admin("dbms", "set-initial-password", f"@{arguments}")
            except MissingToolError:
                raise
            except ServerError as error:
                raise ServerError(str(error).replace(self.password, "***")) from None

    def _check_ports(self) -> None:
        for port in (self.bolt_port, self.http_port):
            try:
                socket.create_server((LOOPBACK, port)).close()
            except (OSError, OverflowError):
                raise ServerError(f"cannot listen on port {port}; is Neo4j running already?") from None

    def _wait_until_ready(self, process: subprocess.Popen[bytes]) -> None:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + START_TIMEOUT
        while process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(self.http_url, timeout=5).close()
                return
            except OSError:
                time.sleep(0.2)
        console = (self.home / "console.log").read_text(errors="replace")[-1500:]
        raise ServerError(f"Neo4j did not start; its logs are in {self.home / 'logs'}\n{console}".strip())


def read_password() -> str:
    """NEO4J_PASSWORD, found as `kb` finds it: in the environment, else in ./.env."""
    dotenv = Path(".env")
    written = PASSWORD_LINE.findall(dotenv.read_text("utf-8-sig", "replace")) if dotenv.is_file() else []
    return os.environ.get("NEO4J_PASSWORD") or (written[-1][1] if written else "")


def serve(server: Neo4jServer) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        server.start()
        print(f"Neo4j is at {server.uri}, and Browser at {server.http_url}/browser/", flush=True)
        print("Ctrl-C stops it.", flush=True)
        if server.process and server.process.wait():
            raise ServerError(f"Neo4j stopped by itself; its logs are in {server.home / 'logs'}")
    except KeyboardInterrupt:
        server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--home", type=Path, default=".neo4j", help="data and logs (default: %(default)s)")
    for name in ("bolt_port", "http_port", "version", "heap", "page_cache"):
        default = getattr(Neo4jServer, name)
        option = "--" + name.replace("_", "-")
        parser.add_argument(option, type=type(default), default=default, help="default: %(default)s")
    parser.add_argument("action", nargs="?", choices=["serve", "admin"], default="serve")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for neo4j-admin")
    options = vars(parser.parse_args())
    action, arguments = options.pop("action"), options.pop("arguments")
    if action == "serve" and arguments:
        parser.error("options go before `serve`")
    server = Neo4jServer(password=read_password(), **options)
    try:
        if action == "admin":
            server.admin(*arguments, capture=False)
        else:
            serve(server)
    except ServerError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
