import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.extract.events import events_of
from kb.extract.events.event import event
from kb.extract.events.vocabulary import set_of, world
from kb.text.normalise import search_key
from kb.text.tokens import tokenise


def events(text, side="cause"):
    """The events of a span; … parts an effect's subject from its predicate."""
    return events_of([tokenise(part).words_in((0, len(part))) for part in text.split("…")], side)


def names(text, side="cause"):
    return " ".join(found.name for found in events(text, side))


def table(rows):
    """Cases written one a line: the expected names, a colon, and wordings with | between them."""
    split = [row.strip().split(":") for row in rows.strip().splitlines()]
    return [(text.strip(), expected.strip()) for expected, texts in split for text in texts.split("|")]


WORDINGS = """
    原材料価格↑: 原材料価格の高騰 | 原材料高 | 原料価格が上昇した | 高騰する原材料価格 | 材料費の高止まり
    原材料価格↑: 原材料の値上げ | 原料高による悪影響 | 主要原料の相場が高く推移した
    原材料価格↓: 原材料価格の下落 | 原料安 | 原材料高の一服
    円安: 円安 | 急激な円安の進行 | 為替の円安 | 為替が円安基調で推移した | 円相場の下落 | ドル高
    円安: 止まらない円安 | 円安によるマイナス影響 | 円安が下押し要因となった | 円安による恩恵
    円安: 米ドル／円相場は上昇基調で推移した
    円安↓: 円安の是正 | 円安是正 | 円安の一服
    金利↑: 日銀の利上げ | 日本の金利上昇 | マイナス金利政策の解除 | 円金利が上昇した
    金融引き締め: 利上げ | インフレ抑制を目的とした利上げ | 物価の安定のための金融引締め
    売上高↑: 売上高は9億円（前期比104.2％）となりました | 売上高は前期比116％の9億円
    売上高↑: 売上高は9億円（前期比＋1.9％） | 売上高は9億円（前期比1.8％増、目標比1.0％減）
    売上高↓: 売上高は9億円（前期比93.8％）となりました | 売上高は前期比△3.8％の9億円
    売上高: 売上高は9億円（前期比7.0％）となりました | 売上高は9億円（構成比62.0％）となりました
    回収可能価額↓: 回収可能価額が帳簿価額を下回る
    取引先業績↓: 顧客の財務状況が悪化した | 投資先の財政状態の悪化
    経済的損失 信用↓: 経済的損失や信用の失墜
    スマートフォン普及: スマートフォンの普及 | スマートフォンが普及した
    半導体市場↓: 半導体市場はマイナス成長となった
    砂糖消費↓: 砂糖の消費減少
    農業機械需要↓: 農業機械の買い控え
    サーバーメーカー生産↑: サーバーメーカーの増産
    システム障害: サーバーダウン | 情報システムの停止
    大阪万博: 大阪・関西万博 | 関西万博の開催
    インボイス制度 電子帳簿保存法: 「インボイス制度」「電子帳簿保存法」
    : 生産を行っていない | 見込生産を行っている | 業績に影響を与えません | 特別損失の発生はありません
    半導体需要↓: 半導体需要は減退すると予想されます | 半導体への需要は一時的に減退することが予想されます
    半導体需要↓: 半導体需要が、中国市場を中心に弱含みに推移した | 半導体需要が落ち着きを取り戻した
    金融緩和↓: 金融緩和政策が転換された | 金融緩和の修正
    売上高↑ 利益↓: 増収減益（営業利益は前期比3％減）
    営業利益↓: 9億円の営業利益（前期比11.0％減）となりました
    円高: 円高 | 為替相場が円高に振れた
    猛暑: 猛暑 | 記録的な猛暑の影響 | 猛暑日が続いた | 酷暑 | 猛暑による影響
    新型コロナウイルス: 新型コロナウイルス | コロナ禍の長期化 | ＣＯＶＩＤ－１９
    新型コロナウイルス: 新型コロナウイルス感染症の再拡大
    猛暑: 夏場の気温が高く推移した | 夏季の高気温 | 夏の平均気温の上昇
    暖冬: 記録的な暖冬 | 冬場の気温が平年より高かった | 冬季の気温上昇
    冷夏: 夏場の気温が低く推移した
    気温↑: 気温が高く推移した | 春先の気温上昇
    猛暑: 猛暑の影響を受けた | 猛暑の影響を受けたほか
    新型コロナウイルス↓: コロナ禍の収束 | 新型コロナの５類移行 | コロナ禍からの回復
    半導体不足: 半導体不足 | 半導体の供給不足が深刻化した | 半導体の調達難 | 半導体不足が解消しない
    半導体不足: 半導体不足の解消が遅れた | 半導体の調達が困難となった
    半導体不足↓: 半導体不足の緩和 | 半導体の不足が解消に向かった | 半導体不足が和らいだ
    インバウンド需要↑: インバウンド | 訪日外国人の増加 | インバウンド需要が戻った | 旺盛なインバウンド消費
    インバウンド需要↓: インバウンド需要の消失 | 訪日客が戻らなかった
    鳥インフルエンザ: 鳥インフルエンザ | 高病原性鳥インフルエンザの感染拡大
    自然災害: 自然災害等の予期せぬ事態 | 天災やその他想定し得ない事態の発生
    サイバー攻撃: コンピュータウイルスの感染 | 不正アクセスを防止できなかった
    価格転嫁↓: 価格転嫁がほとんどできていない
    人手不足: 人手不足 | 労働力の不足 | 深刻な人材不足
    金利↑: 金利上昇 | 長期金利が上がった | 金利上昇への懸念
    米国金利↑: 米国の金利上昇
    値上げ: 値上げ | 製品の値上げを行った | 価格改定が順調に進んだ | 値上げが相次いだ
    物価↑: インフレ | 物価高 | 消費者物価の上昇
    景気↓: 景気後退懸念の高まり | 不況
    個人消費↓: 個人消費が力強さを欠く
    婚活市場↓: 婚活市場の成長が阻害された
    住宅需要↓: 住宅需要を押し下げた
    個人消費↑: 個人消費が持ち直した | 個人消費に回復の動きが見られた
    自動車生産↓: 自動車メーカーの減産 | 自動車の生産台数が落ち込んだ
    台風: 台風 | 台風１９号の被害 | 大型の台風が襲った
    エアコン需要↑: エアコンの需要が増加した | エアコン需要の高まり | エアコンは…需要が好調で
    エアコン需要↓: エアコン需要が伸びなかった | エアコン需要の反動減 | エアコン需要の伸びが鈍化した
    エアコン需要↓: エアコン需要の一巡 | エアコンの需要減が拡大した | エアコン需要の回復の遅れ
    売上高↑: 増収 | 売上が伸びた | 売上高は…120億円（前期比3.5％増）となりました | 売上収益は前期を上回った
    営業利益↓: 営業利益は…前期比8.0％の減益となりました | 営業利益を押し下げた
    純利益↑: 親会社株主に帰属する当期純利益は…増加しました
    業績↓: 当社の業績に悪影響を及ぼす可能性があります
    受注↓: 低調な受注 | 低迷する受注
    経済活動↑: 経済活動の段階的な再開
    原価率↑: 原価率の悪化
    減損損失: 減損損失の計上を余儀なくされた
    扇風機売上高↑: 扇風機が売上を伸ばした | 扇風機事業は…増収となりました
"""

