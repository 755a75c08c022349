"""Set phrases (となりました, 前連結会計年度), read as one unit. They make a text a third shorter."""

import numpy as np

from kb.extract.learned.arrays import Bools, Ints

Join = tuple[int, int]

_ID_LIMIT = 1 << 16
_LEAST_COUNT = 30
_LEAST_BOND = 0.25  # of the rarer half's uses
_MOST_SPLIT = 0.01  # of the phrase's uses, by the edge of a labelled span


class Phrases:
    """One round of byte-pair encoding: two neighbouring ids become a new one. Later joins win a conflict."""

    def __init__(self, joins: list[Join], first_id: int) -> None:
        self.joins = joins
        keys = np.array([left * _ID_LIMIT + right for left, right in joins] + [_ID_LIMIT**2])
        order = keys.argsort()
        self._keys, self._ids = keys[order], first_id + order

    def join(self, ids: Ints) -> tuple[Ints, Ints, Ints]:
        """The ids after joining, and the index of each one's first and last part."""
        keys = _neighbours(ids)
        found = self._keys.searchsorted(keys)
        new = np.zeros(len(ids) + 2, np.int64)  # padded, so that each has two neighbours
        new[1:-2] = np.where(self._keys[found] == keys, self._ids[found], 0)
        opens = (new[1:-1] > new[:-2]) & (new[1:-1] >= new[2:])
        lasts = np.flatnonzero(~opens)
        firsts = lasts - opens[lasts - 1]
        return np.where(firsts < lasts, new[firsts + 1], ids[lasts]), firsts, lasts


def common_joins(ids: Ints, split: Bools) -> list[Join]:
    """The neighbours worth joining, the commonest last. `split` marks the ids after a label's edge."""
    keys, which, counts = np.unique(_neighbours(ids), return_inverse=True, return_counts=True)
    left, right = np.divmod(keys, _ID_LIMIT)
    uses = np.bincount(ids)
    worth = (counts >= _LEAST_COUNT) & (counts >= _LEAST_BOND * np.minimum(uses[left], uses[right]))
    worth &= np.bincount(which, split[1:]) <= _MOST_SPLIT * counts
    chosen = np.flatnonzero(worth)[counts[worth].argsort(kind="stable")]
    return list(zip(left[chosen].tolist(), right[chosen].tolist(), strict=True))


def _neighbours(ids: Ints) -> Ints:
    return ids[:-1].astype(np.int64) * _ID_LIMIT + ids[1:]
