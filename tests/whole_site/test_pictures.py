"""Saved pictures carry the words that the page lays over a plot."""

from xml.etree import ElementTree

import pytest

from centroid_lab.algorithms import finish
from centroid_lab.app.plots.lettering import Figure
from centroid_lab.app.site.share import ShareDialog
from centroid_lab.app.site.slides import animation, slides_of
from centroid_lab.app.state import links
from tests.whole_site.visitor import Controls, Visitor


def sharing(query):
    visitor = Visitor(links.read_query(query))
    visitor.site.open_dialog(ShareDialog)
    visitor.site.dialog.way = "pictures"
    visitor.site.prepare()
    return visitor


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def previewed(visitor):
    return words(visitor.site.rendering.html["slide"])


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("lesson=anything&start=1,8,15&step=2", {"separate", "becuase", "wird", "seperat"}),
        ("lesson=anything&data=typed&items=<b>%0A%26c%0Adog&start=0,1", {"<b>", "&c"}),
        ("lesson=beyond-means", {"mean", "median", "medoid", "your centre"}),
        ("lesson=preparing&tab=outliers", {"After: Drop beyond 3 SD", "spend →", "↑ visits"}),
        ("lesson=your-data", {"↑ PC2 (19%), mostly bill_depth_mm and bill_length_mm"}),
    ],
)
def test_a_picture_names_its_items_and_axes(query, wanted):
    assert wanted <= set(previewed(sharing(query)))


def test_each_of_several_plots_can_be_chosen():
    visitor = sharing("lesson=beyond-means&tab=compare&step=2")
    assert "k-means" in previewed(visitor)
    buttons = [each for _, each in Controls(visitor.html).found]
    second = [each for each in buttons if each.get("data-action", "").endswith("/Plot")][1]
    visitor.send(second["data-action"], second["value"])
    assert "k-medians" in previewed(visitor)


def test_a_frames_caption_is_the_narration_of_its_step():
    visitor = sharing("lesson=anything&start=1,8,15&step=2")
    parts = visitor.site.rendering.parts.values()
    (figure,) = (each for part in parts for each in part.exposed if isinstance(each, Figure))
    told = " ".join(words(animation(figure.scene, finish(slides_of(figure)))))
    assert "“becuz”" in visitor.narration
    assert visitor.narration in told
