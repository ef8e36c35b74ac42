"""Every public name. Editors and type checkers read this file, and so does lazy_loader."""

from . import evaluation as evaluation
from . import models as models
from . import plots as plots
from . import study as study
from . import text as text
from . import widgets as widgets
from .corpora import Corpus as Corpus
from .corpora import load_corpus as load_corpus
from .corpora import read_corpus as read_corpus
from .embedding import Embedding as Embedding
from .embedding import load_embedding as load_embedding
from .embedding import shipped as shipped
from .errors import LatinlabError as LatinlabError
from .errors import UnknownWordError as UnknownWordError
from .evaluation.analogies import analogy_answers as analogy_answers
from .evaluation.analogies import analogy_test as analogy_test
from .evaluation.change import sampling_noise as sampling_noise
from .evaluation.change import semantic_change as semantic_change
from .evaluation.entities import Tagged as Tagged
from .evaluation.entities import entity_f1 as entity_f1
from .evaluation.entities import train_tagger as train_tagger
from .evaluation.explain import shared_contexts as shared_contexts
from .evaluation.odd_one_out import odd_one_out_game as odd_one_out_game
from .evaluation.planting import plant_changes as plant_changes
from .evaluation.probe import relation_probe as relation_probe
from .evaluation.questions import analogy_pairs as analogy_pairs
from .evaluation.report import compare as compare
from .evaluation.score import Score as Score
from .evaluation.score import difference as difference
from .evaluation.spelling import spelling_baseline as spelling_baseline
from .evaluation.synonyms import synonym_test as synonym_test
from .evaluation.top_k import top_k_game as top_k_game
from .exercises import check as check
from .exercises.key import mark as mark
from .models import METHODS as METHODS
from .models import train as train
from .study.experiment import experiment as experiment
from .study.results import load_results as load_results
from .study.sweeps import sweep as sweep
from .subwords import ngrams as ngrams
from .text import lemmatize as lemmatize
from .text import tokenize as tokenize
from .widgets import explore as explore
from .wordlists.categories import read_categories as read_categories

__version__: str
