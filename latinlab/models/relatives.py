"""Let a word learn from its relatives, which share its stem or its root.

Two words are relatives if one stem takes a known suffix in each (orator, oratio), or if known prefixes make
them from one word (capio, accipio, recipio). Sharing letters is not enough: Dido is nothing to indido. The
rules still admit accidents (porta and portio), so a pair must also have similar contexts.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from latinlab.embedding import is_name
from latinlab.models.factorise import multiply
from latinlab.models.job import Job
from latinlab.models.kernels import dot, kernel

PREFIXES = frozenset(
    """
    a ab abs ac ad af ag al am an ante ap ar as at circum co col com con cor de di dif dis e ef ex il im in
    inter intro ir ob oc of op per prae praeter pro re red se sub suc suf sup super sus tra trans
    """.split()
)
# The endings of headwords; then suffixes of nouns, of diminutives and places, of adjectives, and of the rest.
SUFFIXES = frozenset(
    """
    us a um is e es er s o or io ior eo eor ia ium ius eus
    tas itas ietas tudo itudo itia ities edo tio atio itio tus atus itus tor ator itor trix atrix itrix rix
    tura atura ura men amen imen mentum amentum imentum antia entia
    ulus ula ulum olus ola olum culus cula culum iculus icula iculum ellus ella illus illa arium orium etum
    alis aris ilis bilis abilis ibilis arius orius anus ianus inus ina enus ensis iensis icus icius aceus
    osus uosus iuus idus ulentus ax aeus ns ans ens
    iter ter anter enter im atim esco asco isco ito
    """.split()
)
LONGEST_AFFIX = max(map(len, PREFIXES | SUFFIXES))
SHORTEST_STEM = 3  # letters; shorter ones are shared by chance
COSINES = 0.08, 0.18  # a relative's weight grows from nothing to all between these; most accidents lie below
FULL_COUNT = 100  # a relative's weight grows with the root of its count, up to this count
SHRINKAGE = 5.0  # the weight of an imaginary relative at zero, so that one rare relative moves a word little


def relatives_mean(job: Job, vectors: np.ndarray) -> np.ndarray:
    """For each word, the weighted mean of its relatives' unit vectors, or zeros if it has none."""
    word, relative = relatives(job.words, job.text.capitalised[: job.size])
    agreement = np.interp(_cosines(vectors, word, relative), COSINES, [0, 1])
    weights = agreement * np.sqrt(np.minimum(job.counts, FULL_COUNT))[relative]
    weights /= np.bincount(word, weights, job.size)[word] + SHRINKAGE
    shares = sparse.csr_array((weights.astype(np.float32), (word, relative)), (job.size, job.size))
    return multiply(job, shares, vectors)


def relatives(words: list[str], capitalised: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair of relatives in both orders, as rows of `words`. A name is related only to other names."""
    names = [bool(is_name(share)) for share in capitalised.tolist()]
    ordinary = {word for word, name in zip(words, names, strict=True) if not name}
    families: dict[tuple[str, str], int] = {}
    cells = [
        (row, families.setdefault(family, len(families)))
        for row, (word, name) in enumerate(zip(words, names, strict=True))
        for family in _families(word, name, ordinary)
    ]
    members = sparse.csr_array((np.ones(len(cells), np.int32), np.transpose(cells)))
    word, relative = (members @ members.T).nonzero()
    return word[word != relative], relative[word != relative]


def _families(word: str, name: bool, ordinary: set[str]) -> Iterator[tuple[str, str]]:
    """Each stem that a suffix leaves, and each ordinary word that a prefix leaves."""
    kind = "name" if name else "stem"
    if not word.endswith("s"):  # liber is the stem of libertas, but mors is not that of morsus
        yield kind, word
    for cut in range(max(SHORTEST_STEM, len(word) - LONGEST_AFFIX), len(word)):
        if word[cut:] in SUFFIXES:
            yield kind, word[:cut]
    if name:
        return
    yield "root", word
    for cut in range(1, 1 + min(LONGEST_AFFIX, len(word) - SHORTEST_STEM)):
        if word[:cut] in PREFIXES:
            rest = word[cut:]  # a prefix may weaken the root's vowel: facio, efficio; teneo, retineo
            roots = [rest, rest.replace("i", "a", 1), rest.replace("i", "e", 1)]
            yield from [("root", root) for root in roots if root in ordinary][:1]


@kernel
def _cosines(vectors: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    cosines = np.empty(len(first), np.float32)
    for pair in range(len(first)):
        cosines[pair] = dot(vectors[first[pair]], vectors[second[pair]])
    return cosines
