"""Records the README's animation from the real app: ``python -m tests.record_animation``."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import Lab, launch_chromium
from tests.browser.servers import app_server
from tests.documents import ROOT

START = (0.12, 0.62), (0.36, 0.2), (0.58, 0.42), (0.62, 0.9)
GLIDE_FRAMES, GLIDE_MILLISECONDS = 6, 300
# A screenshot is slower than a frame, so the glide is held still and moved by hand.
SEEK = """(lab, time) => lab.getAnimations({subtree: true}).forEach((glide) => {
  glide.pause()
  time === null ? glide.finish() : (glide.currentTime = time)
})"""


def record(lab):
    """Each frame, with its milliseconds."""

    def frame():
        return Image.open(io.BytesIO(lab.page.screenshot())).convert("RGB")

    root = lab.frame.locator(".lab")
    lab.context.new_cdp_session(lab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    lab.frame.get_by_text("Elbow at").wait_for()
    yield frame(), 1200
    for share in START:
        lab.click_plot(share)
        root.evaluate(SEEK, None)
        yield frame(), 500
    while "Converged" not in lab.status.inner_text():
        if "moved" in lab.step().status.inner_text():
            for index in range(GLIDE_FRAMES):
                root.evaluate(SEEK, index * GLIDE_MILLISECONDS / GLIDE_FRAMES)
                yield frame(), GLIDE_MILLISECONDS // GLIDE_FRAMES
        root.evaluate(SEEK, None)
        yield frame(), 900
    yield frame(), 2000


def main():
    with app_server() as address, sync_playwright() as playwright:
        lab = Lab(launch_chromium(playwright)).open(address)
        frames, durations = zip(*record(lab), strict=True)
    # One palette for all, so that a frame holds only what changed.
    palette = Image.fromarray(np.vstack(frames[::5])).quantize(255)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    target = ROOT / "docs" / "kmeans.gif"
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"{target}: {len(frames)} frames, {target.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
