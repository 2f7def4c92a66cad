"""The home page as plain HTML, to show while Python loads in the browser."""

import re
from collections.abc import Mapping

from centroid_lab.app.lessons.kmeans import KMeansLesson
from centroid_lab.app.plots.picture import picture
from centroid_lab.app.site.site import Site
from centroid_lab.assets import read_folder


def first_picture(query: Mapping[str, str]) -> str:
    """The real page and its styles, with the first plot as an SVG that has `data-early-clicks`."""
    site = Site(query)
    site.prepare()
    lesson, parts = site.lesson, site.rendering.html
    assert isinstance(lesson, KMeansLesson)

    def filled(name: str) -> str:
        return re.sub(
            r'data-part="([^"]+)">', lambda found: found[0] + filled(found[1]), parts[name]
        )

    slot = f'data-plot="{lesson.plot.canvas.plot.id}">'
    plot = str(picture(lesson.scene())).replace("<svg", "<svg data-early-clicks", 1)
    page = filled("").replace(slot, slot + plot)
    return f'<style>{read_folder("styles")}</style><div class="lab">{page}</div>'
