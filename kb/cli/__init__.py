"""The `kb` command: a thin skin on KnowledgeBase."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper

import typer

from kb.cli import ask, build, learn
from kb.cli.output import say
from kb.errors import KbError, UsageError

app = typer.Typer(
    help="Find what Japanese companies say caused what, and follow it through a graph.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, a password among them
    rich_markup_mode=None,  # plain help starts twice as fast
)
for command in (
    *(build.ingest, ask.rare, ask.chain, ask.ideas, ask.company, ask.query, ask.serve),
    *(build.reports, build.status, build.remove, build.publish, build.export, build.fetch),
    *(learn.extract, learn.train, learn.evaluate, learn.pool),
):
    app.command()(command)


@contextmanager
def _hearing_ctrl_c() -> Iterator[None]:
    """The engines turn an interrupt into errors of their own, so whatever follows one is put down to it."""
    heard = []

    def interrupt(number: int, frame: object) -> None:
        heard.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except Exception:
        if heard:
            sys.exit(128 + signal.SIGINT)
        raise


def main() -> None:
    """Exit with 0 when done, 1 when a file failed or the job could not run, and 2 for wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        with _hearing_ctrl_c():
            app()
    except KbError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        say(f"error: {error.strerror or error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        sys.exit(1)
