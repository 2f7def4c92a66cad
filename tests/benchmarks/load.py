"""A full room on one process, over loopback: python -m tests.benchmarks.load [LEARNERS] [ROUNDS]

Most learners are websocket clients that load the page and send what its scripts send. Two are
real browsers. They all share the machine with the server. Memory is read from Linux's /proc.
"""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
from playwright.async_api import async_playwright

from tests.browser.driver import PHONE, launch_chromium
from tests.browser.servers import COMMAND, free_port, running
from tests.browser.wire import Visitor

BROWSERS = 2
STEP_SECONDS = 2
FORGET_SECONDS = 18  # the server keeps a closed page for 15 s, and looks every 2 s
START = [[10, 60], [14, 60], [18, 60], [22, 60]]
_TIMED_PRESS = """(shown, name) => new Promise((resolve) => {
  const began = performance.now()
  new MutationObserver((_, observer) => {
    if (shown.ariaBusy !== "false") return
    observer.disconnect()
    resolve((performance.now() - began) / 1000)
  }).observe(shown, { attributes: true })
  shown.querySelector(`[data-action$="/${name}"]`).click()
})"""


def report(case, value, unit, most=None, note=""):
    verdict = "" if most is None else f"target {most:g} {'met' if value <= most else 'MISSED'}"
    print(f"{case:<56}{value:8.1f} {unit:<3} {verdict:<19}{note}".rstrip(), flush=True)