STRUCTURES = """
    原材料価格↑ エネルギー価格↑: 原材料やエネルギー価格の高騰 | 原材料・エネルギーの価格が上昇した
    円安 物流費↑ 人件費↑: 円安に加え、物流費及び人件費の上昇
    物価↑ 景気↓: インフレや景気後退
    猛暑 行動制限↓: 猛暑や行動制限の緩和
    行動制限↓ 入国制限↓: 行動制限や入国制限の緩和 | 行動制限・水際対策が解除された
    新型コロナウイルス↓: 新型コロナが季節性インフルエンザと同じ５類となった
    原材料価格↑ 円安: 原料高や極端な円安
    台風 自然災害: 台風等の自然災害
    売上高↑ 利益↓: 増収減益となりました
    売上高↑ 営業利益↓: 売上高は90億円（前期比2％増）、営業利益は4億円（同9％減）となりました
    麦茶販売↑ 氷菓販売↓: 麦茶の販売が伸び、氷菓の販売は落ち込んだ
    電力需要↑: 猛暑による電力需要の増加 | 猛暑や残暑に伴う電力需要増 | 気温が上がったため電力需要が増えた
    円安 資源価格↑: 金利差による円安や戦争による資源価格の高騰 | 円安、戦争による資源高
    客数↓: 単価は上昇したものの、客数が減少した
    海上運賃↓: 高騰していた海上運賃が下落した
    : これらの影響 | 先行きは不透明な状況が続いた | 販売の拡大に努めました | 金利は上昇しなかった
    : 売上高は減少しなかった | 原料の高騰分を吸収した | 百万円 | 。
"""


