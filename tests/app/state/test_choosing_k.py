from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_samples

from centroid_lab.algorithms import METHODS, adjusted_rand, elbow, finish
from centroid_lab.app.state.choosing_k import quiz, story
from centroid_lab.app.state.choosing_k.presets import PRESETS, moral_of, preset_like
from centroid_lab.app.state.choosing_k.state import ChoosingKState
from centroid_lab.app.state.choosing_k.subject import Setting, subject_of
from centroid_lab.app.state.choosing_k.sweeps import SharedWork, sweep
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.saved import Fields
from centroid_lab.assets import read_asset


class Paced(Runner):
    """Hands over a job's results only when asked."""

    def __init__(self):
        super().__init__()
        self.jobs = {}

    def start(self, name, work, on_result):
        self.jobs[name] = filter(None, work), on_result

    def busy(self, name):
        return name in self.jobs

    def cancel(self, name):
        self.jobs.pop(name, None)

    def advance(self, name, results=None):
        work, on_result = self.jobs[f"choosing-k {name}"]
        for result in islice(work, results):
            on_result(result)


def opened(runner=None, **texts):
    state, fields = ChoosingKState(runner), Fields({k: str(text) for k, text in texts.items()})
    state.load(fields)
    return state, fields.notices


def example(name):
    state = ChoosingKState()
    state.choose_preset(name)
    return state


def picks(state):
    return {opinion.check: opinion.k for opinion in state.sweep.verdict.opinions}


def test_a_guess_shows_its_own_clusters_and_new_points_ask_again():
    state, _ = opened()
    assert not state.reveal
    state.make_guess(3)
    assert len(state.fit.centers) == 3
    assert story.checks(state).startswith("You guessed 3. The best-supported K is 4.")
    state.change(method="kmedians")
    assert (state.guess, state.reveal) == (3, True)
    state.new_points()
    assert (state.guess, state.reveal, state.seed) == (0, False, 1)


def test_no_clusters_is_the_right_guess_for_noise():
    state = example("noise")
    state.make_guess(1)
    assert story.checks(state).startswith("You guessed no clusters. The verdict agrees.")


def test_the_elbow_works_on_one_example_and_needs_help_on_another():
    assert picks(example("clear"))["the elbow"] == 4
    blurred = example("blurred")
    assert picks(blurred)["the elbow"] is None
    assert blurred.sweep.verdict.k == picks(blurred)["Calinski-Harabasz"] == 6
    assert picks(blurred)["the gap"] == 6


def test_a_hundred_clusters_are_found_though_the_curve_and_the_textbook_rule_stop_early():
    state = example("hundred")
    found = state.sweep.final
    assert state.sweep.verdict.k == found.elbow.best_k == 100
    assert found.elbow.costs[19] < 0.05 * found.elbow.costs[0]
    assert found.gap.textbook_k < 10


def test_noise_tempts_every_check_that_has_no_noise_to_compare_with():
    state = example("noise")
    assert state.sweep.verdict.k is None
    assert picks(state)["Calinski-Harabasz"] > 1
    assert picks(state)["stability over subsamples"] > 1
    assert np.nanmean(state.sweep.final.silhouettes) == pytest.approx(0.4, abs=0.02)


def test_one_cloud_is_stable_and_is_still_no_evidence():
    state, _ = opened(tab="stability")
    state.show_stable_noise()
    assert state.sweep.verdict.k is None
    assert state.stability.scores[1] > 0.9
    assert "no clusters at all" in story.stability(state)


def test_the_penguins_split_into_gentoo_and_the_rest(tmp_path):
    (tmp_path / "penguins.csv").write_text(read_asset("data/penguins.csv"))
    species = pd.read_csv(tmp_path / "penguins.csv").dropna(subset="body_mass_g").species
    state = example("penguins")
    assert state.sweep.verdict.k == 2
    assert adjusted_rand(state.fit.labels, species == "Gentoo") == 1
    assert state.sweep.final.elbow.costs[2] == pytest.approx(379.392503)


def test_an_examples_moral_is_told_only_of_that_very_data():
    assert [preset_like(each.setting) for each in PRESETS.values()] == list(PRESETS)
    other = Setting(clusters=6, spread=2.5, seed=2)
    assert (preset_like(other), moral_of(other)) == ("blurred", "")


def test_a_verdict_that_misses_or_raises_a_false_alarm_says_so():
    moons, _ = opened(data="moons")
    assert story.truth(moons, moons.sweep.verdict).endswith("2 groups, so the verdict misses.")
    fooled, _ = opened(data="uniform", seed=18)
    assert "false alarm" in story.truth(fooled, fooled.sweep.verdict)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gets_a_verdict_a_consensus_and_an_error_of_zero(method):
    state, notices = opened(method=method, n=80, max_k=6, tab="inside")
    assert (state.method, notices) == (method, [])
    assert state.sweep.verdict.k == state.subject.whole.true_k
    assert ("unavailable" in str(state.sweep.verdict)) == (method == "kmodes")
    assert state.consensus.final.matrix.shape == (80, 80)
    state.change(tab="limit", few_k=30)
    assert (np.diff(state.descent.final.costs) <= 0).all()
    assert "The error is 0" in story.descent(state)


