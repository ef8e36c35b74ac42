"""Intervals and a paired test for shares of right answers, counted in units that are independent.

A tally is an array with a row for each unit, holding its hits and its number of questions.
"""

import numpy as np

TAIL = 0.025  # on each side of a 95% interval
SWAPS = 9_999  # drawn at random, unless there are so few that all can be tried
_MANY_UNITS = 500  # with more, a fifth as many swaps keep the test under a second

# A few units can agree by luck, so their spread is pooled with this much of an imagined unit that is wholly
# right or wholly wrong. With half as much, coverage on skewed scores falls below 90%.
_PRIOR_UNITS = 0.5
# Two models can likewise agree by luck. The variance of their gap allows for this many unseen disputed
# questions, and for this many units on which the two are unrelated.
_PRIOR_QUESTIONS, _PRIOR_UNPAIRED = 2, 2


def share_interval(tally: np.ndarray) -> tuple[float, float]:
    """The Clopper-Pearson interval for as many independent questions as the tally is worth.

    This follows Korn and Graubard (1998), with a prior on the spread in place of their t correction.

    >>> np.round(share_interval(np.array([[500, 500], [800, 800]])), 2).tolist()
    [0.14, 1.0]
    """
    from scipy.special import betaincinv

    if np.count_nonzero(tally[:, 1]) < 2:
        return 0.0, 1.0
    share, units = float(_share(tally)), _effective_units(tally)
    dispersion = 1.0  # the variance between units, as a part of the most that it could be
    if 0 < share < 1:
        seen = units * np.sum(_errors(tally) ** 2) / (share * (1 - share))
        dispersion = min(1.0, ((units - 1) * seen + _PRIOR_UNITS) / (units - 1 + _PRIOR_UNITS))
    right, wrong = share * units / dispersion, (1 - share) * units / dispersion
    low = betaincinv(right, wrong + 1, TAIL) if right > 0 else 0.0
    high = betaincinv(right + 1, wrong, 1 - TAIL) if wrong > 0 else 1.0
    return float(low), float(high)


def gap_interval(first: np.ndarray, second: np.ndarray) -> tuple[float, float, float]:
    """How far the second share is above the first, with the ends of a paired t interval."""
    from scipy.special import stdtrit

    gap = float(_share(second) - _share(first))
    units = min(_effective_units(first), _effective_units(second))
    if units <= 1:
        return gap, -1.0, 1.0
    questions = min(first[:, 1].sum(), second[:, 1].sum())
    variance = np.sum((_errors(second) - _errors(first)) ** 2) + _PRIOR_QUESTIONS / questions**2
    paired = stdtrit(units - 1, 1 - TAIL) * np.sqrt(variance)
    unpaired = np.hypot(*(np.ptp(share_interval(tally)) / 2 for tally in (first, second)))
    margin = float(np.hypot(paired, unpaired * _PRIOR_UNPAIRED / units))
    return gap, max(gap - margin, -1.0), min(gap + margin, 1.0)


def paired_p(first: np.ndarray, second: np.ndarray) -> float:
    """How often swapping the two models' results, unit by unit, gives a gap as wide as the real one.

    A unit's hits and questions are swapped together. Each gap is measured in its own standard errors, which
    keeps the test valid when one model is always asked fewer questions (Chung and Romano 2013).
    """
    from scipy.stats import permutation_test

    both = np.concatenate([first, second]).T

    def width(these: np.ndarray, those: np.ndarray, axis: int) -> np.ndarray:
        shares, errors = [], []
        for rows in (these, those):
            hits, questions = both.take(rows.astype(np.intp, copy=False), axis=1)
            total = questions.sum(axis, keepdims=True).clip(min=1e-12)
            shares.append(hits.sum(axis, keepdims=True) / total)
            errors.append((hits - shares[-1] * questions) / total)
        gap = np.abs(shares[1] - shares[0]).squeeze(axis)
        # The angle orders gaps as their ratio to the error does, but is always finite.
        return np.arctan2(gap.round(12), np.linalg.norm(errors[1] - errors[0], axis=axis)).round(9)

    test = permutation_test(
        np.arange(2 * len(first)).reshape(2, -1),
        width,
        permutation_type="samples",
        vectorized=True,
        n_resamples=_swaps(len(first)),
        batch=1 + 100_000 // len(first),
        alternative="greater",
        random_state=0,
    )
    return float(test.pvalue)


def least_p(units: int) -> float:
    """The lowest p that the paired test can give: of all swaps, none and all always match the real gap.

    >>> least_p(5)
    0.0625
    """
    return max(0.5 ** (units - 1), 1 / (_swaps(units) + 1))


def _swaps(units: int) -> int:
    return SWAPS if units <= _MANY_UNITS else SWAPS // 5


def _share(tally: np.ndarray) -> float:
    return tally[:, 0].sum() / tally[:, 1].sum()


def _effective_units(tally: np.ndarray) -> float:
    """Kish's count, which is lower than the number of units when a few hold most of the questions."""
    return float(1 / np.sum((tally[:, 1] / tally[:, 1].sum()) ** 2))


def _errors(tally: np.ndarray) -> np.ndarray:
    """Each unit's part in the standard error of the share, corrected for its own pull on that share (HC2)."""
    hits, weights = tally.T / tally[:, 1].sum()
    return (hits - _share(tally) * weights) / np.sqrt((1 - weights).clip(min=1e-12))
