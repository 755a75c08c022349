"""The direction in a comparison with last year: 前期比3.0%増, 前期比△3.0%, 前期比103.0%."""

import re

_WORDED = re.compile(r"[%円人名件台店戸ト]の?([増減])")
_RATIO = re.compile(r"(?:[期年度月間]比|^同)([+△▲-]?)(\d+(?:\.\d+)?)%")
_LEAST_RATIO = 50  # an unsigned 前期比93% is a fall, but 前期比7% may be a rise


def compared(text: str) -> str:
    """増, 減 or nothing, by the first comparison in a text."""
    if worded := _WORDED.search(text):
        return worded[1]
    if not (ratio := _RATIO.search(text)):
        return ""
    sign, percent = ratio[1], float(ratio[2])
    if sign:
        return "増" if sign == "+" else "減"
    return "増" if percent > 100 else "減" if _LEAST_RATIO <= percent < 100 else ""
