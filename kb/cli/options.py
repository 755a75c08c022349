"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from kb.extract.pair import Method
from kb.read.report import PdfReader

Home = Annotated[
    Path | None,
    Option("--home", metavar="DIR", help="The knowledge base's folder.  [default: KB_HOME, or ./kb-data]"),
]
OutputFormat = Literal["table", "jsonl", "csv"]
Format = Annotated[OutputFormat, Option("--format", help="How to print the rows.")]
Limit = Annotated[int, Option("--limit", min=1, metavar="N", help="The most rows to print.")]
AnyLimit = Annotated[int | None, Option("--limit", min=1, metavar="N", help="The most rows to print.")]

Keyword = Annotated[str, Argument(help="A word or phrase, such as 猛暑 or 原材料価格の高騰.")]
Since = Annotated[
    str | None, Option("--since", metavar="DATE", help="Filed on or after this day, month or year.")
]
Until = Annotated[
    str | None, Option("--until", metavar="DATE", help="Filed on or before this day, month or year.")
]
Sector = Annotated[str | None, Option("--sector", metavar="NAME", help="Stated by companies of this sector.")]
Kinds = Annotated[
    list[str] | None,
    Option("--kind", metavar="KIND", help="fact, outlook, risk or bookkeeping; repeat it or use commas."),
]

Paths = Annotated[list[Path], Argument(metavar="PATH...", readable=False, help="Files, or folders of them.")]
Jobs = Annotated[
    int | None, Option("--jobs", min=1, metavar="N", help="Worker processes.  [default: one a core]")
]
ExtractionMethod = Annotated[Method, Option("--method", help="The learned extractor, or the papers' method.")]
Model = Annotated[Path | None, Option("--model", metavar="DIR", help="A model that `kb train` wrote.")]
Reader = Annotated[PdfReader, Option("--pdf-reader", help="The library that reads PDFs.")]
Company = Annotated[
    str | None, Option("--company", metavar="'CODE [NAME]'", help="The company, where a file does not say.")
]
Date = Annotated[
    str | None, Option("--date", metavar="DATE", help="The filing date, where a file does not say.")
]
