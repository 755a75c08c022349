"""Rows as JSON or as a CSV download."""

import io
from typing import Literal
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from kb.export.spreadsheet import EXCEL_ENCODING, write_csv
from kb.rows import Rows

Format = Literal["json", "csv"]


class Failure(BaseModel):
    """Why there is no answer and, for an unknown name, names that are close."""

    detail: str
    suggestions: list[str] = []


def reply(rows: Rows, format: Format, name: str) -> Response:
    """`name` is that of the download. X-Keyword says how the keyword was read."""
    headers = {"X-Keyword": quote(rows.keyword, safe="")} if rows.keyword else {}
    if format == "json":
        return JSONResponse(rows, headers=headers)
    text = io.StringIO(newline="")
    write_csv(text, rows.columns, ([row[column] for column in rows.columns] for row in rows))
    headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name, safe='')}.csv"
    return Response(text.getvalue().encode(EXCEL_ENCODING), headers=headers, media_type="text/csv")
