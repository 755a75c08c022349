"""The one public class. Each method imports what it needs, so that no command loads an engine in vain."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

from kb.choices import ExportFormat, ExportSubject, Ranking
from kb.home import Home
from kb.progress import IngestSummary, Progress
from kb.rows import Row, Rows
from kb.settings import Neo4jSettings, setting

if TYPE_CHECKING:
    from kb.answers.filters import Filters
    from kb.graph.publisher import Graph
    from kb.ingest.job import Options

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class KnowledgeBase:
    """Filings, the causes and effects that they state, and the graph that joins them.

    `home` defaults to KB_HOME, then to ./kb-data. `neo4j` defaults to what NEO4J_URI and its fellows
    say; None is the embedded graph. Queries may be made from several threads.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        neo4j: Neo4jSettings | Literal["environment"] | None = "environment",
        progress: Progress | None = None,
    ) -> None:
        self._home = Home(Path(home or setting("KB_HOME") or "kb-data"))
        self._neo4j = Neo4jSettings.from_environment() if neo4j == "environment" else neo4j
        self._progress = progress or Progress()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the graph. It is opened again if it is needed."""
        if "_graph" in vars(self):
            self._graph.close()

    @cached_property
    def _graph(self) -> Graph:
        from kb.graph.publisher import Graph

        return Graph(self._home, self._neo4j, self._progress)

    # Building

    def ingest(
        self, paths: Paths, *, scheduler: str | None = None, **options: Unpack[Options]
    ) -> IngestSummary:
        """Read files and folders, extract, store, score and publish. Bad files are listed in the result."""
        from kb.ingest.job import Job
        from kb.store.database import writing

        job = Job(_paths(paths), options, self._home.graph)
        self._graph.check()
        with job.workers(scheduler) as workers, writing(self._home) as store:
            summary = job.ingest(store, workers, self._progress)
            workers.close()  # scoring needs their memory
            summary.seconds |= self._graph.publish(store)
        return summary

    def extract(self, paths: Paths, **options: Unpack[Options]) -> Generator[Row, None, None]:
        """Each pair in the files, with no store. A bad file goes to `progress`, or raises at the end."""
        from kb.ingest.job import Job

        return Job(_paths(paths), options, self._home.graph).extract(self._progress)

    def remove(self, *reports_or_companies: str) -> Rows:
        """Take out reports, by id or by company code, with all that rested on them. Gives those reports."""
        from kb.store import inventory
        from kb.store.database import writing

        self._home.require_store()
        self._graph.check()
        with writing(self._home) as store:
            removed = inventory.remove(store, list(reports_or_companies))
            self._graph.publish(store)
        return removed

    def publish(self, *, rebuild: bool = False) -> dict[str, float]:
        """Bring the graph up to date with the store. Gives the seconds that scoring and publishing took."""
        from kb.store.database import writing

        self._home.require_store()
        self._graph.check()
        with writing(self._home) as store:
            return self._graph.publish(store, rebuild)

    def export(
        self,
        output: str | os.PathLike[str],
        *,
        what: ExportSubject | None = None,
        format: ExportFormat | None = None,
    ) -> list[Path]:
        """Write the pairs or the graph for other programs. Gives the files."""
        from kb.export.files import Export
        from kb.store.database import writing

        export = Export.of(Path(output), what, format)
        self._home.require_store()
        with writing(self._home) as store:
            return export.write(self._home, store, self._progress)

    # What is stored

    def reports(self) -> Rows:
        """Every stored report."""
        from kb.store import inventory
        from kb.store.database import reading

        with reading(self._home) as store:
            return inventory.reports(store)

    def status(self) -> dict[str, Any]:
        """Counts, the models used, the files that could not be read, and the state of the graph."""
        from kb.errors import KbError
        from kb.store import inventory
        from kb.store.database import reading

        with reading(self._home) as store:
            totals = inventory.totals(store)
        try:
            state = self._graph.state()
        except KbError as error:
            state = f"unknown: {error}"
        return {"home": str(self._home.folder), "engine": self._graph.engine.name, "graph": state} | totals

    def revision(self) -> str:
        """Changes whenever the graph does, so that answers can be cached."""
        published = self._graph.engine.published()
        return published.revision if published else ""

    # Questions

    def rare(
        self, keyword: str, *, ranking: Ranking = "surprise", limit: int = 20, **filters: Unpack[Filters]
    ) -> Rows:
        """The least obvious effects that companies put down to the keyword."""
        from kb.answers.rare import rare

        return self._graph.read(lambda run: rare(run, keyword, ranking, limit, filters))

    def chain(
        self,
        keyword: str,
        *,
        hops: int = 3,
        backward: bool = False,
        to: str | None = None,
        rare: bool = False,
        limit: int = 10,
        **filters: Unpack[Filters],
    ) -> Rows:
        """Causal chains of up to `hops` links from the keyword, or back from it."""
        from kb.answers.chains import Walk, chains

        walk = Walk(keyword, hops, backward, to, rare)
        return self._graph.read(lambda run: chains(run, walk, limit, filters))

    def link(self, cause: str, effect: str, *, limit: int = 20, **filters: Unpack[Filters]) -> Rows:
        """The statements that join two events, named as `chain` names them."""
        from kb.answers.chains import link

        return self._graph.read(lambda run: link(run, cause, effect, limit, filters))

    def ideas(self, keyword: str, *, hops: int = 2, limit: int = 20, **filters: Unpack[Filters]) -> Rows:
        """The companies that gain from the keyword, then those that it hurts, up to `hops` links away."""
        from kb.answers.ideas import ideas

        return self._graph.read(lambda run: ideas(run, keyword, hops, limit, filters))

    def company(self, code_or_name: str, *, limit: int = 10, **filters: Unpack[Filters]) -> Rows:
        """A company's drivers, risks and keywords, up to `limit` of each."""
        from kb.answers.company import profile

        return self._graph.read(lambda run: profile(run, code_or_name, limit, filters))

    def timeline(self, keyword: str, **filters: Unpack[Filters]) -> Rows:
        """How many statements and companies cite the keyword as a cause, by month of filing."""
        from kb.answers.rare import timeline

        return self._graph.read(lambda run: timeline(run, keyword, filters))

    def suggest(self, text: str, *, limit: int = 10) -> Rows:
        """Keywords and companies whose names hold the text."""
        from kb.answers.keywords import suggest

        return self._graph.read(lambda run: suggest(run, text, limit))

    def query(self, name_or_cypher: str, /, **parameters: Any) -> Rows:
        """Run a stored query by name, or one read-only Cypher statement."""
        from kb.answers.query import query

        answer = query(name_or_cypher, parameters)
        return self._graph.read(answer)


def _paths(paths: Paths) -> list[Path]:
    return [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
