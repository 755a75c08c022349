"""Particles and connectives: how a noun or a clause is tied to what follows it."""

from enum import IntEnum, auto

from kb.extract.events.vocabulary import any_of, set_of


class Tie(IntEnum):
    OF = auto()  # modifies the next noun
    SUCH_AS = auto()  # an example of the next noun
    AND = auto()  # a member of a list that may share its head
    COMMA = auto()  # the same, but an inner cause seldom reaches back over it
    BESIDES = auto()  # a list item complete in itself
    TOPIC = auto()
    SETTING = auto()  # the segment or market in which the rest holds
    SUBJECT = auto()
    OBJECT = auto()
    TARGET = auto()
    ADJECTIVE = auto()
    AT = auto()  # で: a place, an inner cause or a state
    PREDICATE = auto()  # the noun is itself the verb or adjective
    ASIDE = auto()
    BECAUSE = auto()  # an inner cause, which has a pair of its own
    CAUSING = auto()  # the same before a noun: による
    ALTHOUGH = auto()


class Ending(IntEnum):
    OPEN = auto()  # there is no predicate yet
    STATED = auto()
    MODIFIES = auto()  # a relative clause
    BECAUSE = auto()
    ALTHOUGH = auto()


_BECAUSE = any_of("""
    によ(?:る|り|って) に(?:伴|ともな|伴な)(?:う|い|って|った) を受け(?!た(?:ほか|他|こと))(?:た|て)?
    を(?:背景|主因|契機|要因|起因|追い風|目的)(?:と(?:した|する|して|し)|に(?:した)?)
    に(?:支え|牽引さ)ら?れた? に起因(?:する|した|して|し) から(?:くる|来る) を反映し[たて]?
""")
_ALTHOUGH = "(?:ものの|一方で?|反面|にも(?:かか|関|拘)わ?らず|ながらも|つつも)"

# Matched at the start of the words after a noun; the first that fits decides.
TIES = {
    f"{_BECAUSE}(?<=[るうた])|のための": Tie.CAUSING,
    _BECAUSE: Tie.BECAUSE,
    "[がも]あ(?:り|って)(?!ま)": Tie.BECAUSE,
    f"の?{_ALTHOUGH}": Tie.ALTHOUGH,
    "に加えて?|のほか|の他|とともに|と共に|に(?:あわ|合わ|併)せて?|のみならず|や、": Tie.BESIDES,
    "(?:に(?:おい|つい|つき|おき|関し)(?:まし)?て|として|で)は|について": Tie.SETTING,
    # にする is what is left of に帰属する.
    "に(?:おける|する$|係る|かか(?:わ)?る|[関係]わる|関する|対する)": Tie.OF,
    "(?:へ|で|から|と|まで|として)?の|である$": Tie.OF,
    "を(?:中心|主体|はじめ|始め)(?:と(?:した|する|して|し)|に(?:した)?)?|といった": Tie.SUCH_AS,
    "を(?:含[むめ]|除[くき]|通じ[たて]?)": Tie.ASIDE,
    "[にと](?:比べて?|比較して?|比して?|対して?|向け[たて]?|かけて?|わた[りる]|基づ[きく])": Tie.ASIDE,
    "と同[じ等様]|において|として|より": Tie.ASIDE,
    "、$": Tie.COMMA,
    "、?(?:及び|および|並びに|ならびに|又は|または|若しくは|もしくは|あるいは)|や|[、・/]|と、?$|$": Tie.AND,
    "は|と(?:も|共)に?|共に": Tie.TOPIC,
    "が|も": Tie.SUBJECT,
    "を": Tie.OBJECT,
    "(?=な$)": Tie.ADJECTIVE,
    "で、?$": Tie.AT,
    "でも|から|まで|にて": Tie.ASIDE,
    "(?=と(?:な|し)|にな)": Tie.PREDICATE,
    "に[はも]?|へと?": Tie.TARGET,
    "": Tie.PREDICATE,
}

# Searched for at the end of a predicate.
ENDINGS = {
    "(?:こと|の)(?:等|など)?に加えて?、?$": Ending.STATED,
    f"(?:{_ALTHOUGH}|[たすだるんい]が|のに対して?|ても)、?$": Ending.ALTHOUGH,
    f"(?:{_BECAUSE}|ことから|ことで|ことも?あり|ため|ので)、?$": Ending.BECAUSE,
}

# Nouns to the dictionary, grammar to us.
FORMAL_NOUNS = set_of("""
    同じ 等 など 共 余儀 始め こと もの ため 為 ほか 場合 際 とき とも ならび 一方 反面 なか
""")
FORMAL_AFTER_PARTICLE = set_of("同等 同様 背景 主体 中心 はじめ 起因 主因 契機 目的 比較")
# After these, the mark or particle joins one name: ロシア・ウクライナ情勢, 冬場の気温.
FIRST_HALVES = {
    "・": ("ロシア", "キャッシュ", "経済", "社会", "中堅", "資本", "大阪", "マネー"),
    "/": ("ドル",),
    "の": ("夏場", "夏季", "夏期", "冬場", "冬季", "冬期"),
}
ET_CETERA = ("等", "など")
# Verbs to the dictionary, nouns in a filing.
VERBAL_NOUNS = set_of("暑 寒 仕入 仕入れ 巣ごもり 巣籠り 巣籠もり 引き締め 引締め 値上がり 取扱い")
IGNORED_WORDS = set_of("""
    帰属 引き続き 引続き 大きく 著しく 極めて 主に 特に 主として 総じて 改めて 長引く 相 相次ぐ 度重なる
    徐々 それぞれ さ ㈱ 幅広い 幅広く ほとんど 新しい 著しい
""")

# Verbs that add nothing to the noun before them: 値上げを行う is 値上げ.
LIGHT_VERBS = set_of("""
    する なる ある いる おる いたす 致す できる 出来る くる いく まいる 参る 行う 続く 続ける 見る みる
    見せる みせる 示す 生ずる 生じる 起こる 起きる 受ける 及ぼす 与える 出る 転ずる 転じる 向かう 至る
    見込む 考える 招く もたらす 重なる 始める 始まる 進める きたす 来す つながる 繋がる つなげる 繋げる 思う
    長引く 次ぐ 相次ぐ 働く 被る 陥る 迎える 見舞う 残る しまう 得る 保つ 恵まれる 響く 振れる なす かかる
    よる 要する 見込める 生み出せる 行える
""")
NO_NEGATION = "余儀な|ざるを|かね[なま]|なければな|だけでな|のみならず|[よを]らず|問わず"
# These deny that a thing is there at all, where なかった and できない say that it fell short.
NEVER_DONE = "(?<!でき)(?<!出来)て(?:おりません|いません|いない|おらず)|ありません|ないよう"
COMPARING = ("上回る", "下回る")
NEGATIONS = set_of("ない 無い ぬ ず 難しい 欠ける 欠く")
# 災害等の予期せぬ事態 denies no disaster.
FORESEEING = ("予期", "予想", "予測", "予見", "想定", "意図")
