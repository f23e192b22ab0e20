"""A scene as a figure for a book: a picture file, and the same thing in words."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from eyeline.core.picture_files import data_url
from eyeline.draw import sheet
from eyeline.draw.markup import join

if TYPE_CHECKING:
    from eyeline.core.scene import Scene, Verdict


@dataclass(frozen=True)
class Figure:
    scene: "Scene"
    verdict: "Verdict | None"
    """One that the scene's side may be told."""
    is_step: bool

    @property
    def title(self) -> str:
        return self.scene.title or self.scene.system.title

    def svg(self, for_print: bool) -> str:
        picture, verdict = self.scene.picture(), self.verdict
        if verdict and self.is_step:
            picture = replace(picture, layers={**picture.layers, "trace": join(mark.draw() for mark in verdict.trace)})
        caption = verdict.headline if verdict else ""
        drawn = sheet.document(picture, self.title, caption, self.describe(), self.scene.worded, for_print=for_print)
        return sheet.embedding(drawn, self._address) if self.scene.origin.folder else drawn

    def _address(self, name: str) -> str:
        return data_url(self._pictures[name])

    @cached_property
    def _pictures(self) -> dict[str, bytes]:
        return self.scene.pictures()

    def describe(self) -> str:
        """The verdict comes first, so that a listener can stop there."""
        known, verdict = self.scene.known, self.verdict
        opening = self.title if self.title[-1] in ".?!" else f"{self.title}."
        account = map(known.worded, known.system.account(known.position.under(self.scene.view.options), known.view))
        findings = [f for f in verdict.findings if f.text not in verdict.headline] if verdict else []
        reasons = " ".join(f"{f.test}: {f.text}" if f.test else f.text for f in findings)
        paragraphs = [f"{opening} {verdict.headline}" if verdict else opening, *account, reasons and f"Why: {reasons}"]
        return "\n\n".join(filter(None, paragraphs))
