"""N-grams that every filing uses and nobody searches for. They count in the scores, but get no node."""

_WORDS = """
当社 グループ 会社 連結 会計 年度 累計 期間 四半期 同期 前年 事業年度 セグメント 当期
親会社 株主 帰属 中間 期 比 前 末
影響 可能性 可能 性 悪 結果 状況 状態 要因 理由 重要 重大 多大 何ら 一部 全体 主 的 化 上 等 面
業績 経営 成績 財政 財務 事業 活動 展開 運営 リスク 発生 推移 対応 実施 計上 必要 予期 想定 予想 事態 事象
増加 減少 増 減 拡大 低下 上昇 変動 変化 変更 向上
長期 取得 関連 調整 提供 強化 確保 継続 一方 将来 動向 効果 困難
記載 省略 合計 使用 比較 傾向 実際 とも 支障 一般 獲得 残高
"""

BOILERPLATE = f"({'|'.join(_WORDS.split())})+"
"""Matches an n-gram that is made of nothing else."""
