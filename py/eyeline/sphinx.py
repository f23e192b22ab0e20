"""The Sphinx extension: `extensions = ["eyeline.sphinx"]` gives the `eyeline` directive."""

import shutil
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst.states import RSTState
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from eyeline import __version__
from eyeline.core.errors import SceneError, shown
from eyeline.integrations.blocks import NAME, Block, rst_blocks
from eyeline.integrations.diagrams import BrokenFigures, Page
from eyeline.integrations.figures import (
    CLASS,
    SCRIPT,
    STYLES,
    figure_kit,
    make_figure,
    opening_tag,
    picture_name,
    picture_size,
    write_pictures,
)
from eyeline.rendering import png
from eyeline.site import BuildError, wheel
from eyeline.site.output import MANIFEST, write_site
from eyeline.site.plugins import plugin_wheels

FOLDER = "eyeline"
_PRINT_SCALE = 3
log = logging.getLogger(__name__)


class scene(nodes.General, nodes.Element):
    """A figure in every form, because one doctree serves all builders. It has no text for the search to index."""


class EyelineDirective(SphinxDirective):
    """It declares no options and reads its own, since docutils would let a build pass with a misspelt one."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        source, line = self.get_source_info()
        _pages(self.env).setdefault(self.env.docname, True)
        try:
            figure = make_figure(self._block(line or self.lineno), self._page(source))
        except BrokenFigures as broken:
            return [_fault(self.env, fault) for fault in broken.faults]
        diagram = figure.diagram
        for file in diagram.files:
            self.env.note_dependency(str(file.absolute()))
        forms = {"svg": figure.svg, "print": figure.print_svg(), "alt": figure.alt, "given": dict(figure.attributes)}
        # Kept with the doctrees, since another builder may use those without reading the page again.
        write_pictures(figure.pictures, Path(self.env.doctreedir, FOLDER))
        node = nodes.figure("", scene("", pictures=list(figure.pictures), **forms), classes=[CLASS, *diagram.classes])
        self.set_source_info(node)
        if diagram.name:
            self.options = {"name": diagram.name}
            self.add_name(node)
        if not diagram.caption:
            return [node]
        words, messages = self.state.inline_text(diagram.caption, self.lineno)
        node += (caption := nodes.caption(diagram.caption, "", *words))
        self.set_source_info(caption)
        return [node, *messages]

    def _block(self, line: int) -> Block:
        if isinstance(self.state, RSTState):
            return replace(next(rst_blocks(self.block_text.split("\n"))), line=line)
        # MyST counts the blank line that it takes off the top.
        return Block(line, "".join(self.arguments), ("",) * self.content_offset + tuple(self.content))

    def _page(self, source: str | None) -> Page:
        """An included file's paths start from that file, if it is in the docs folder."""
        root, document = Path(self.env.srcdir), Path(self.env.doc2path(self.env.docname))
        path = Path(source or document).resolve()
        page = Page.at(path, root)
        return page if path.is_relative_to(root) else replace(page, folder=document.parent)


def _fit_to_builder(app: Sphinx, doctree: nodes.document, name: str) -> None:
    """A live figure for the web, a picture for a book, and words where there can be no picture."""
    builder = app.builder
    for node in list(doctree.findall(scene)):
        if not builder.supported_image_types:
            node.replace_self([nodes.paragraph(words, words) for words in node["alt"].split("\n\n")])
        elif _is_live(builder):
            node[:] = [_image(app, name, node["svg"], node["alt"], "svg")]
            _publish(app, node["pictures"])
        else:
            node.replace_self(
                _image(app, name, node["print" if builder.format == "latex" else "svg"], node["alt"], "png")
            )


def _publish(app: Sphinx, pictures: list[str]) -> None:
    kept, out = Path(app.doctreedir, FOLDER), Path(app.outdir, "_static", FOLDER)
    write_pictures({path: (kept / path).read_bytes() for path in pictures if not (out / path).exists()}, out)


def _image(app: Sphinx, document: str, svg: str, alt: str, suffix: str) -> nodes.image:
    """Sphinx copies it to the output as it does the author's own."""
    path = Path(app.doctreedir, FOLDER, picture_name(svg, suffix))
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(svg.encode() if suffix == "svg" else png(svg, _PRINT_SCALE))
    app.env.images.add_file(document, str(path))
    image = nodes.image("", uri=str(path), candidates={"*": str(path)}, alt=" ".join(alt.split()))
    # An SVG has its own width, and this one would become an inline style, which a strict policy refuses.
    if suffix == "png":
        image["width"] = f"{picture_size(svg)[0]}px"
        image["classes"].append("no-scaled-link")
    return image