def test_data_and_method_always_suit_each_other():
    state, notices = opened(data="iris", method="kmodes", max_k=3)
    assert (state.data, state.method, len(notices)) == ("iris", "kmeans", 1)
    state.change(method="kmodes", n=40)
    assert state.data == "answers"
    state.change(method="pam")
    assert (state.data, state.sweep.final.gap) == ("answers", None)
    state.change(method="kmeans")
    assert state.data == "blobs"


def test_a_lit_point_or_pair_is_told_with_its_own_numbers():
    state, _ = opened(tab="inside", k=5, point=7)
    width = silhouette_samples(state.subject.values, state.fit.labels)[6]
    assert f"Point 7, in cluster {state.fit.labels[6] + 1}, has width {width:.2f}" in story.inside(
        state
    )
    runs = state.stability.runs_at(5)[:, [0, 4]]
    held = runs[(runs >= 0).all(axis=1)]
    assert (state.hover((0, 4)), state.hover((0, 4))) == (True, False)
    assert f"together in {(held[:, 0] == held[:, 1]).mean():.0%}" in story.inside(state)
    state.hover(())
    state.pin((6,))
    assert state.lit == ()


def test_a_cancelled_sweep_keeps_its_ks_gives_no_verdict_and_goes_on_from_there():
    runner = Paced()
    state, _ = opened(runner, seed=101, n=60, k=3, tab="inside")
    runner.advance("sweep", 2)
    assert story.inside(state) == "Working towards K = 3."
    runner.advance("sweep", 1)
    runner.advance("consensus")
    assert state.consensus.final is not None
    state.sweep.cancel()
    assert (len(state.sweep.value.ks), state.sweep.verdict) == (3, None)
    assert "Resume" in story.checks(state)
    state.sweep.resume()
    runner.advance("sweep", 1)
    assert len(state.sweep.value.ks) >= 3
    runner.advance("sweep")
    assert (state.sweep.final.starts.scores == finish(sweep(state.setting)).starts.scores).all()


def test_followers_share_one_piece_of_work_and_all_see_its_end():
    done = []
    shared = SharedWork(
        done.append(turn) or (turn if turn % 7 == 0 else None) for turn in range(701)
    )
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: finish(shared.follow()), range(6))) == [700] * 6
    assert done == list(range(701))


def test_work_that_failed_fails_for_every_follower():
    shared = SharedWork(1 / number for number in (1, 0))
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            finish(shared.follow())


def test_large_data_is_sampled_for_the_silhouette_and_the_plot_alike():
    state, _ = opened(n=6_000, max_k=3)
    found = state.sweep.final
    assert len(found.rows) == 5_000
    assert (found.rows == state.subject.rows).all()
    assert "sample of 5,000 of the 6,000" in found.notes[0]
    paired = subject_of(Setting(n=6_000, method="pam"))
    assert (len(paired.values), "1,000 of the 6,000" in paired.remark) == (1_000, True)


def test_k_stops_at_the_number_of_points():
    state, _ = opened(n=10, max_k=40, k=30, tab="inside")
    assert (state.top_k, state.shown_k, state.fit.cost) == (10, 10, 0)
    assert "undefined" in story.inside(state)
    state.change(tab="limit")
    assert (state.descent.final.costs == elbow(state.subject.values, 10).costs).all()


def test_a_quiz_mixes_both_kinds_takes_one_answer_each_and_then_starts_afresh():
    state, _ = opened(tab="quiz")
    truths = "".join(each.truth for each in state.questions.final)
    assert 2 <= truths.count(quiz.REAL) <= 4
    state.next_question()
    assert state.asked == 1
    for truth in truths:
        state.answer_with(truth)
        state.answer_with(quiz.NOISE)
        assert story.question(state).startswith("Right")
        assert state.question.test_says == truth
        state.next_question()
    assert (state.game, state.asked, state.answers) == (1, 1, "")


def test_the_link_holds_everything():
    state, _ = opened(seed=3, n=90)
    state.make_guess(2)
    state.change(tab="quiz", k=0, check="gap", vary="starts", run=9, flips=True, few_k=4)
    state.answer_with(quiz.REAL)
    state.pin((3, 89))
    again, notices = opened(**state.save())
    assert (again.save(), notices) == (state.save(), [])
    assert (again.pinned, again.answer, again.k) == ((3, 89), quiz.REAL, 0)


@pytest.mark.parametrize("bad", [{"point": "301"}, {"point": "1,2,3"}, {"answers": "rx"}])
def test_a_bad_field_is_named_and_left_out(bad):
    state, notices = opened(**bad)
    assert (state.pinned, state.answers) == ((), "")
    assert [next(iter(bad)) in notice for notice in notices] == [True]


def test_only_perfect_agreement_reads_as_100_percent():
    assert [story.percent(share) for share in (1, 0.998, 0.5, -0.001)] == [
        "100%",
        "99%",
        "50%",
        "0%",
    ]
