"""Filings and the code list, downloaded from EDINET."""

from kb.fetch.download import API_URL, CODE_LIST_URL, Fetched, fetch_code_list, fetch_filings
from kb.fetch.selection import KINDS

__all__ = ["API_URL", "CODE_LIST_URL", "KINDS", "Fetched", "fetch_code_list", "fetch_filings"]
