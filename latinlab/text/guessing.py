"""Guess the headword of a word that the dictionary lacks."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from functools import cache

from latinlab.text.folding import blur, loosen
from latinlab.text.morphology import SHORT, headwords_known, readings

_PREFIXES = """
    circum contra inter intro praeter subter super supra trans archi semi prae pre per pro con com dis sub
    ab ad co de ex im in ob re
""".split()

# Endings, and the endings of the headwords they could come from, likeliest first.
_DECLENSIONS = {
    "us os e": "us",
    "i o um orum is": "us um",
    "orum is os": "i",
    "i": "ius",
    "a ae am arum as is e": "a ae as es",
    "a": "um",
    "es is i em en e ibus ium um": "es is",
    **{
        f"{stem}a {stem}ae {stem}am {stem}as {stem}arum {stem}e": f"{stem}us"
        for stem in ("an", "ic", "iu", "os", "ac", "ae", "ari", "ori", "at")
    },
    "u": "us um",
    "o on onis oni onem ona one ones onum onibus onas": "o on",
    "or oris ori orem ore ores orum oribus": "or",
    "as atis ati atem ate ates atum atibus": "as",
    "ns ntis nti ntem nte ntes ntium ntibus": "ns s",
    "is idis idi idem ida ide ides idos idas idum": "is",
    "x cis ci cem ce ces cibus ca cas": "x",
    "ontis onti ontem onta onte": "on",
    "as atis ati atem ates atum atibus atium": "ates",
    "ma matis mati mate mata matum matibus": "ma",
    "er ri ro rum": "er",
    "eus eos ea eu": "eus",
    "is i em e": "",  # Raguel, Raguelis
}
# The headword to assume when a form is all there is to go by; the longest ending that fits decides.
_LIKELIEST = {
    "us": "us i o um orum os u",
    "anus": "ana anae anam anas ane anis",
    "arius": "ariis",
    "a": "a ae am arum",
    "o": """onis oni onem one ones onum onibus are at ant atur antur abat abant auit auerunt auerat auerit
        auerimus etur""",
    "or": "oris ori orem ore ores oribus",
    "tas": "tatis tati tatem tate tates tatum tatibus",
    "ensis": "ensi ensem ense enses ensium ensibus",
    "alis": "ali alem ale ales alia alium alibus",
    "bilis": "bili bilem bile biles bilia bilium bilibus",
    "ns": "ntis ntem nte ntes ntibus",
    "es": "em en",
    "issimus": "issima issimae issimam",
    "tio": "tio cio cionis cioni cionem cione ciones cionum cionibus",
}
# Looser still, so followed only to a headword that the dictionary lists: Greek cases, and one of a people.
_IRREGULAR = {
    "an": "a as", "en": "es e", "in": "is", "im": "is", "yn": "ys", "on": "us os", "as": "es", "a": "es e ae",
    "es": "e", "us": "i os", "um": "i", "o": "i ones",
}  # fmt: skip
_DEFAULTS = {ending: head for head, endings in _LIKELIEST.items() for ending in endings.split()}
_HEADS: dict[str, list[str]] = {}
for _endings, _heads in _DECLENSIONS.items():
    for _ending in _endings.split():
        _HEADS.setdefault(_ending, []).extend(_heads.split(" "))
SHORTEST_GUESSED_STEM = 3
LONG_NAME = 8  # letters; shorter names that differ by a vowel are too often different names
UNDECLINED = 10  # a word met this often in one form and in no other is taken as it stands: Iericho
_LATINISED = re.compile("(?<=[bcdfgpt])us$", re.MULTILINE)
_GERMANIC_W = re.compile("^(?:uu|gw)(?=[aeio])")  # Vualpertus, Gwido


def _cuts(form: str) -> list[tuple[str, str]]:
    return [(form[:cut], form[cut:]) for cut in range(max(len(form) - 8, SHORTEST_GUESSED_STEM), len(form))]


def likeliest_headword(form: str) -> str:
    """The headword that the ending alone suggests."""
    return next((stem + _DEFAULTS[ending] for stem, ending in _cuts(form) if ending in _DEFAULTS), form)


def headwords(form: str) -> list[str]:
    """Every headword that this folded form could be declined from, itself included."""
    declined = [stem + head for stem, ending in _cuts(form) for head in _HEADS.get(ending, ())]
    return list(dict.fromkeys([likeliest_headword(form), form, *declined]))


def irregular_headwords(form: str) -> list[str]:
    """Further headwords that are worth a look in the dictionary: Ulixes for Ulixen, Vandali for Vandalus."""
    cuts = (cut for cut in (1, 2) if len(form) - cut >= SHORTEST_GUESSED_STEM)
    return [form[:-cut] + head for cut in cuts for head in _IRREGULAR.get(form[-cut:], "").split()]


def compound(form: str) -> str | None:
    """The lemma of a known word behind a prefix: superexaltauit is super + exalto."""
    for prefix in filter(form.startswith, _PREFIXES):
        if len(form) - len(prefix) > 4:
            found = {lemma: uses for lemma, uses in readings(form[len(prefix) :]).items() if lemma.islower()}
            lemma = max(found, key=found.__getitem__, default="")
            if lemma[:1] == form[len(prefix)]:
                return ("prae" if prefix == "pre" else prefix) + lemma
    return None


def group_unlisted(counts: Mapping[str, int], names: Container[str]) -> dict[str, str]:
    """Form -> the headword that explains most of these forms, none of which the dictionary can read."""
    spelt = {form: _GERMANIC_W.sub("w", form) for form in counts}
    options, met = {form: headwords(spelt[form]) for form in counts}, set(spelt.values())
    support = Counter(head for heads in options.values() for head in heads)

    def merit(head: str) -> tuple[float, bool, bool, int]:
        """The same for every form of a word, so that they all agree. Abstract nouns are a safe bet."""
        abstract = head.endswith(("tas", "tio", "sio", "tia"))
        nominative = head in met and likeliest_headword(head) == head
        people = head.endswith("i")  # it explains as much as the singular only if no singular is met
        return support[head] + 0.5 * nominative + abstract, people, head.endswith("us"), -len(head)

    grouped = {}
    for form, heads in options.items():
        wider = heads + irregular_headwords(form)
        known = [head for head in wider if (head.title() if form in names else head) in headwords_known()]
        # Any other headword must be met in the text, or be the usual guess.
        guess = support[heads[0]] > 1 or counts[form] < UNDECLINED
        credible = [head for head in heads if head in met and support[head] > 1] + heads[:1] * guess
        choices = known or credible or [spelt[form]]
        grouped[form] = max(choices, key=merit) if len(choices) > 1 else choices[0]
    return _commonest_spellings(grouped, counts)


def _name_keys(heads: list[str]) -> list[str]:
    """What the spellings of a headword share: Tancredus and Tancridus, Aelfred and Aelfredus."""
    stems = _LATINISED.sub("", "\n".join(heads))
    keys = zip(blur(stems).split("\n"), loosen(stems).split("\n"), strict=True)
    return [blurred if len(loose) >= LONG_NAME else loose for blurred, loose in keys]


@cache
def _known_names() -> dict[str, str]:
    names = sorted(head.lower() for head in headwords_known() if head.istitle() and len(head) >= LONG_NAME)
    return dict(zip(_name_keys(names), names, strict=True))


def _commonest_spellings(grouped: dict[str, str], counts: Mapping[str, int]) -> dict[str, str]:
    """Headwords that differ only as scribes do give way to the dictionary's, or else to the commonest."""
    totals: Counter[str] = Counter()
    for form, head in grouped.items():
        if len(head) > SHORT and headwords_known().isdisjoint((head, head.title())):
            totals[head] += counts[form]
    heads = sorted(totals, key=lambda head: (totals[head], head))
    keys = dict(zip(heads, _name_keys(heads), strict=False))
    commonest = {key: head for head, key in keys.items()}
    known = {head: _known_names().get(key) for head, key in keys.items() if len(head) >= LONG_NAME}
    usual = {head: known.get(head) or commonest[key] for head, key in keys.items()}
    return {form: usual.get(head, head) for form, head in grouped.items()}
