"""The analogy set, its scoring against gensim, and the probe."""

import re

import numpy as np
import pytest

from latinlab import text
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError
from latinlab.evaluation import analogies
from latinlab.evaluation.analogies import analogy_answers, analogy_test
from latinlab.evaluation.probe import relation_probe
from latinlab.evaluation.questions import analogy_pairs, read_analogies

SECTIONS = {section.name: section for section in read_analogies()}


def vectors_with(relations, noise, unit="form", dim=24):
    """Random vectors in which each relation's second words lie one offset from its first words."""
    rng = np.random.default_rng(0)
    vectors = {f"x{i}": rng.normal(size=dim) for i in range(300)}
    for name in relations:
        offset = rng.normal(size=dim)
        for first, second in analogy_pairs(name):
            start = vectors.setdefault(text.fold(first), rng.normal(size=dim))
            vectors[text.fold(second)] = start + offset + noise * rng.normal(size=dim)
    return Embedding(list(vectors), np.array(list(vectors.values())), unit=unit)


@pytest.fixture(scope="module")
def noisy():
    return vectors_with(["male-female", "past tense"], noise=1.3)


@pytest.fixture
def file(tmp_path):
    lines = []
    for name in ("male-female", "past tense"):
        lines += [f": {name}", *(" ".join(map(text.fold, q)) for q in SECTIONS[name].questions[::3])]
    (tmp_path / "questions.txt").write_text("\n".join([*lines, "amat amauit zzz zzzz"]), encoding="utf-8")
    return tmp_path / "questions.txt"


def test_the_set_is_large_enough():
    kinds = [section.kind for section in SECTIONS.values()]
    assert kinds.count("semantic") >= 8 and kinds.count("syntactic") >= 10
    questions = [question for section in SECTIONS.values() for question in section.questions]
    assert len(set(questions)) == len(questions) >= 5000
    assert all(len(set(map(text.fold, question))) == 4 for question in questions)


PRESENT = "3rd singular present active indicative"
GRAMMAR = {
    "comparative": ("nominative singular", "nominative singular masculine/feminine comparative"),
    "superlative": ("nominative singular", "nominative singular masculine superlative"),
    "plural": ("nominative singular", "nominative plural"),
    "accusative": ("nominative singular", "accusative singular"),
    "genitive plural": ("nominative singular", "genitive plural"),
    "ablative plural": ("nominative singular", "ablative plural"),
    "past tense": (PRESENT, "3rd singular perfect active indicative"),
    "imperfect": (PRESENT, "3rd singular imperfect active indicative"),
    "future": (PRESENT, "3rd singular future active indicative"),
    "plural verb": (PRESENT, "3rd plural present active indicative"),
    "infinitive": (PRESENT, "present active infinitive"),
    "passive": (PRESENT, "3rd singular present passive indicative"),
    "participle": (PRESENT, "present active participle nominative singular"),
    "subjunctive": (PRESENT, "3rd singular present active subjunctive"),
}


@pytest.mark.parametrize("name", [s.name for s in SECTIONS.values() if s.kind == "syntactic"])
def test_morphology_agrees_with_the_lexicon(name):
    def agrees(first, second):
        if (
            name == "adverb"
        ):  # no paradigm has them, but the genitive gives them: alti, alte; fortis, fortiter
            genitives = [
                text.fold(form)
                for form, found in text.paradigm(first)
                if found.startswith("genitive singular")
            ]
            rules = [("i$", "e"), ("(?<=nt)is$", "er"), ("(?<!nt)is$", "iter")]
            return text.fold(second) in {re.sub(old, new, form) for form in genitives for old, new in rules}
        wanted = list(zip(map(text.fold, (first, second)), GRAMMAR[name], strict=True))
        return any(
            all(
                any(text.fold(form) == word and found.startswith(grammar) for form, found in forms)
                for word, grammar in wanted
            )
            for forms in map(text.paradigm, text.candidates(first))
        )

    assert [pair for pair in analogy_pairs(name) if not agrees(*pair)] == []


def test_the_halves_share_no_pair():
    for dev, test in zip(read_analogies(half="dev"), read_analogies(half="test"), strict=True):
        assert not set(dev.pairs) & set(test.pairs)
        assert sorted(dev.pairs + test.pairs) == sorted(SECTIONS[dev.name].pairs)


