"""Turn written words into folded tokens, with enclitics split off."""

import re
from functools import cache, lru_cache
from itertools import chain

from latinlab.errors import LatinlabError
from latinlab.text.folding import fold
from latinlab.text.morphology import FAR_FETCHED, LISTED_USES, LONGEST_WORD, RARE, listed_forms, readings
from latinlab.text.sentences import split_sentences, written_words

_LATIN_LETTERS = re.compile(rf"[aeo]|[a-z]{{2,{LONGEST_WORD}}}")
# Each enclitic, and about what share of words carry it.
_ENCLITICS = {"que": 0.03, "ne": 0.0003, "ue": 0.0003}
_COMMON, _FAMILIAR = 20.0, 3.0  # uses per million words

# Other words this short are not split from -st, or English would be: east, least.
_SHORT_HOSTS = {"ubi", "ibi", "ita", "mea", "tua", "sua", "quo", "qua", "iam", "tam", "res", "uia"}
# Comedy drops the e of -ne, and an s before it.
_CLIPPED_NE = {
    "egon": "ego", "tun": "tu", "mihin": "mihi", "tibin": "tibi", "itan": "ita", "adeon": "adeo",
    "satin": "satis", "satine": "satis", "uiden": "uides", "audin": "audis", "scin": "scis", "ain": "ais",
    "uin": "uis", "potin": "potis", "credin": "credis", "pergin": "pergis", "censen": "censes",
    "haben": "habes", "ualen": "uales", "iuben": "iubes", "abin": "abis", "sanun": "sanus",
    "certen": "certe", "ergon": "ergo", "meon": "meo", "tanton": "tanto", "nostin": "nosti",
    "dixtin": "dixti", "sicin": "sic", "sicine": "sic", "siccine": "sic", "etiamn": "etiam",
    "illen": "ille",
}  # fmt: skip

# Words that editors write as one or as two, by the forms of their parts.
_TWO_WORDS = """
    res publica, rei publicae, rei publice, rem publicam, re publica, res publicae, res publicas,
    rerum publicarum, rebus publicis, ius iurandum, iuris iurandi, iure iurando, iuri iurando,
    pater familias, patris familias, patri familias, patrem familias, patre familias, patres familias,
    patrum familias, patribus familias, mater familias, matris familias, matri familias, matrem familias,
    matre familias, matres familias, matrum familias, matribus familias
"""
COMPOUNDS = {(first, second): first + second for first, second in map(str.split, _TWO_WORDS.split(","))}


def _uses(form: str) -> float:
    return sum(readings(form).values()) + (LISTED_USES if form in listed_forms() else 0)


def split_enclitic(form: str) -> tuple[str, ...]:
    """A folded form as word and enclitic, if that is likelier than reading it whole."""
    if form in _CLIPPED_NE or (form.endswith("istin") and _uses(form[:-1]) > RARE):  # egon, uidistin
        return (_CLIPPED_NE.get(form, form[:-1]), "ne")
    if not form.endswith(("ue", "ne", "st")) or form.endswith(("tiue", "siue")) or form in listed_forms():
        return (form,)
    return _likelier_split(form)


def _split_est(form: str) -> tuple[str, ...]:
    """A form in -st as a word and an elided est, if it is one: factumst, opust."""
    host = max(form[:-2], form[:-1], key=_uses)
    least = FAR_FETCHED if len(host) > 4 else _FAMILIAR
    latin = host in _SHORT_HOSTS or (len(host) > 3 and _uses(host) > least)
    return (host, "est") if latin and host[-1] in "aeioms" and not _uses(form) else (form,)


@lru_cache(maxsize=2**17)
def _likelier_split(form: str) -> tuple[str, ...]:
    if form.endswith("st"):
        return _split_est(form)
    enclitic = next(enclitic for enclitic in _ENCLITICS if form.endswith(enclitic))
    host = form.removesuffix(enclitic)
    if len(host) < 2 and not (enclitic == "que" and host in ("a", "e", "o")):
        return (form,)
    whole, split = _uses(form), _uses(host)
    if enclitic == "que":
        return (host, enclitic) if split * _ENCLITICS[enclitic] >= whole else (form,)
    if (len(host) < 4 or enclitic == "ne" and host[-1] in "aeiou") and (split < _COMMON or whole > RARE):
        return (form,)  # far more often an ablative, a Greek name or chance: Zenone, Alcyone
    return (host, enclitic) if split * _ENCLITICS[enclitic] > whole else (form,)


def split_word(written: str) -> tuple[str, ...]:
    """The tokens of one written word: none for Greek or a stray letter, two if it ends in an enclitic.

    >>> split_word("populusque"), split_word("itaque"), split_word("λόγος")
    (('populus', 'que'), ('itaque',), ())
    """
    form = "est" if written == "st" else fold(written)  # factum'st, factum st
    return split_enclitic(form) if _LATIN_LETTERS.fullmatch(form) else ()


def tokenize(text: str) -> list[str]:
    """The folded tokens of a text.

    >>> tokenize("Arma virumque canō")
    ['arma', 'uirum', 'que', 'cano']
    """
    if not isinstance(text, str):
        raise LatinlabError(f"tokenize takes one string, not {type(text).__name__}. Try ' '.join(lines).")
    tokens: list[str] = []
    split = cache(split_word)
    for sentence in split_sentences(text):
        previous = ""
        for token in chain.from_iterable(map(split, written_words(sentence))):
            if (previous, token) in COMPOUNDS:
                tokens[-1] = COMPOUNDS[previous, token]
            else:
                tokens.append(token)
            previous = token
    return tokens
