"""Each stage and each interface beside its baseline, in one run, on the filings that KB_CORPUS names."""
