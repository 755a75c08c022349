from collections import Counter
from itertools import pairwise

import pytest

from kb import KnowledgeBase, NotFound, UsageError
from tests.support import COSTS, HEAT, YEN, filing, write_filings

COOLERS = "猛暑により、エアコンの販売が増加しました。"
MARKET = [
    *(filing(f"tea{year}", HEAT, "0101", f"{year}-11-01", sector="食料品") for year in (2022, 2023, 2024)),
    *(filing(f"cool{n}", COOLERS, f"020{n}", sector="機械") for n in range(5)),
    filing("many", "".join(HEAT.replace("麦茶", x) for x in ("日傘", "帽子", "水着", "扇子")), "0301"),
    filing("plain", "猛暑により、増収となりました。", "0302"),
    filing("risk", "猛暑となった場合、チョコレートの販売が減少する可能性があります。", "0303"),
    filing("yen", YEN, "0401"),
    filing("yen2", "円安の進行により、原料価格が高騰しました。", "0402"),
    filing("costs", COSTS, "0403"),
    filing("loop", "原材料価格の高騰により、円安が進行しました。", "0404"),
    filing("own", "営業利益の減少により、株価が下落しました。", "0405"),
    filing("export", "円安により、売上高は増加しました。", "0406"),
    filing("strong", "円高により、売上高は減少しました。", "0407"),
    filing("oil", "原油高により、包装フィルムの仕入価格が上昇しました。", "0409"),
    filing("oil2", "原油価格の高騰による燃料費の増加により、温室メロンの出荷が減少しました。", "0410"),
    filing("storm", "台風による自然災害により、工場の稼働が停止しました。", "0411"),
    filing("ev", "ＥＶ需要の拡大により、電池の販売が増加しました。", "0408"),
]


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    folder = tmp_path_factory.mktemp("market")
    with KnowledgeBase(folder) as base:
        base.ingest(write_filings(folder / "market.jsonl", *MARKET))
        yield base


def test_rare_puts_what_many_say_last_and_leaves_out_what_names_nothing(market):
    rows = market.rare("猛暑")
    assert ["エアコン" in row["effect"] for row in rows] == [False] * 3 + [True] * 5
    assert "0302" not in {row["code"] for row in rows}


def test_rare_folds_repeats_and_shows_two_answers_a_company(market):
    rows = market.rare("猛暑")
    assert [(row["count"], row["filed"]) for row in rows if row["code"] == "0101"] == [(3, "2024-11-01")]
    assert Counter(row["code"] for row in rows)["0301"] == 2


def test_filters(market):
    def found(**filters):
        return [(row["code"], row["count"]) for row in market.rare("猛暑", **filters)]

    assert found(until="2023") == found(until="令和5年11月1日") == [("0101", 2)]
    assert found(since="2024/11") == found(since="2024-11-01", sector="食料") == [("0101", 1)]
    assert found(kind="risk") == [("0303", 1)]
    assert ("0303", 1) not in found()


@pytest.mark.parametrize(
    "filters", [{"since": "soon"}, {"kind": "rumour"}, {"since": "2025", "until": "2024"}]
)
def test_a_wrong_filter_is_named(market, filters):
    with pytest.raises(UsageError, match=next(iter(filters))):
        market.rare("猛暑", **filters)


@pytest.mark.parametrize(
    ("typed", "keyword"),
    [
        ("ｅｖ", "EV"),
        (" 記録的な猛暑 ", "猛暑"),
        ("猛暑日", "猛暑"),
        ("原材料高", "原材料価格↑"),
        ("「円安」", "円安"),
    ],
)
def test_keywords_match_however_they_are_typed(market, typed, keyword):
    rows = market.rare(typed, ranking="baseline")
    assert (rows.keyword, bool(rows)) == (keyword, True)


def test_one_spelling_of_a_move_finds_the_others_also_at_one_remove(market):
    rows = market.rare("原油高")
    assert rows.keyword == "原油価格↑"
    assert {"包装フィルム", "温室メロン"} <= {row["effect"].split("の")[0] for row in rows}
    assert market.rare("原油").keyword == "原油"