@pytest.mark.parametrize(("text", "expected"), table(WORDINGS))
def test_wordings_of_one_event_meet(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(("text", "expected"), table(STRUCTURES))
def test_lists_are_split_and_side_remarks_left_out(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("text", "role", "subject"),
    [
        ("猛暑", "topic", ""),
        ("大阪万博の開催", "topic", ""),
        ("鶏卵相場の高騰", "topic", "鶏卵"),
        ("除雪用品の需要が減った", "topic", "除雪用品"),
        ("景気は持ち直した", "topic", ""),
        ("漢方製剤の販売が好調", "figure", "漢方製剤"),
        ("ファン付き作業服が伸長した", "figure", "ファン付き作業服"),
        ("カイロが苦戦した", "figure", "カイロ"),
        ("飲料事業の売上高は…増加しました", "figure", "飲料"),
        ("当事業のセグメント利益は…減少しました", "figure", ""),
        ("北米の売上高が増加した", "figure", ""),
        ("販売価格の上昇", "figure", ""),
        ("コストの増加", "figure", ""),
        ("需要の増加", "empty", ""),
        ("製品需要の減少", "empty", ""),
    ],
)
def test_role_and_subject(text, role, subject):
    assert [(found.role, found.subject) for found in events(text)] == [(role, subject)]


@pytest.mark.parametrize("text", ["為替の影響", "新型ドローン"])
def test_some_causes_are_no_outcome(text):
    assert events(text, "cause")
    assert events(text, "effect") == []


@pytest.mark.parametrize("name", world.CONDITIONS)
def test_a_condition_typed_as_a_keyword_is_itself_and_can_be_reversed(name):
    assert names(name) == names(f"{name}の影響") == name
    assert names(f"{name}が収束した") == f"{name}↓"


@pytest.mark.parametrize("name", [name for name in world.LEVELS if not name.endswith("季気温")])
def test_a_level_rises_and_falls_as_two_topics(name):
    assert names(f"{name}が上昇した") == f"{name}↑"
    assert names(f"{name}の低下") == f"{name}↓"
    assert events(f"{name}の低下")[0].role == "topic"


PIECES = set_of("""
    猛暑 円安 半導体 不足 原材料 価格 需要 売上高 エアコン 高騰 減少 緩和 反動 遅れ 影響
    の が は を に や 、 ・ 等 による により ものの した しない となり （ ） 10％ 増 … ｶﾞｽ
""")
SPANS = st.lists(st.sampled_from(sorted(PIECES)) | st.text(max_size=3), max_size=25).map("".join)


@given(SPANS, st.sampled_from(["cause", "effect"]))
def test_any_text_gives_distinct_events_that_their_names_determine(text, side):
    found = events(text, side)
    assert len({one.name for one in found}) == len(found)
    for one in found:
        assert one.item and one.item == search_key(one.item)
        assert one == event(one.item, one.direction)


def test_most_real_causes_give_an_event_that_a_chain_can_use(corpus):
    usable = []
    for line in (corpus / "labels" / "dev.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        passage = tokenise(row["text"])
        for pair in row["pairs"]:
            found = events_of([passage.words_in(span) for span in pair["cause"]], "cause")
            usable += [any(one.role != "empty" for one in found)] if pair["kind"] == "fact" else []
    assert sum(usable) / len(usable) > 0.6


@pytest.mark.parametrize(
    "text", ["格付けの引き下げ", "シナジーが得られない", "開発スケジュールの遅延", "帳簿価額の減少"]
)
def test_what_nobody_sells_is_no_subject(text):
    assert [found.subject for found in events(text)] == [""]
