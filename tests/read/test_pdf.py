import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.read import samples as s

pytestmark = pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])


def results(reader, *pages):
    data = s.pdf([s.SUMMARY_COVER, s.CONTENTS, *pages, s.STATEMENTS], s.HEADER)
    return s.texts(s.report("a.pdf", data, pdf_reader=reader))["results"].split("\n")


def column(x, y, text, width):
    return [(x, y + 14 * row, line) for row, line in enumerate(s.wrap(text, width))]


def test_a_sentence_runs_over_the_page_break_and_keeps_its_page(reader):
    [section] = s.report("a.pdf", s.pdf(s.summary_pages(), s.HEADER), pdf_reader=reader).sections
    start = section.text.index(s.YEN)
    assert [section.page_at(at) for at in (0, start, start + 23, start + 24)] == [3, 3, 3, 4]


def test_a_character_drawn_alone_needs_no_font_on_the_machine(reader):
    singly = [(60 + 10 * at, 190, character) for at, character in enumerate("猛暑により減収となりました。")]
    assert results(reader, [s.RESULTS_TITLE, *s.wrap(s.HEAT), *singly])[-1].endswith(
        "猛暑により減収となりました。"
    )


def test_a_table_of_figures_is_left_out(reader):
    table = [
        (x, y, cell)
        for y in (190, 206)
        for x, cell in ((60, "親会社株主に帰属する利益"), (220, "1,200"), (280, "△3.5"))
    ]
    page = [s.RESULTS_TITLE, *s.wrap(s.HEAT), *table, *column(60, 222, s.YEN, 24)]
    assert results(reader, page) == [s.RESULTS_TITLE, s.HEAT, s.YEN]


def test_prose_in_columns_is_read_cell_by_cell(reader):
    cells = sorted([*column(60, 190, s.RISK, 10), *column(180, 190, s.YEN, 12)], key=lambda line: line[1])
    assert results(reader, [s.RESULTS_TITLE, *s.wrap(s.HEAT), *cells]) == [
        s.RESULTS_TITLE,
        s.HEAT,
        s.RISK,
        s.YEN,
    ]


def test_text_is_read_where_it_stands_whenever_it_was_drawn(reader):
    page = [
        *column(60, 130, s.HEAT, 24),
        (60, 300, s.STATEMENTS[0]),
        (60, 110, s.RESULTS_TITLE),
        (60, 320, s.NOTE),
    ]
    assert results(reader, page) == [s.RESULTS_TITLE, s.HEAT]


def test_headings_and_list_items_keep_their_own_lines(reader):
    lines = [
        s.RESULTS_TITLE,
        "（１）飲料事業",
        "・猛暑による販売の増加",
        "・円安による原価の上昇",
        "（海外）",
    ]
    assert results(reader, [*lines, *s.wrap(s.HEAT)]) == [*lines, s.HEAT]


def test_spaces_go_around_figures_and_stay_between_words(reader):
    found = results(reader, [s.RESULTS_TITLE, "Cool Tea の売上は 12 億円となりました。"])
    assert found[1] == "Cool Teaの売上は12億円となりました。"


def test_bold_by_overprinting_is_read_once(reader):
    bold = [(60 + shift, 110, s.RESULTS_TITLE) for shift in (0, 0.2, 0.4)]
    assert results(reader, [*bold, *column(60, 130, s.HEAT, 24)]) == [s.RESULTS_TITLE, s.HEAT]


def test_bookmarks_lead_to_the_same_text(reader):
    marks = [
        (title.replace("【", "").replace("】", ""), page)
        for page, (_, title, _) in enumerate(s.ANNUAL_SECTIONS, 2)
    ]
    data = s.pdf(s.annual_pages(), bookmarks=[*marks, ("第５経理の状況", 7)])
    assert s.texts(s.report("a.pdf", data, pdf_reader=reader)) == s.ANNUAL_TEXTS


def test_a_scan_is_refused_even_when_some_pages_have_text(reader):
    for pages in (
        [s.SCAN],
        [s.SCAN, s.SCAN, s.wrap(s.HEAT)],
        [s.SUMMARY_COVER, s.CONTENTS, s.SCAN, s.STATEMENTS],
    ):
        assert s.problem("a.pdf", s.pdf(pages), pdf_reader=reader, anonymous=True).cause == "scanned"


def test_one_scanned_page_in_the_narrative_is_named(reader):
    pages = [s.SUMMARY_COVER, s.CONTENTS, [s.RESULTS_TITLE, *s.wrap(s.HEAT)], s.SCAN, s.STATEMENTS]
    found, problem = s.outcomes("a.pdf", s.pdf(pages), pdf_reader=reader)
    assert found.partial and s.HEAT in found.sections[0].text
    assert problem.cause == "scanned" and "pages 4 of 5" in problem.detail


def test_slides_are_no_filing(reader):
    slides = s.pdf([["2024年３月期 決算短信のポイント"], [s.RISK]], size=(842, 595))
    assert s.problem("決算短信.pdf", slides, pdf_reader=reader, anonymous=True).cause == "not a filing"


def test_only_a_password_that_is_not_empty_keeps_a_file_shut(reader):
    def locked(password):
        return s.pdf(
            s.summary_pages(), encrypt=StandardEncryption(password, "owner", canCopy=0, strength=128)
        )

    assert s.report("a.pdf", locked("")).code == "130A"
    assert s.problem("a.pdf", locked("secret"), pdf_reader=reader).cause == "encrypted"


def test_a_damaged_file_is_corrupt(reader):
    for data in (s.pdf(s.summary_pages())[:-400], b"%PDF-1.7\nnothing\n%%EOF"):
        assert s.problem("a.pdf", data, pdf_reader=reader).cause == "corrupt"
