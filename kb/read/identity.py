"""Who filed what and when, and the Report that this makes of a filing's text."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from kb.read.report import ReadOptions, Report, Section, Unreadable
from kb.text.normalise import search_key

SECURITIES_CODE = "[1-9][0-9A-Z][0-9][0-9A-Z]"
EDINET_CODE = "[EG][0-9]{5}"
# EDINET and TDnet add a fifth character; price services add .T and spreadsheets .0.
# No listed company has a code below 1000, so those are free for fictional and private ones.
_CODE = re.compile(rf"({EDINET_CODE})|({SECURITIES_CODE}|0[0-9]{{3}})[0-9]?(?:\.(?:T|0+))?")


@dataclass(frozen=True, slots=True)
class Identity:
    """What a filing says of itself. Fields mean what they do in Report; what it does not say is empty."""

    kind: str = "text"
    code: str = ""
    edinet_code: str = ""
    company: str = ""
    filed: date | None = None
    period: str = ""
    amended: bool = False
    id: str = ""
    sector: str = ""


def parse_code(value: str) -> str:
    """The securities code or EDINET code that the value spells, or "" if it is neither."""
    found = _CODE.fullmatch(search_key(value).replace(",", ""))
    return (found[1] or found[2]) if found else ""


def parse_company(value: str) -> tuple[str, str]:
    """The code and name in "CODE" or "CODE NAME". The code is "" if there is none."""
    first, *name = value.split(maxsplit=1) or [""]
    return parse_code(first), "".join(name).strip()


def without_fragments(identity: Identity, sections: Sequence[Section]) -> Identity:
    """A correction of an EDINET report counts as a refiling only if it gives the whole report again."""
    if not identity.amended or identity.kind == "summary":
        return identity
    needed = (
        {"results", "risks", "issues", "business"} if identity.kind == "annual" else {"results", "business"}
    )
    return identity if needed <= {section.name for section in sections} else as_notice(identity)


def as_notice(identity: Identity) -> Identity:
    return replace(identity, kind="notice", period="", amended=False)


def make_report(
    identity: Identity,
    sections: Sequence[Section],
    source: str,
    form: str,
    options: ReadOptions,
    may_be_empty: bool = False,
) -> Report:
    """Join a filing's identity and text; the options supply what the filing does not say."""
    sections = [section for section in sections if section.text.strip()]
    if not sections and not may_be_empty:
        raise Unreadable("no narrative", "it holds no text on results, risks, issues or the business")
    code, company = _company(identity, options)
    filed = identity.filed or options.date
    if not options.anonymous:
        if not code:
            also = "" if filed else " and its filing date with --date"
            raise Unreadable("no company", f"it states no securities code; give one with --company{also}")
        if not filed:
            raise Unreadable("no date", "it states no filing date; give one with --date")
    parts = [code, identity.kind, str(filed or ""), identity.period or _digest(sections)]
    made_id = "-".join(filter(None, parts)) + ("-amended" if identity.amended else "")
    return Report(
        id=identity.id or made_id,
        code=code,
        company=company or code,
        filed=filed or date.min,
        kind=identity.kind,
        source=source,
        form=form,
        sections=tuple(sections),
        period=identity.period,
        amended=identity.amended,
        edinet_code=identity.edinet_code,
        sector=identity.sector,
    )


def _company(identity: Identity, options: ReadOptions) -> tuple[str, str]:
    stated = identity.code or identity.edinet_code
    if not options.company:
        return stated, identity.company
    code, name = parse_company(options.company)
    if not code and not stated and not options.anonymous:
        raise Unreadable("no company", '--company must start with a code, as in "7203" or "7203 NAME"')
    if not identity.code and name and search_key(name) == search_key(identity.company):
        return code or stated, identity.company  # EDINET's PDFs name the filer but not its securities code
    return stated or code, identity.company or (name if stated in ("", code) else "")


def _digest(sections: Sequence[Section]) -> str:
    text = "".join("".join(section.text.split()) for section in sections)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
