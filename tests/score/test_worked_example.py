"""Two companies, three reports and four pairs, scored on paper.

A's two reports hold 猛暑 (1, 1), 麦茶 (2, 2) and 氷 (4, 0); B's one holds 猛暑 (1), 日傘 (3) and 麦茶 (1).
With N = 2, log2((N + 1) / df) is 0.585 for a term of both companies and 1.585 for a term of one.

    W = TF · (1 + H) · idf                      K
    A 猛暑  2 · 2 · 0.585 = 2.340               0.369
    A 麦茶  4 · 2 · 0.585 = 4.680               0.738
    A 氷    4 · 1 · 1.585 = 6.340               1
    B 猛暑  1 · 1 · 0.585 = 0.585               0.123
    B 麦茶  1 · 1 · 0.585 = 0.585               0.123
    B 日傘  3 · 1 · 1.585 = 4.755               1

猛暑 causes 麦茶 (A), 麦茶 and 氷 (A), 麦茶 (B) and 日傘 (B): P(麦茶 | 猛暑) = 3/4, and 1/4 for the others.

    pair         x      y                     Sh     Ss    rarity
    a1 麦茶      0.369  0.738                 0.492  0.75  0.656
    a2 麦茶 氷   0.369  2 · 1.738 = 3.476     0.667  1     0.667
    b1 麦茶      0.123  0.123                 0.123  0.75  0.164
    b2 日傘      0.123  1                     0.219  0.25  0.876
"""

import pytest

from kb import KnowledgeBase
from kb.home import Home
from kb.store.database import writing

TERMS = {
    "a1": {"猛暑": 1, "麦茶": 2, "氷": 4},
    "a2": {"猛暑": 1, "麦茶": 2},
    "b": {"猛暑": 1, "日傘": 3, "麦茶": 1},
}
EFFECTS = {"a1": ("a1", ["麦茶"]), "a2": ("a2", ["麦茶", "氷"]), "b1": ("b", ["麦茶"]), "b2": ("b", ["日傘"])}


@pytest.fixture(scope="module", params=[1000, 1], ids=["at once", "in slices"])
def worked(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("worked")
    with writing(Home(folder)) as store:
        for report, terms in TERMS.items():
            store.execute(
                """INSERT INTO reports VALUES
                   ($id, $code, '', $code, '', '2024-05-10', 'summary', '',
                    false, false, 'table', '', '', 9, '', '', 1)""",
                {"id": report, "code": report[0].upper()},
            )
            store.executemany("INSERT INTO terms VALUES (?, ?, ?)", [(report, *t) for t in terms.items()])
        store.executemany(
            """INSERT INTO pairs VALUES (?, ?, 'results', NULL, '猛暑', 'で', '…', '猛暑で…', 0,
               [[0, 2]], [2, 3], [[3, 4]], 'A', 'positive', 'fact', 1, ['猛暑'], ?, [], [])""",
            [(pair, *effect) for pair, effect in EFFECTS.items()],
        )
    with KnowledgeBase(folder) as base, pytest.MonkeyPatch.context() as patch:
        patch.setattr("kb.score._CO_OCCURRENCES_A_SLICE", request.param)
        yield base


def test_co_occurrence_and_conditional_probability(worked):
    rows = worked.query("co_occurrence", keyword="猛暑")
    assert [tuple(row.values()) for row in rows] == [("麦茶", 3, 0.75), ("日傘", 1, 0.25), ("氷", 1, 0.25)]


def test_company_keywords_also_of_a_company_with_one_report(worked):
    def keywords(code):
        return {row["keyword"]: row["score"] for row in worked.query("company_keywords", code=code)}

    assert keywords("A") == {"氷": 1, "麦茶": 0.74, "猛暑": 0.37}
    assert keywords("B") == {"日傘": 1, "麦茶": 0.12, "猛暑": 0.12}


def test_the_papers_rarity(worked):
    rows = worked.rare("猛暑", ranking="paper")
    assert [(r["id"], r["rarity"]) for r in rows] == [("b2", 0.88), ("a2", 0.67), ("a1", 0.66), ("b1", 0.16)]


def test_the_baseline_is_the_inverse_of_conditional_probability(worked):
    rows = worked.rare("猛暑", ranking="baseline")
    assert [(r["id"], r["rarity"]) for r in rows] == [("b2", 4), ("a1", 1.3), ("b1", 1.3), ("a2", 1)]
