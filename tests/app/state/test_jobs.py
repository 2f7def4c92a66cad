import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from centroid_lab.app.state.jobs import BackgroundRunner, once
from centroid_lab.app.state.playground import PlaygroundState


def on_a_loop(scenario):
    """On a thread of its own, because Playwright may be holding this one's loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(lambda: asyncio.run(scenario())).result()


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def counting(up_to):
    for number in range(1, up_to + 1):
        time.sleep(0.002)
        yield number
    yield None


def test_work_waits_for_the_page_and_its_last_result_always_arrives():
    async def scenario():
        runner, results = BackgroundRunner(lambda change: change()), []
        runner.start("job", counting(100), results.append)
        await asyncio.sleep(0.05)
        assert (results, runner.busy("job")) == ([], True)
        runner.wake()
        await until(lambda: not runner.busy("job"))
        return results

    results = on_a_loop(scenario)
    assert results[-1] == 100
    assert len(results) > 1


def test_a_result_already_on_its_way_is_dropped_when_its_job_is_replaced():
    async def scenario():
        queued, results = [], []
        runner = BackgroundRunner(queued.append)
        runner.wake()
        runner.start("job", once(lambda: "old"), results.append)
        await until(lambda: queued)
        runner.start("job", once(lambda: "new"), results.append)
        while runner.busy("job"):
            await until(lambda: queued)
            queued.pop(0)()
        return results

    assert on_a_loop(scenario) == ["new"]


def test_an_error_in_the_work_is_raised_where_the_page_can_show_it():
    async def scenario():
        queued = []
        runner = BackgroundRunner(queued.append)
        runner.wake()
        runner.start("job", once(lambda: int("x")), print)
        await until(lambda: queued)
        with pytest.raises(ValueError, match="invalid literal"):
            queued[0]()
        return runner.busy("job")

    assert on_a_loop(scenario) is False


def test_loading_three_points_during_play_stops_it_and_reduces_k():
    async def scenario():
        runner = BackgroundRunner(lambda change: change())
        runner.wake()
        state = PlaygroundState(runner, n=50)
        state.place_by_rule("random", 5)
        state.run.toggle_play()
        state.use_points([[0, 0], [1, 1], [5, 5]])
        assert state.elbow.curve is None
        await until(lambda: not state.elbow.working)
        return state

    state = on_a_loop(scenario)
    assert (state.run.playing, state.run.k, list(state.elbow.curve.ks)) == (False, 3, [1, 2, 3])
    assert state.remark == "There are only 3 distinct points. K is now 3."
