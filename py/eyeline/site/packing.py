"""The classroom pack: a site in one zip, which works when its pages are opened from disk."""

import io
import re
import zipfile
from collections.abc import Mapping

from eyeline.language import tr

_FOLDER_LINK = re.compile(rb'(<a\b[^<>]*? href="\.[^"?#]*/)(?=["?#])')
_READ_ME = (
    tr("Unzip this whole folder, and then open index.html in a browser."),
    tr("It needs no network and no server, and installs nothing."),
    "",
    tr("To use it on phones, put the folder on any web server."),
    "",
)


def packed_site(files: Mapping[str, bytes], folder: str) -> bytes:
    pack = io.BytesIO()
    with zipfile.ZipFile(pack, "w") as archive:
        for path, content in {**files, "READ ME.txt": "\r\n".join(_READ_ME).encode()}.items():
            # On disk a link to a folder shows a list of its files.
            linked = _FOLDER_LINK.sub(rb"\1index.html", content) if path.endswith(".html") else content
            entry = zipfile.ZipInfo(f"{folder}/{path}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, linked, zipfile.ZIP_DEFLATED)
    return pack.getvalue()
