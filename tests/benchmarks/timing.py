"""Times our code and a peer's in turns, so that both meet the same machine."""

import statistics
import time


def side_by_side(*contenders, repeats=5):
    """The median seconds of each function, after one warm-up call of each."""
    seconds = [[] for _ in contenders]
    for _ in range(repeats + 1):
        for contender, taken in zip(contenders, seconds, strict=True):
            began = time.perf_counter()
            contender()
            taken.append(time.perf_counter() - began)
    return [statistics.median(taken[1:]) for taken in seconds]


def report(case, ours, peer, target=None, note=""):
    """Print one line: both times, their ratio, and whether the target ratio is met."""
    ratio = peer / ours
    line = f"{case:<46} ours {ours * 1e3:8.1f} ms  peer {peer * 1e3:9.1f} ms  {ratio:6.1f}x"
    if target is not None:
        line += f"  target {target}x {'met' if ratio >= target else 'MISSED'}"
    print(f"{line}  {note}".rstrip(), flush=True)