@pytest.mark.filterwarnings("ignore:Call to deprecated")
@pytest.mark.parametrize("cosines", [analogies._COSINES, 2000])
def test_answers_and_ranks_equal_gensims(noisy, file, monkeypatch, cosines):
    monkeypatch.setattr(analogies, "_COSINES", cosines)
    gensim = noisy.to_gensim()
    answers = analogy_answers(noisy, file)
    for q in answers[answers.covered].itertuples():
        add, mul = (
            [word for word, _ in method([q.b, q.c], [q.a], topn=5)]
            for method in (gensim.most_similar, gensim.most_similar_cosmul)
        )
        near = [word for word, _ in gensim.most_similar(q.c, topn=3) if word not in (q.a, q.b)]
        assert text.fold(q.answer) == add[0]
        assert min(q.rank, 6) == [*add, q.d].index(q.d) + 1
        assert min(q.cosmul_rank, 6) == [*mul, q.d].index(q.d) + 1
        assert (q.baseline_rank == 1) == (near[0] == q.d)
    total = analogy_test(noisy, file).set_index("section").loc["total"]
    assert 0.2 < total.accuracy < 0.9
    assert total.accuracy == pytest.approx(gensim.evaluate_word_analogies(file)[0])


def test_an_unknown_word_is_named_and_lowers_coverage(noisy, file):
    table = analogy_test(noisy, file)
    total = table.iloc[-1]
    assert "zzz" in table.note and total.coverage == pytest.approx(1 - 1 / total.questions)
    assert total.strict == pytest.approx(total.accuracy * total.coverage)


def test_inputs_left_in_are_given_as_answers(noisy, file):
    kept = analogy_answers(noisy, file, keep_inputs=True).query("covered")
    gensim = noisy.to_gensim()
    for q in kept.head(40).itertuples():
        target = gensim.get_mean_vector([q.a, q.b, q.c], weights=[-1, 1, 1])
        assert text.fold(q.answer) == gensim.similar_by_vector(target, topn=1)[0][0]
    assert (kept.answer.map(text.fold) == kept.c).any()


def test_lemma_vectors_get_no_syntactic_score(file):
    lemmas = vectors_with(["male-female", "past tense"], noise=0, unit="lemma")
    for path in (None, file):  # the file does not say which section is which
        table = analogy_test(lemmas, path).set_index("section")
        assert table.accuracy[["past tense", "syntactic"]].isna().all()
        assert table.remark["past tense"] == "needs vectors of forms"
        assert table.accuracy["male-female"] > 0.95 and table.accuracy["total"] == table.accuracy["semantic"]
    with pytest.raises(LatinlabError, match="vectors of forms"):
        relation_probe(lemmas, "past tense")


def test_vectors_that_know_nothing_score_nothing(noisy, file):
    alike = Embedding(noisy.words, np.ones_like(noisy.vectors), unit="form")
    assert analogy_test(alike, file).iloc[-1].top5 == 0
    strangers = analogy_test(Embedding(["x1", "x2"], np.eye(2)), file).iloc[-1]
    assert strangers.coverage == 0 and np.isnan(strangers.accuracy)


@pytest.mark.parametrize(
    ("content", "message"), [("", "no questions"), (": a\nvir femina rex regina\nvir rex\n", "line 3")]
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "q.txt").write_text(content, encoding="utf-8")
    with pytest.raises(LatinlabError, match=message):
        read_analogies(tmp_path / "q.txt")


def test_the_probe_finds_a_relation_that_noise_hides_from_the_offset(noisy):
    row = relation_probe(noisy, "male-female").iloc[0]
    assert row.probe > row.offset + 0.15


def test_the_probe_finds_nothing_in_random_vectors(noisy):
    shuffled = Embedding(noisy.words, np.random.default_rng(1).permutation(noisy.vectors), unit="form")
    assert relation_probe(shuffled, "male-female").probe[0] < 0.15


def test_a_question_above_the_first_section_is_refused_and_a_heading_may_end_in_its_colon(tmp_path):
    file = tmp_path / "questions.txt"
    file.write_text("vir femina rex regina\n: kin\npater mater frater soror", encoding="utf-8")
    with pytest.raises(LatinlabError, match="line 1: this question has no section"):
        read_analogies(file)
    file.write_text("Homework\n: a\nvir femina rex regina\nkin:\npater mater frater soror", encoding="utf-8")
    assert [(section.name, len(section.questions)) for section in read_analogies(file)] == [
        ("a", 1),
        ("kin", 1),
    ]