def test_an_unknown_keyword_or_sector_gets_suggestions(market):
    with pytest.raises(NotFound) as unknown:
        market.chain("猛署")
    assert unknown.value.suggestions[0] == "猛暑"
    with pytest.raises(NotFound, match="機械, 食料品"):
        market.rare("猛暑", sector="銀行業")
    with pytest.raises(NotFound):
        market.rare("' OR 1=1 //")


def test_a_chain_joins_companies_but_has_no_cycle_and_never_passes_through_a_figure(market):
    chain, single = market.chain("円安", hops=5)
    assert chain["events"] == ["円安", "原材料価格↑", "営業利益↓"]
    assert [link["companies"] for link in chain["evidence"]] == [2, 1]
    assert (chain["evidence"][1]["code"], chain["evidence"][1]["sentence"]) == ("0403", COSTS)
    assert single["events"] == ["円安", "売上高↑"]


def test_one_small_cause_of_a_broad_event_does_not_bring_about_all_that_follows(tmp_path):
    eggs = filing("eggs", "鳥インフルエンザの発生により、原材料価格が高騰しました。", "0501")
    yen = [filing(f"yen{n}", YEN, str(1000 + n)) for n in range(250)]
    with KnowledgeBase(tmp_path) as base:
        base.ingest(write_filings(tmp_path / "market.jsonl", eggs, filing("costs", COSTS, "0502"), *yen))
        assert [row["events"] for row in base.chain("円安")] == [["円安", "原材料価格↑", "営業利益↓"]]
        for options in ({}, {"rare": True}, {"since": "2020"}):
            found = [row["events"] for row in base.chain("鳥インフルエンザ", **options)]
            assert found == [["鳥インフルエンザ", "原材料価格↑"]]
        assert [row["events"][0] for row in base.chain("営業利益の減少", backward=True)] == ["円安"]
        assert "0502" not in {row["code"] for row in base.ideas("鳥インフルエンザ")}


def test_a_disaster_is_no_cause_of_disasters(market):
    assert "自然災害" in [row["effect"] for row in market.query("effects", keyword="台風")]
    assert not any("自然災害" in row["events"] for row in market.chain("台風"))


def test_a_small_graph_joins_what_one_company_says(base):
    assert ["円安", "原材料価格↑", "値上げ", "節約志向"] in [
        row["events"] for row in base.chain("円安", to="節約志向")
    ]


def test_a_backward_chain_is_still_in_causal_order(market):
    [chain] = market.chain("営業利益の減少", backward=True)
    assert chain["events"] == ["円安", "原材料価格↑", "営業利益↓"]
    assert [(link["from_event"], link["to_event"]) for link in chain["evidence"]] == list(
        pairwise(chain["events"])
    )


def test_a_chain_to_a_second_keyword_stops_there(market):
    assert [row["events"] for row in market.chain("円安", to="原材料高")] == [["円安", "原材料価格↑"]]
    assert market.chain("円安", to="猛暑") == []


@pytest.mark.parametrize("hops", range(1, 6))
def test_chains_keep_within_their_hops(base, hops):
    lengths = [len(row["evidence"]) for row in base.chain("猛暑", hops=hops, limit=100)]
    assert min(hops, 3) <= max(lengths) <= hops


def test_ideas_reach_companies_directly_and_down_a_chain(market):
    ideas = {row["code"]: (row["impact"], row["events"]) for row in market.ideas("円安")}
    assert ideas["0406"] == ("positive", ["円安"])
    assert ideas["0403"] == ("negative", ["円安", "原材料価格↑"])
    assert "0407" not in ideas
    assert "0403" not in {row["code"] for row in market.ideas("円安", hops=1)}


