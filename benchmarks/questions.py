"""How long an answer takes, through each interface, on each engine, small and large."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from statistics import median, quantiles
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks import market
from benchmarks.bench import free_port

QUESTIONS = ("rare", "chain", "ideas")
KB = [sys.executable, "-m", "kb"]


def questions(bench):
    bench.noted("bolt", market.neo4j)
    bare = partial(subprocess.run, check=True, capture_output=True)
    python, usage = (
        _times([partial(bare, each)] * 9) for each in ([sys.executable, "-c", ""], [*KB, "--help"])
    )
    print(f"kb --help {median(usage):.0f} ms; Python alone {median(python):.0f} ms")
    print(f"median/95th percentile in ms, over {len(market.KEYWORDS)} keywords")
    _each_interface(bench, "a tenth, embedded", "tenth", None)
    _each_interface(bench, "all, embedded", "full", None)
    with bench.neo4j() as settings:
        _each_interface(bench, "all, Neo4j", "served", settings)


def _each_interface(bench, title, name, settings):
    environment = os.environ | {"KB_HOME": str(bench.work / name)}
    if settings:
        environment |= {"NEO4J_URI": settings.uri, "NEO4J_PASSWORD": settings.password}

    def command(question, keyword):
        subprocess.run([*KB, question, keyword], env=environment, check=True, capture_output=True)

    with bench.open(name, settings) as base, _serving(environment) as get:
        interfaces = {
            "Python": (lambda question, keyword: getattr(base, question)(keyword), 5),
            "Python, filtered": (lambda question, keyword: getattr(base, question)(keyword, since="2023"), 2),
            "HTTP": (get, 3),
            "command": (command, 1),
        }
        for interface, (ask, rounds) in interfaces.items():
            cells = []
            for question in QUESTIONS:
                calls = [partial(ask, question, keyword) for keyword in market.KEYWORDS]
                _times(calls if rounds > 1 else calls[:1])  # once open and warm
                times = _times(calls * rounds)
                cells.append(
                    f"{question} {median(times):.0f}/{quantiles(times, n=20, method='inclusive')[-1]:.0f}"
                )
            print(f"{title}, {interface}: {', '.join(cells)}")


def _times(calls):
    times = []
    for call in calls:
        started = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - started))
    return times


@contextmanager
def _serving(environment):
    def get(question, keyword):
        with direct.open(
            f"http://127.0.0.1:{port}/api/{question}?{urlencode({'keyword': keyword})}"
        ) as reply:
            reply.read()

    port, direct = free_port(), build_opener(ProxyHandler({}))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*KB, "serve", "--port", str(port)], env=environment, **quiet) as server:
        try:
            for _ in range(300):
                try:
                    get("rare", market.KEYWORDS[0])
                    break
                except OSError:
                    time.sleep(0.2)
            yield get
        finally:
            server.terminate()
