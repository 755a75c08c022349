"""PDF to pairs on one core, against the usual pipeline: pdfminer.six, then stock GiNZA."""

import io
import re
import time

# Few clues, so the usual pipeline parses fewer sentences than a real one would.
CLUE = re.compile("によ[りるっ]|ため|から|ので|を背景に|を受け|に伴[いう]|結果|を反映|が寄与|場合")


def pipeline(bench):
    import spacy
    from pdfminer.high_level import extract_text
    from threadpoolctl import threadpool_limits

    from kb.extract import load_extractor
    from kb.read import ReadOptions, Report, read
    from kb.store.analysis import analyse

    ginza, extractor = spacy.load("ja_ginza"), load_extractor()

    def usual(data):
        sentences = "".join(extract_text(io.BytesIO(data)).split()).split("。")
        # Text before the last 300 characters is nearly always a table that ran into the sentence.
        list(ginza.pipe(sentence[-300:] + "。" for sentence in sentences if CLUE.search(sentence[-300:])))

    def ours(data):
        for report in read("file.pdf", data, ReadOptions(anonymous=True)):
            if isinstance(report, Report):
                analyse(report, extractor)

    for folder in ("summary-pdf", "notice-pdf", "annual-pdf"):
        files = sorted((path.read_bytes() for path in bench.corpus.glob(f"filings/{folder}/*")), key=len)
        seconds = {usual: 0.0, ours: 0.0}
        with threadpool_limits(1):
            for run in seconds:
                run(files[0])  # start-up is not counted
            for data in files[1:]:  # by turns, so that a busy machine slows both alike
                for run in seconds:
                    started = time.process_time()
                    run(data)
                    seconds[run] += (time.process_time() - started) / len(files[1:])
        print(
            f"{folder}: kb {seconds[ours]:.3f} s a file, the usual pipeline {seconds[usual]:.2f} s; "
            f"{seconds[usual] / seconds[ours]:.0f} times as fast"
        )