def _is_live(builder: Builder) -> bool:
    """Books and help viewers are HTML too, and the JSON builder writes no page to put a script in."""
    return (
        builder.format == "html" and not getattr(builder, "embedded", True) and not hasattr(builder, "implementation")
    )


def _pages(env: BuildEnvironment) -> dict[str, bool]:
    """Each document that has figures, and whether all of them are sound."""
    pages: dict[str, bool] = vars(env).setdefault("eyeline_pages", {})
    return pages


def _fault(env: BuildEnvironment, fault: SceneError) -> nodes.Node:
    _pages(env)[env.docname] = False
    log.error("%s", SceneError(fault.cause, fault.place), location=f"{fault.file}:{fault.line or ''}")
    return nodes.error("", nodes.paragraph("", str(fault)))


def _catch_comments(app: Sphinx, doctree: nodes.document) -> None:
    """With one colon a directive is a comment, and its figure would go missing without a word."""
    for comment in doctree.findall(nodes.comment):
        first = comment.astext().partition("\n")[0]
        for block in rst_blocks([f".. {first}"]):
            if block.fault:
                _fault(app.env, SceneError(block.fault, file=shown(Path(comment.source or "")), line=comment.line))


def _take_plain_fences(app: Sphinx, config: Config) -> None:
    """So that a page of Markdown is the same under MyST as under MkDocs."""
    if "myst_fence_as_directive" in config:
        config["myst_fence_as_directive"] = {*config["myst_fence_as_directive"], NAME}


def _broken_pages(app: Sphinx, env: BuildEnvironment, *_: Any) -> list[str]:
    """They are read again until they are mended, so that a second build fails as the first did."""
    return [name for name, is_sound in _pages(env).items() if not is_sound]


def _forget(app: Sphinx, env: BuildEnvironment, name: str) -> None:
    _pages(env).pop(name, None)


def _merge(app: Sphinx, env: BuildEnvironment, names: list[str], other: BuildEnvironment) -> None:
    _pages(env).update({name: is_sound for name, is_sound in _pages(other).items() if name in names})


def _after_reading(app: Sphinx, env: BuildEnvironment) -> None:
    if _broken_pages(app, env):
        app.statuscode = 1
    if not _is_live(app.builder):
        return
    folder = Path(app.outdir, "_static", FOLDER)
    try:
        if _pages(env):
            write_site(figure_kit(log.info), folder)
        elif (folder / MANIFEST).exists():
            shutil.rmtree(folder)
    except BuildError as error:
        log.error("%s", error)
        app.statuscode = 1


def _add_script(app: Sphinx, name: str, template: str, context: Any, doctree: nodes.document | None) -> None:
    if doctree is not None and doctree.next_node(scene) is not None:
        app.add_js_file(f"{FOLDER}/{SCRIPT}", loading_method="defer")
        app.add_css_file(f"{FOLDER}/{STYLES}")


def _open(writer: HTML5Translator, node: scene) -> None:
    writer.body.append(opening_tag(node["given"]))


def _close(writer: HTML5Translator, node: scene) -> None:
    writer.body.append("</eyeline-scene>\n")


def _rules_stamp() -> int:
    """When the code of Eyeline or of a plugin changes, every figure must be checked and drawn again."""
    wheels = wheel.engine_wheel()
    with suppress(BuildError):  # It is reported when the kit is made.
        wheels |= plugin_wheels()
    return zlib.crc32(b"".join(wheels.values()))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive(NAME, EyelineDirective)
    app.add_node(scene, html=(_open, _close))
    app.connect("config-inited", _take_plain_fences)
    app.connect("doctree-read", _catch_comments)
    app.connect("env-get-outdated", _broken_pages)
    app.connect("env-purge-doc", _forget)
    app.connect("env-merge-info", _merge)
    app.connect("env-updated", _after_reading)
    app.connect("doctree-resolved", _fit_to_builder)
    app.connect("html-page-context", _add_script)
    return {
        "version": __version__,
        "env_version": _rules_stamp(),
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