class Server:
    def __init__(self, address, process):
        self.address, self._folder = address, Path(f"/proc/{process.pid}")

    @property
    def megabytes(self):
        pages = int((self._folder / "statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    @property
    def busy_seconds(self):
        ticks = (self._folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


async def timed(awaitable):
    began = time.perf_counter()
    await awaitable
    return time.perf_counter() - began


async def join(server, room, count):
    """All at once, until each shows the room."""
    learners = [Visitor() for _ in range(count)]
    await asyncio.gather(*(each.open(server.address, f"room={room}") for each in learners))
    assert all("learner-bar" in each.page for each in learners)
    return learners


@asynccontextmanager
async def phones(link):
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        pages = [await browser.new_page(**PHONE) for _ in range(BROWSERS)]
        for page in pages:
            await page.goto(link)
            await page.wait_for_selector("html[data-ready]", state="attached")
        yield pages
        await browser.close()


async def follow(presenter, learners, pages):
    """From the presenter's press until the last screen has the step."""
    seconds = []
    for _ in range(8):
        began = time.perf_counter()
        await presenter.press("step")
        told = presenter.status
        await asyncio.gather(
            *(each.until(lambda each=each, told=told: each.status == told) for each in learners),
            *(page.get_by_text(told).wait_for() for page in pages),
        )
        seconds.append(time.perf_counter() - began)
        await asyncio.sleep(0.5)
    return seconds


async def take_turn(presenter, learners, pages):
    began = time.perf_counter()
    await presenter.press("Activity", 1)
    await asyncio.gather(*(each.sees("to place 4") for each in learners))
    seconds = time.perf_counter() - began
    places = np.random.RandomState(0).uniform(0, 70, (len(learners), 4, 2)).tolist()
    await asyncio.gather(*(each.click_plot(*at) for each, at in zip(learners, places, strict=True)))
    for page in pages:
        for across in (60, 100, 140, 300):
            await page.locator("[data-pointer]").tap(position={"x": across, "y": 60})
    return seconds


async def keep_stepping(learners, pages, times):
    """Each steps every 2 s from a moment of their own, and starts again at the end."""

    async def pace(press, delay):
        began, seconds = time.perf_counter() + delay, []
        for number in range(times):
            await asyncio.sleep(began + number * STEP_SECONDS - time.perf_counter())
            seconds.append(await press())
        return seconds

    def by_socket(learner):
        return lambda: timed(learner.press("Reset" if "Converged" in learner.status else "step"))

    def by_browser(page):
        async def press():
            is_done = "Converged" in await page.get_by_role("status").inner_text()
            return await page.locator(".lab").evaluate(_TIMED_PRESS, "Reset" if is_done else "step")

        return press

    presses = [*map(by_socket, learners), *map(by_browser, pages)]
    delays = np.random.RandomState(1).uniform(0, STEP_SECONDS, len(presses))
    return 1000 * np.array(await asyncio.gather(*map(pace, presses, delays)))


async def heavy_visitors(server):
    """PAM's elbow to K = 30 on 5,000 points, and a table of 100,000 rows."""
    rows = np.random.RandomState(2).normal(size=(100_000, 8)).round(4).tolist()
    table = "\n".join(["a,b,c,d,e,f,g,h", *(",".join(map(str, row)) for row in rows)]).encode()
    uploader = await Visitor().open(server.address, "lesson=your-data")
    sweeper = Visitor()

    async def begin():
        await sweeper.open(server.address, "lesson=kmeans&n=5000&method=pam&max_k=30")
        await uploader.upload("Open a file", "large.csv", table)

    return begin, (uploader, sweeper)


def report_steps(case, milliseconds, most):
    note = f"median {np.median(milliseconds):.0f}, worst {milliseconds.max():.0f}"
    report(case, np.percentile(milliseconds, 95), "ms", most, note)


async def own_copies(server, presenter, learners, empty):
    """The costliest thing that a room can do: everyone opens a whole lesson at once."""
    await presenter.press("Activity", 0)
    await asyncio.gather(*(each.sees("Try it myself") for each in learners))
    opened = asyncio.gather(*(each.press("Try it myself") for each in learners))
    report("Everyone presses Try it myself at once", await timed(opened), "s")
    await asyncio.gather(*(each.sees("Elbow at") for each in learners))
    report_steps(
        "  then steps every 2 s, 95th percentile", await keep_stepping(learners, [], 3), 150
    )
    report("  memory for each learner", (server.megabytes - empty) / len(learners), "MB", 5)
    await presenter.press("Activity", 1)
    await asyncio.gather(*(each.sees("Try again") for each in learners))


async def measure(server, count, rounds):
    presenter = await Visitor().open(server.address)
    await presenter.press("Start workshop")
    await presenter.click_plot(*START)
    room, empty, learners = presenter.room, server.megabytes, []

    async def arrive():
        learners[:] = await join(server, room, count)

    busy = server.busy_seconds
    report(f"{count} learners join at once", await timed(arrive()), "s", 20)
    report("  server's processor time", server.busy_seconds - busy, "s")
    async with phones(f"{server.address}?room={room}") as pages:
        busy = server.busy_seconds
        seconds = await follow(presenter, learners, pages)
        note = f"median {1000 * np.median(seconds):.0f}"
        report("A presenter's step reaches all, worst of 8", 1000 * max(seconds), "ms", 1000, note)
        each = (server.busy_seconds - busy) / len(seconds)
        report("  server's processor time a step", 1000 * each, "ms")
        report("Your turn reaches all", 1000 * await take_turn(presenter, learners, pages), "ms")
        busy = server.busy_seconds
        taken = await keep_stepping(learners, pages, 8)
        report_steps("Everyone steps every 2 s, 95th percentile", taken, 150)
        report_steps("  the real browsers alone", taken[count:], None)
        report(
            "  server's processor time a step",
            1000 * (server.busy_seconds - busy) / taken.size,
            "ms",
        )
        report("Memory for each learner", (server.megabytes - empty) / (count + BROWSERS), "MB", 5)

    levels = [server.megabytes]
    for _ in range(rounds - 1):
        for each in learners:
            each.close()
        await asyncio.sleep(FORGET_SECONDS)
        await presenter.press("New round")
        await arrive()
        await take_turn(presenter, learners, [])
        await asyncio.gather(*(each.press("Run to end") for each in learners))
        levels.append(server.megabytes)
    note = "full room: " + ", ".join(f"{level:.0f}" for level in levels)
    report(
        f"Memory gained over {rounds} rounds of joining and leaving",
        levels[-1] - levels[0],
        "MB",
        None,
        note,
    )

    # Not before the rounds, where the memory that it frees could hide a leak.
    await own_copies(server, presenter, learners, empty)
    begin, heavy = await heavy_visitors(server)
    taken, _ = await asyncio.gather(keep_stepping(learners, [], 6), begin())
    report_steps("Steps beside a heavy sweep and upload, 95th percentile", taken, 150)
    for each in (presenter, *learners, *heavy):
        each.close()


def main(count=100, rounds=5):
    port = free_port()
    command = [*COMMAND, "workshop", "--no-browser", "--address", "127.0.0.1", "--port", str(port)]
    with running(command, port) as process:
        asyncio.run(measure(Server(f"http://127.0.0.1:{port}/", process), count, rounds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
