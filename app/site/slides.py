"""A plot as files for slides. Python draws SVG, and the browser turns that into PNG."""

import base64
import io
import textwrap
import zipfile
from collections.abc import Callable
from functools import partial

from htpy import Node, div
from markupsafe import Markup

from centroid_lab.algorithms.work import Work
from centroid_lab.app.plots.lettering import Figure, Lettering
from centroid_lab.app.plots.picture import picture
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.narration import narrate
from centroid_lab.app.state.run import Run
from centroid_lab.app.ui.controls import button, choice
from centroid_lab.app.ui.layout import note, progress, row
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import action, exposed, part

MAX_FRAMES = 100
FRAME_SECONDS = 1.2
_WIDTH, _CAPTION = 750, 56


class Slides:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._title = ""  # of the chosen plot, where there are several
        self._frames_wanted = 0
        self._frames: list[bytes] = []

    def view(self) -> Node:
        figures = {figure.lettering.title: figure for figure in exposed(Figure)}
        if not figures:
            return note("This view cannot be saved as a picture.")
        figure = figures.get(self._title) or max(figures.values(), key=lambda each: each.is_main)
        scene, title = figure.scene, figure.lettering.title
        has_run = scene.run is not None and scene.run.k > 0
        received = action("frame", self._receive_frame)
        save = partial(button, icon="download")
        as_frames = partial(self._rasterise, received)
        is_busy = self._page.runner.busy("slides") or len(self._frames) < self._frames_wanted
        moment = scene.run and (scene.run.start, scene.run.step)
        titles = {each: each for each in figures}
        return [
            len(figures) > 1 and choice("Plot", titles, title, partial(setattr, self, "_title")),
            part("slide", (title, scene.points, moment), partial(_preview, figure)),
            row(
                save("Plot as PNG", partial(self._save_png, figure)),
                save("Run as PNG frames", partial(self._film, figure, as_frames), enabled=has_run),
                save(
                    "Run as an animation",
                    partial(self._film, figure, self._animate),
                    enabled=has_run,
                ),
            ),
            is_busy and progress("Drawing", None, self._cancel),
            note(
                "Frames come in a zip, one for each step. The animation is an SVG for web pages."
                if has_run
                else "Frames and animations need a run that you are stepping through."
            ),
        ]

    def _save_png(self, figure: Figure) -> None:
        svg = _svg(figure.scene, [_slide(figure.scene, figure.lettering)], 0)
        self._page.tell("savePng", name="centroid-lab.png", svg=svg)

    def _film(self, figure: Figure, then: Callable[[Scene, list[Markup]], None]) -> None:
        self._page.runner.start("slides", slides_of(figure), partial(then, figure.scene))

    def _animate(self, scene: Scene, slides: list[Markup]) -> None:
        self._page.download("centroid-lab.svg", animation(scene, slides), "image/svg+xml")

    def _rasterise(self, received: str, scene: Scene, slides: list[Markup]) -> None:
        self._frames_wanted, self._frames = len(slides), []
        self._page.tell("rasterise", action=received, svgs=[_svg(scene, [each]) for each in slides])

    def _receive_frame(self, content: str) -> None:
        if len(self._frames) >= self._frames_wanted:
            return
        self._frames.append(base64.b64decode(content))
        if len(self._frames) == self._frames_wanted:
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w") as archive:
                for number, frame in enumerate(self._frames):
                    archive.writestr(f"frame-{number:03}.png", frame)
            self._page.download("centroid-lab-frames.zip", packed.getvalue(), "application/zip")
            self._cancel()

    def _cancel(self) -> None:
        self._page.runner.cancel("slides")
        self._frames_wanted, self._frames = 0, []


def slides_of(figure: Figure) -> Work[list[Markup]]:
    """The scene's run from its start to its end. A very long one skips to its last step."""
    scene, lettering = figure.scene, figure.lettering
    assert scene.run is not None
    assert scene.replay is not None
    run = Run(Runner())
    run.begin(scene.run.task, scene.run.start)
    slides = [_slide(scene.replay(run), lettering, "The start.")]
    while run.can_step:
        run.forward()
        if len(slides) < MAX_FRAMES - 1 or run.converged:
            caption = narrate(run, figure.item, lettering.name_of)
            slides.append(_slide(scene.replay(run), lettering, caption))
        yield None
    yield slides


def animation(scene: Scene, slides: list[Markup]) -> str:
    """Shows each slide in turn, holds the last for twice as long, and starts again."""
    beats = len(slides) + 1
    timed = Markup(
        '<g visibility="hidden"><animate attributeName="visibility" values="hidden;visible;hidden" '
        'keyTimes="0;{:.5f};{:.5f}" calcMode="discrete" dur="{:.1f}s" repeatCount="indefinite"/>'
        "{}</g>"
    )
    ends = [*range(1, len(slides)), beats]
    return _svg(
        scene,
        [
            timed.format(begin / beats, end / beats, beats * FRAME_SECONDS, slide)
            for begin, (end, slide) in enumerate(zip(ends, slides, strict=True))
        ],
    )


def _preview(figure: Figure) -> Node:
    scene = figure.scene
    frame = Markup(
        '<svg class="picture" role="img" aria-label="The plot" viewBox="0 0 {} {}">{}</svg>'
    )
    return div(".slide")[frame.format(_WIDTH, _height(scene), _slide(scene, figure.lettering))]


def _slide(scene: Scene, lettering: Lettering, caption: str = "") -> Markup:
    height = _height(scene)
    line = Markup('<text x="12" y="{}" font-family="sans-serif" font-size="16">{}</text>')
    lines = textwrap.wrap(caption, 88, max_lines=2)
    return Markup('<svg width="{}" height="{}">{}</svg>{}{}').format(
        _WIDTH,
        height,
        picture(scene),
        lettering.svg(scene, _WIDTH, height),
        Markup().join(line.format(height + 24 + 20 * row, text) for row, text in enumerate(lines)),
    )


def _svg(scene: Scene, content: list[Markup], caption: int = _CAPTION) -> str:
    height = _height(scene) + caption
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(content)}</svg>'
    )


def _height(scene: Scene) -> int:
    left, bottom, right, top = scene.box
    return round(_WIDTH * (top - bottom) / (right - left))