@pytest.mark.parametrize("typed", ["0101", "０１０１", "01010", "架空0101", "0101.T", "0101 JP", "TYO:0101"])
def test_a_company_is_found_by_code_or_name(market, typed):
    rows = market.company(typed)
    assert [(row["name"], row["count"]) for row in rows if row["role"] == "driver"] == [("猛暑", 3)]
    assert "麦茶" in {row["name"] for row in rows if row["role"] == "keyword"}


def test_a_remark_on_the_economy_is_no_driver_and_a_fall_explains_no_gain(tmp_path):
    remark = "ウクライナ情勢により、世界経済は減速しました。"
    despite = "扇風機の販売は減少しました。この結果、売上高は前期比5.0％増となりました。"
    filings = [filing("a", remark + HEAT + despite), filing("b", remark, filed="2023-05-10")]
    with KnowledgeBase(tmp_path) as base:
        base.ingest(write_filings(tmp_path / "market.jsonl", *filings))
        drivers = [(row["name"], row["count"]) for row in base.company("0101") if row["role"] == "driver"]
    assert drivers == [("猛暑", 1)]


def test_a_name_is_found_as_it_sounds_but_a_nickname_opens_no_stranger(tmp_path):
    names = [
        "キヤナリ株式会社",
        "株式会社ソラトリホールディングス",
        "ソラトリ物流株式会社",
        "ＺＡＬＣＯ株式会社",
    ]
    filings = [filing(f"f{n}", HEAT, f"060{n}", company=name) for n, name in enumerate(names)]
    with KnowledgeBase(tmp_path) as base:
        base.ingest(write_filings(tmp_path / "market.jsonl", *filings))
        for typed, n in {"キャナリ": 0, "きやなり": 0, "ソラトリ": 1, "ソラトリHD": 1, "zalco": 3}.items():
            assert base.company(typed)[0]["company"] == names[n]
        for typed, n in {"ZAL": 3, "ソラトリ物留": 2}.items():
            with pytest.raises(NotFound, match="No stored company") as unknown:
                base.company(typed)
            assert unknown.value.suggestions[0] == f"060{n} {names[n]}"


@pytest.mark.parametrize("typed", ["原油高 円安", "円安　原油高", "円安と原油高"])
def test_two_keywords_are_not_read_as_one(market, typed):
    with pytest.raises(NotFound, match="one at a time") as refused:
        market.chain(typed)
    assert set(refused.value.suggestions) == {"円安", "原油価格↑"}


def test_no_idea_passes_through_an_event_that_means_something_else_to_each_company(tmp_path):
    sentences = [
        "原材料価格の高騰により、値上げを実施しました。",
        "値上げにより、売上高は増加しました。",
        "金融引き締めにより、円安が進行しました。",
        "米国金利の上昇により、円安が進行しました。",
        "円安により、売上高は増加しました。",
    ]
    filings = [filing(f"f{n}", sentence, f"070{n}") for n, sentence in enumerate(sentences)]
    with KnowledgeBase(tmp_path) as base:
        base.ingest(write_filings(tmp_path / "market.jsonl", *filings))
        keywords = ("値上げ", "原材料高", "米国金利の上昇", "金融引き締め")
        found = [{row["code"] for row in base.ideas(keyword)} & {"0701", "0704"} for keyword in keywords]
        assert found == [{"0701"}, set(), {"0704"}, set()]
        assert ["原材料価格↑", "値上げ", "売上高↑"] in [row["events"] for row in base.chain("原材料高")]


def test_an_ambiguous_company_lists_the_candidates(market):
    with pytest.raises(NotFound, match=r"Several companies .* 0301 架空0301"):
        market.company("架空03")


def test_marks_place_the_parts_in_the_sentence(base):
    for row in base.rare("猛暑", ranking="paper", limit=100):
        for part, spans in row["marks"].items():
            assert "".join(row["sentence"][start:end] for start, end in spans) == row[part]


def test_rows_become_a_data_frame_even_when_empty(market):
    assert market.timeline("猛暑").to_pandas()["statements"].tolist() == [1, 1, 10, 1]
    assert "sentence" in market.rare("猛暑", since="2030").to_pandas().columns
