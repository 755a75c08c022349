"""Filings in every form, read into one Report: `find_files`, then `load`, then `read`."""

from kb.read.files import find_files, load
from kb.read.forms import read
from kb.read.report import PdfReader, Problem, ReadOptions, Report, Section

__all__ = ["PdfReader", "Problem", "ReadOptions", "Report", "Section", "find_files", "load", "read"]
