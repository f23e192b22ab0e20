"""What another site needs in order to show live figures."""

from collections.abc import Callable, Mapping

from eyeline.core.picture_files import data_url
from eyeline.core.scene import Scene
from eyeline.site.assets import assets
from eyeline.site.pages import kit_pages
from eyeline.widget.frames import finished_frame
from eyeline.widget.opening import open_scene
from eyeline.widget.state import compact


def kit_files(say: Callable[[str], None] = print) -> dict[str, bytes]:
    """The scripts, the engine, and the pages that a figure links to, by their paths within one folder."""
    return assets(say) | kit_pages()


def figure_frame(
    scene: Scene, side: str | None = None, step: int | None = None, pictures: Mapping[str, str] | None = None
) -> str:
    """The value of `data-frame`, from which a widget draws itself with no engine. It suits a page at any address.

    `pictures` are addresses from the script's folder. Without them, the frame holds the pictures themselves.
    """
    if pictures is None:
        pictures = {name: data_url(file) for name, file in scene.pictures().items()} if scene.origin.folder else {}
    return compact({**finished_frame(open_scene(scene, side, step), "./"), "pictures": pictures})
