"""A verdict and its reasons as HTML."""

import json
from collections.abc import Sequence

from eyeline.core.rules import BASES, Finding
from eyeline.core.scene import Verdict
from eyeline.core.steps import Tip
from eyeline.draw.art import BADGES, EYE
from eyeline.draw.marks import Mark
from eyeline.draw.markup import Markup, join, tag
from eyeline.draw.picture import icon


def headline(text: str, tone: str, *, is_question: bool = False) -> Markup:
    word, colon, rest = text.partition(":")
    badge = EYE if tone == "open" and not is_question else BADGES[tone]
    words = tag("span", tag("b", word, colon), rest) if colon else tag("span", text)
    return tag("p", icon(badge, size=23), words, class_=f"headline tone-{tone}")


def citation(finding: Finding, reference: str) -> Markup:
    link = tag("a", finding.rule, href=f"{reference}#{finding.rule}")
    basis = tag("span", finding.basis, class_=f"basis basis-{finding.basis}", title=BASES[finding.basis])
    return tag("span", link, " ", basis, class_="cite")


def reasons(verdict: Verdict, tips: Sequence[Tip], reference: str, *, has_marks: bool) -> tuple[Markup, Markup]:
    """The lists under the verdict, and the hidden map layer that their items light up."""
    marks: list[Markup] = []

    def item(shapes: Sequence[Mark], *content: str) -> Markup:
        marks.append(tag("g", *(shape.draw() for shape in shapes if has_marks), data_mark=len(marks), display="none"))
        return tag("li", *content, data_lights=len(marks) - 1)

    def cited(finding: Finding) -> Markup:
        outcome = tag("span", " passes" if finding.passed else " fails", class_="unseen")
        badge = icon(BADGES["good" if finding.passed else "bad"], size=23)
        test = join([badge, tag("b", finding.test, outcome, ":"), " "]) if finding.test else ""
        return item(finding.marks, tag("span", test, finding.text), " ", citation(finding, reference))

    def offered(tip: Tip) -> Markup:
        button = tag("button", "Try it", type="button", data_actions=json.dumps(tip.actions))
        return item(tip.marks, tag("span", tip.text), " ", button if tip.actions else "")

    lists = {
        "Why": [cited(finding) for finding in verdict.findings],
        "Close call": [offered(tip) for tip in tips if not tip.actions],
        "What would change it": [offered(tip) for tip in tips if tip.actions],
        "In other games": [cited(reading) for reading in verdict.readings],
    }
    html = join(
        join([tag("p", title, class_="heading"), tag("ul", *items, class_="findings", aria_label=title)])
        for title, items in lists.items()
        if items
    )
    return html, join(marks)
