"""A made-up language with no plain Latin letter, in which any English that is left stands out.

As a script, it writes that language's .po file to the given path.
"""

import re
import string
import sys
from pathlib import Path

from babel.messages import Catalog, pofile

from eyeline.language.po import BLANK, LINK, TAG
from eyeline.translating.texts import interface_texts

ACCENTED = str.maketrans(string.ascii_letters, "áƀçðéƒĝĥíĵķĺḿñóṕǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹḾÑÓṔǪŔŠŢÚṼŴẊÝŽ")
KEPT = re.compile(rf"({BLANK.pattern}|{TAG.pattern}|{LINK.pattern}|&#?\w+;)")


def accented(text):
    return "".join(part if odd % 2 else part.translate(ACCENTED) for odd, part in enumerate(KEPT.split(text)))


def write_pseudo(path):
    catalogue = Catalog(locale="eo", fuzzy=False)
    for _, text in interface_texts():
        forms = text.forms if text.forms[1:] else text.forms[0]
        own = tuple(map(accented, text.forms)) if text.forms[1:] else accented(forms)
        catalogue.add(forms, own, context=text.context)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue)
    return path


if __name__ == "__main__":
    write_pseudo(Path(sys.argv[1]))
