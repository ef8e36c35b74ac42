"""Guess the headword of a word that the dictionary lacks."""

from collections import Counter
from collections.abc import Container, Mapping

from latinlab.text.morphology import readings

_PREFIXES = """
    circum contra inter intro praeter subter super supra trans archi semi prae pre per pro con com dis sub
    ab ad co de ex im in ob re
""".split()

# Endings, and the endings of the headwords they could come from, likeliest first.
_DECLENSIONS = {
    "us os e": "us",
    "i o um orum is": "us um i",
    "i": "ius",
    "a ae am arum as is e": "a ae as es",
    "a": "um",
    "es is i em en e ibus ium um": "es is",
    "ana anae anam anas anarum": "anus",
    "ica icae icam icas icarum": "icus",
    "iua iuae iuam iuas iuarum": "iuus",
    "o on onis oni onem ona one ones onum onibus onas": "o on",
    "or oris ori orem ore ores orum oribus": "or",
    "as atis ati atem ate ates atum atibus": "as",
    "ns ntis nti ntem nte ntes ntium ntibus": "ns s",
    "is idis idi idem ida ide ides idos": "is",
    "x cis ci cem ce ces cibus": "x",
    "er ri ro rum": "er",
    "eus eos ea": "eus",
    "is i em e": "",  # Raguel, Raguelis
}
# The headword to assume when a form is all there is to go by; the longest ending that fits decides.
_LIKELIEST = {
    "us": "us i o um orum os",
    "a": "a ae am arum",
    "o": "onis oni onem one ones onum onibus are ari at ant atur antur abat abant auit auerunt auerat",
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
_DEFAULTS = {ending: head for head, endings in _LIKELIEST.items() for ending in endings.split()}
_HEADS: dict[str, list[str]] = {}
for _endings, _heads in _DECLENSIONS.items():
    for _ending in _endings.split():
        _HEADS.setdefault(_ending, []).extend(_heads.split(" "))
SHORTEST_STEM = 3


def _cuts(form: str) -> list[tuple[str, str]]:
    return [(form[:cut], form[cut:]) for cut in range(max(len(form) - 8, SHORTEST_STEM), len(form))]


def likeliest_headword(form: str) -> str:
    """The headword that the ending alone suggests."""
    return next((stem + _DEFAULTS[ending] for stem, ending in _cuts(form) if ending in _DEFAULTS), form)


def headwords(form: str) -> list[str]:
    """Every headword that this folded form could be declined from, itself included."""
    declined = [stem + head for stem, ending in _cuts(form) for head in _HEADS.get(ending, ())]
    return list(dict.fromkeys([likeliest_headword(form), form, *declined]))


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
    options = {form: headwords(form) for form in counts}
    support = Counter(head for heads in options.values() for head in heads)

    def merit(head: str) -> tuple[float, bool, int]:
        """The same for every form of a word, so that they all agree. Abstract nouns are a safe bet."""
        abstract = head.endswith(("tas", "tio", "sio", "tia"))
        return support[head] + 0.5 * (head in counts) + abstract, head.endswith("us"), -len(head)

    grouped = {}
    for form, heads in options.items():
        # A headword must be met in the text, or be the usual guess and explain a second form as well.
        credible = [head for head in heads if head in counts or (head == heads[0] and support[head] > 1)]
        grouped[form] = (
            heads[0]
            if credible == [form] and support[form] == 1 and counts[form] < 3
            else max(credible, key=merit)
        )
    return grouped
