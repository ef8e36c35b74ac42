"""Build the lessons, with their saved outputs, as a site that needs no kernel and no network.

Sphinx and MyST-NB do the building. This module is also the Sphinx extension that writes formulas as MathML.
"""

import io
import json
import shutil
import tempfile
from pathlib import Path, PurePosixPath

import myst_nb
import nbformat
import plotly.offline
from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils
from sphinx.writers.html5 import HTML5Translator

from latinlab import __version__
from latinlab.course import lesson_files
from latinlab.course.folders import deliver

PAGES = Path(__file__).with_name("pages")
_PLOT = "application/vnd.plotly.v1+json"
_SETTINGS = {
    "project": "latinlab",
    "release": __version__,
    "extensions": [myst_nb.__name__, __name__],
    "nb_execution_mode": "off",
    "nb_merge_streams": True,
    "myst_enable_extensions": ["dollarmath", "deflist"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 3,
    "html_theme": "furo",
    "html_title": "Latin words as vectors",
    "html_math_renderer": "mathml",
    "html_static_path": ["static"],
    "html_css_files": ["site.css"],
    "html_js_files": ["plotly.min.js", "plots.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
}


def build_site(folder: str | Path, solutions: bool = True) -> list[str]:
    """Build the site in `folder`. Files that have been edited there stay, and are returned."""
    with tempfile.TemporaryDirectory(prefix="latinlab-") as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        _write_sources(source, solutions)
        with patch_docutils(), docutils_namespace():
            Sphinx(
                source, None, built, Path(scratch, "trees"), "html", dict(_SETTINGS), io.StringIO()
            ).build()
        files = {p.relative_to(built).as_posix(): p.read_bytes() for p in built.rglob("*") if p.is_file()}
    files[".nojekyll"] = b""  # without it, GitHub Pages leaves out the folder _static
    return deliver(files, folder, ".latinlab-site.json")


def _write_sources(source: Path, solutions: bool) -> None:
    shutil.copytree(PAGES, source)
    (source / "static/plotly.min.js").write_text(plotly.offline.get_plotlyjs(), encoding="utf-8")
    if not solutions:
        (source / "solutions.md").unlink()
    for name, content in lesson_files(solutions).items():
        (source / name).parent.mkdir(exist_ok=True)
        nbformat.write(_page(PurePosixPath(name), content), source / name)


def _page(name: PurePosixPath, lesson: bytes) -> nbformat.NotebookNode:
    """A lesson with its number in its title, and each plot as HTML: live on a screen, a picture on paper."""
    notebook = nbformat.reads(lesson.decode(), 4)
    number, heading = name.stem.partition("-")[0].lstrip("0"), notebook.cells[0]
    label = f"Solutions to lesson {number}." if name.parent.name else f"{number}."
    heading.source = heading.source.replace("# ", f"# {label} ", 1)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if _PLOT in (bundle := output.get("data", {})):
            figure = json.dumps(bundle[_PLOT]).replace("<", r"\u003c")  # so that no label can end the script
            picture = bundle.get("image/png", "").strip()
            still = (
                f'<img alt="A picture of the plot" src="data:image/png;base64,{picture}">' if picture else ""
            )
            html = f'<div class="plot">{still}<script type="application/json">{figure}</script></div>'
            output.data = {"text/html": html}
    return notebook


def setup(app: Sphinx) -> None:
    """Sphinx calls this. Browsers draw MathML themselves, whereas MathJax would come from the network."""
    app.add_html_math_renderer("mathml", (_formula, None), (_formula, None))


def _formula(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(convert(node.astext(), display="inline" if isinstance(node, nodes.math) else "block"))
    raise nodes.SkipNode
