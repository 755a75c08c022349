"""Filings in every form, read into one Report: `find_files`, then `load`, then `read`."""

from kb.read.files import find_files, load
from kb.read.report import PdfReader, Problem, ReadOptions, Report, Section

__all__ = ["PdfReader", "Problem", "ReadOptions", "Report", "Section", "find_files", "load", "read"]


def read(source: str, data: bytes, options: ReadOptions) -> list[Report | Problem]:
    """The filings in a file's bytes, and what could not be read. `source` names the file in both."""
    from kb.read import forms  # here, so that importing the package loads no parser

    return forms.read(source, data, options)
