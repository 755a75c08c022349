"""The explorer in headless Chromium."""

import csv
import re

from playwright.sync_api import expect

from tests.web.conftest import MARKUP


def part(page, name):
    """An event or a link of the graph."""
    return page.locator("spaday-dagre").get_by_role("button", name=name, exact=True)


def click_link(page, name):
    """Click the middle of the line itself, which need not be that of its box."""
    middle = """line => {
        const {x, y} = line.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM());
        return [x, y];
    }"""
    page.mouse.click(*part(page, name).locator("path").first.evaluate(middle))


def downloaded(page):
    with page.expect_download() as download:
        page.locator("#download").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_from_a_search_through_the_three_views_to_a_company(page):
    page.goto("/")
    page.get_by_role("combobox", name="Search").fill("猛")
    page.get_by_role("option", name="猛暑").first.click()
    expect(page.locator(".findings li", has_text="あせも")).to_contain_text("架空漢方薬品")
    expect(page.locator("#timeline rect").first).to_be_visible()
    assert len(downloaded(page)) == page.locator(".findings li").count()

    page.get_by_role("link", name="Chains").click()
    expect(part(page, "ホタテ出荷↓")).to_have_class(re.compile("down"))
    assert part(page, "猛暑").bounding_box()["x"] < part(page, "海水温↑").bounding_box()["x"]
    click_link(page, "海水温↑→ホタテ出荷↓")
    statement = page.locator(".inspector article")
    expect(statement.locator("mark")).to_have_text(["海水温の上昇", "により", "ホタテの出荷量が減少しました"])
    expect(statement).to_contain_text(re.compile("架空農園.*2023-11-13"))

    page.get_by_role("link", name="Who gains").click()
    foods = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name="食料品"))
    foods.locator("td.positive").get_by_role("link", name="架空飲料").click()
    expect(page.locator("h1")).to_contain_text("架空飲料")
    expect(page.locator(".factors section", has_text="Risks")).to_contain_text("冷夏")


def test_expanding_and_dismissing_are_shared_downloaded_and_undone(page):
    page.goto("/?keyword=円安&view=chain&hops=1")
    part(page, "原材料価格↑").click()
    expect(part(page, "原材料価格↑→値上げ")).to_be_attached()
    part(page, "値上げ").hover()
    page.locator(".handle.causes").click()
    expect(part(page, "物流費↑→値上げ")).to_be_attached()

    page.locator(".links").get_by_role("link", name="物流費↑").click()
    page.get_by_role("button", name="Dismiss").click()
    expect(part(page, "物流費↑")).to_have_count(0)
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#toast")).to_contain_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url

    links = page.locator("[data-edge-source]")
    rows = downloaded(page)
    page.reload()
    expect(links).to_have_count(len(rows))
    widths = {row["companies"]: width_of(page, f"{row['from_event']}→{row['to_event']}") for row in rows}
    assert widths["1"] < widths[max(widths, key=int)]
    page.go_back()
    expect(part(page, "物流費↑")).to_be_visible()


def width_of(page, link):
    return (
        part(page, link)
        .locator("path")
        .last.evaluate("line => parseFloat(getComputedStyle(line).strokeWidth)")
    )


def test_no_line_passes_behind_an_event(page):
    page.goto("/?keyword=猛暑&view=chain&limit=40&hops=5&expand=→売上高↑&expand=→営業利益↓")
    expect(part(page, "猛暑")).to_be_visible()
    covered = """() => {
        const boxes = [...document.querySelectorAll("[data-node-id] > rect")];
        return [...document.querySelectorAll(".spaday-dagre-edge-line")].filter((line) => {
            const length = line.getTotalLength();
            const points = Array.from({length: 50}, (_, at) => line.getPointAtLength((at + 1) * length / 51));
            return points.some((point) => boxes.some((box) => box.isPointInFill(point)));
        }).map((line) => line.parentNode.ariaLabel);
    }"""
    assert page.locator(".spaday-dagre-edge-line").count() > 20
    assert page.evaluate(covered) == []


def test_the_keyboard_is_enough(page):
    page.goto("/?code=0001")
    expect(page.locator(".factors")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.insert_text("猛")
    expect(page.get_by_role("option", name="猛暑").first).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("猛暑")
    page.keyboard.press("2")

    part(page, "売上高↑").press("ArrowLeft")
    expect(page.locator(".inspector h2")).to_have_text("売上高↑")
    expect(part(page, "売上高↑")).to_be_focused()
    part(page, "猛暑→海水温↑").press("Enter")
    expect(page.locator(".inspector article")).to_contain_text("海水温が上昇")
    page.keyboard.press("Delete")
    expect(part(page, "ホタテ出荷↓")).to_have_count(0)


def test_filters_narrow_every_view_and_can_be_cleared(page):
    page.goto("/?keyword=猛暑")
    page.get_by_label("Sector").select_option("小売業")
    page.get_by_label("Since").fill("2024")
    page.keyboard.press("Enter")
    expect(page.locator(".findings li", has_not_text=re.compile("小売業2024"))).to_have_count(0)
    expect(page.locator(".findings li").first).to_be_visible()

    page.get_by_role("link", name="Who gains").click()
    expect(page.get_by_role("rowheader")).to_have_text(["小売業"])
    page.get_by_label("Fact").uncheck()
    page.get_by_label("Until").fill("2024-01")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("Nothing fits")
    page.get_by_role("link", name="Clear filters").click()
    expect(page.get_by_role("rowheader", name="食料品")).to_be_visible()
    expect(page.get_by_label("Fact")).to_be_checked()


def test_failures_say_why_and_offer_a_way_on(page):
    page.goto("/?keyword=猛暑&since=someday")
    expect(page.locator(".notice")).to_contain_text("since")
    page.goto("/?keyword=猛署")
    page.locator(".notice").get_by_role("link", name="猛暑", exact=True).click()
    expect(page.locator(".findings")).to_be_visible()

    page.context.set_offline(True)
    page.get_by_role("link", name="Chains").click()
    expect(page.locator(".notice")).to_contain_text("No connection")
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(part(page, "猛暑")).to_be_visible()


def test_a_typed_code_or_name_opens_the_company(page):
    for typed in ("０００１", "架空飲料"):
        page.goto("/")
        page.get_by_role("combobox", name="Search").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#remark")).to_contain_text("0001食料品")


def test_markup_shows_as_text(page):
    pages = [
        "keyword=暖冬",
        "keyword=暖冬&view=ideas",
        "keyword=暖冬&view=chain&link=暖冬→除雪機販売↓",
        "code=0099",
    ]
    for query in pages:
        page.goto(f"/?{query}")
        sentence = page.locator(".sentence", has_text=f"𠮷田店{MARKUP}")
        # 𠮷 is two units of a JavaScript string, and must not shift the marks.
        expect(sentence.locator("mark.clue")).to_have_text("により")
        expect(page.locator("body")).to_contain_text(f"=1+1{MARKUP}")
        expect(page.locator("img[src=x]")).to_have_count(0)
    page.goto(f"/?keyword={MARKUP}")
    expect(page.locator("h1")).to_have_text(MARKUP)


def test_the_api_docs_work_offline(page):
    page.goto("/docs")
    page.get_by_text("/api/rare").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("あせも")
