"""Which reports are the same filing, and which of them stays."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, fields
from datetime import date
from typing import Literal

from kb.read.report import Report
from kb.text.normalise import search_key

_SOURCE_AND_MAKING = ("source", "file", "length", "digest", "model")
_MOST_EDITS = 100  # a file that has lost more reports than this is another file under the old name
_SHINGLE = 12  # characters
_SAME_TEXT = 0.6  # the share of the shorter text found in the longer, when two forms hold one filing


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of `reports`, less its count of pairs."""

    id: str
    code: str
    edinet_code: str
    company: str
    sector: str
    filed: date
    kind: str
    period: str
    amended: bool
    partial: bool
    form: str
    source: str
    file: str
    length: int  # of its text, less white space
    digest: str
    model: str

    @classmethod
    def of(cls, report: Report, file: str, model: str) -> "Entry":
        facts = {f.name: getattr(report, f.name) for f in fields(cls) if f.name not in _SOURCE_AND_MAKING}
        contents = [*map(str, facts.values()), *((each.name, each.text) for each in report.sections)]
        digest = hashlib.sha256(repr(contents).encode()).hexdigest()
        length = sum(len(word) for section in report.sections for word in section.text.split())
        return cls(**facts, source=report.source, file=file, length=length, digest=digest, model=model)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What to do with a report that has been read."""

    action: Literal["add", "unchanged", "duplicate", "superseded", "conflict"]
    others: tuple[Entry, ...] = ()  # those that it replaces or, unless it is added, the one that stays


class Catalogue:
    """The reports that are stored or on their way to the store."""

    def __init__(
        self, entries: Iterable[Entry], securities_codes: dict[str, str], stored_text: Callable[[str], str]
    ) -> None:
        self._securities_codes = securities_codes
        self._stored_text = stored_text
        self._unstored_text: dict[str, str] = {}
        self._by_id: dict[str, Entry] = {}
        self._shelves: defaultdict[tuple[object, ...], dict[str, Entry]] = defaultdict(dict)
        self._forms: set[str] = set()
        self._dropped: list[Entry] = []
        for entry in entries:
            self._remember(entry)

    def model_of(self, report_id: str) -> str | None:
        """The model that made a report's pairs, if the report is present."""
        return self._by_id[report_id].model if report_id in self._by_id else None

    def begin(self, file: str, ids: Collection[str]) -> None:
        """Turn to a file that now holds these reports. Any other that came from it may have been edited."""
        self._dropped = [old for old in self._shelves.get((file,), {}).values() if old.id not in ids]
        if len(self._dropped) > _MOST_EDITS:
            self._dropped = []

    def admit(self, new: Entry, text: str) -> Verdict:
        """Judge a report of that file, and count it as present if it is to be added."""
        verdict = self._judge(new, text)
        if verdict.action == "add":
            for old in verdict.others:
                self._forget(old)
            self._remember(new)
            self._unstored_text[new.id] = text
        return verdict

    def stored(self, report_id: str) -> None:
        """Note that the store now holds the report's text."""
        self._unstored_text.pop(report_id, None)

    def withdraw(self, entry: Entry, replaces: Iterable[Entry]) -> None:
        """Undo the admission of a report that will not reach the store after all."""
        self._forget(entry)
        for old in replaces:
            self._remember(old)

    def _forget(self, entry: Entry) -> None:
        self._by_id.pop(entry.id, None)
        for shelf in self._shelves_of(entry):
            self._shelves[shelf].pop(entry.id, None)

    def _remember(self, entry: Entry) -> None:
        self._by_id[entry.id] = entry
        self._forms.add(entry.form)
        for shelf in self._shelves_of(entry):
            self._shelves[shelf][entry.id] = entry

    def _shelves_of(self, entry: Entry) -> Iterator[tuple[object, ...]]:
        yield (entry.file,)
        for code in self._codes(entry):
            yield from ((code, entry.period), (code, entry.filed, entry.form))
            yield code, entry.filed, entry.form, entry.length

    def _rivals(self, new: Entry) -> Iterable[Entry]:
        """The few reports that could be the same filing, though a company have thousands of one date."""
        codes = self._codes(new)
        rivals = {old.id: old for old in self._dropped if old.id in self._by_id and self._codes(old) & codes}
        for code in sorted(codes):
            shelves: list[tuple[object, ...]] = [(code, new.period)] if new.period else []
            shelves += [(code, new.filed, form) for form in sorted(self._forms - {new.form})]
            for shelf in (*shelves, (code, new.filed, new.form, new.length)):
                found = self._shelves.get(shelf, {}).items()
                rivals |= {key: old for key, old in found if new.form != "table" or old.file != new.file}
        return rivals.values()

    def _codes(self, entry: Entry) -> set[str]:
        return {entry.code, entry.edinet_code, self._securities_codes.get(entry.code, "")} - {""}

    def _judge(self, new: Entry, text: str) -> Verdict:
        namesake = self._by_id.get(new.id)
        if namesake and namesake.digest == new.digest:
            return Verdict("unchanged" if namesake.model == new.model else "add", (namesake,))
        if namesake and namesake.file != new.file and not self._codes(namesake) & self._codes(new):
            return Verdict("conflict", (namesake,))
        same = [namesake] if namesake else []
        same += [
            old for old in self._rivals(new) if old is not namesake and self._same_filing(new, text, old)
        ]
        for old in same:
            edited = old.file == new.file and (old is namesake or old in self._dropped)
            if edited or _version(new) > _version(old):
                continue
            if _version(new) < _version(old):
                return Verdict("superseded", (old,))
            if not (old is namesake and old.form == new.form == "table"):  # a user's row, corrected
                return Verdict("duplicate", (old,))
        return Verdict("add", tuple(same))

    def _same_filing(self, new: Entry, text: str, old: Entry) -> bool:
        if new.period and old.period:
            return (new.kind, new.period) == (old.kind, old.period)
        if new.filed != old.filed or (new.kind != old.kind and "text" not in (new.kind, old.kind)):
            return False
        old_text = self._unstored_text.get(old.id) or self._stored_text(old.id)
        if new.form == old.form and new.file != old.file:  # one form gives one text; less is another filing
            return search_key(text) == search_key(old_text)
        return _overlap(text, old_text) >= _SAME_TEXT


def _version(entry: Entry) -> tuple[bool, bool, date, bool]:
    """The later version stays, but never one with no text or with part of it over a whole one."""
    return entry.length > 0, not entry.partial, entry.filed, entry.amended


def _overlap(one: str, other: str) -> float:
    shorter, longer = sorted((search_key(one), search_key(other)), key=len)
    shingles = {longer[start : start + _SHINGLE] for start in range(len(longer))}
    found = [shorter[start : start + _SHINGLE] in shingles for start in range(0, len(shorter), _SHINGLE)]
    return sum(found) / max(len(found), 1)
