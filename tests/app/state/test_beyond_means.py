import numpy as np
import pytest
from scipy.spatial.distance import cdist

from centroid_lab.app.state.beyond_means.one_cluster import OUTLIER, OWN, OneCluster
from centroid_lab.app.state.beyond_means.state import BeyondMeansState
from centroid_lab.app.state.saved import Fields


def opened(**texts):
    state, fields = BeyondMeansState(), Fields({name: str(text) for name, text in texts.items()})
    state.load(fields)
    assert fields.notices == []
    return state


def test_the_three_centres_are_numpys_and_no_place_beats_the_mean_or_the_median():
    cluster, random = OneCluster(), np.random.RandomState(0)
    for outlier in random.uniform(0, (30, 20), (20, 2)):
        cluster.move(OUTLIER, outlier)
        points, centres = cluster.points, cluster.centres
        assert centres["mean"] == pytest.approx(points.mean(axis=0))
        assert centres["median"] == pytest.approx(np.median(points, axis=0))
        assert centres["medoid"] == pytest.approx(points[cdist(points, points).sum(1).argmin()])
        for score, best in ("squared", centres["mean"]), ("absolute", centres["median"]):
            nearby = best + random.normal(0, 0.3, (20, 2))
            assert all(cluster.error(place, score) > cluster.error(best, score) for place in nearby)


def test_only_the_mean_keeps_following_the_outlier():
    cluster = OneCluster()
    cluster.move(OUTLIER, np.array([18.0, 16.0]))
    near = cluster.centres
    cluster.move(OUTLIER, np.array([27.0, 16.0]))
    moved = {name: (place - near[name]).tolist() for name, place in cluster.centres.items()}
    assert moved == {"mean": pytest.approx([1, 0]), "median": [0, 0], "medoid": [0, 0]}
    cluster.move(OUTLIER, np.array([7.0, 8.5]))
    assert cluster.centres["medoid"].tolist() == [7, 8.5]


@pytest.mark.parametrize(
    ("score", "place", "words"),
    [
        ("squared", (7, 8), "is 651; the mean’s is 588. Can you beat it?"),
        ("squared", (9.4, 9), "no place beats it"),
        ("absolute", (12, 12), "Can you beat it?"),
        ("absolute", (8, 8), "is 76: you beat the mean’s 78.4!"),
        ("absolute", (7, 8), "You found the median: no place beats its 75"),
    ],
)
def test_the_contest_is_judged_by_the_chosen_error(score, place, words):
    cluster = OneCluster()
    cluster.move(OWN, np.array(place, dtype=float))
    assert words in cluster.narrate(score)


def test_one_step_button_moves_three_methods_from_one_start_until_all_have_converged():
    state = opened(tab="compare")
    compared, points = state.compared, state.compared.data.points
    means, medians, medoids = compared.lockstep.runs.values()
    assert means.start.tolist() == medians.start.tolist() == points[medoids.start].tolist()
    told = [compared.narrate()]
    while state.run.can_step:
        state.run.forward()
        told.append(compared.narrate())
        assert told[-1] != told[-2]
    assert told[-1].startswith("Converged")
    assert compared.lockstep.still_running == []
    state.run.go_to(2)
    assert [run.cursor for run in compared.lockstep.runs.values()] == [2, 2, 2]


@pytest.mark.parametrize("seed", range(5))
def test_on_tied_whole_numbers_medians_leave_many_gaps_at_zero_and_a_larger_largest(seed):
    state = opened(tab="compare", seed=seed)
    compared = state.compared
    compared.start_from(np.array([(2.0, 6), (14, 14), (21, 2)]), step=99)
    means, medians, _ = map(compared.axis_gaps, compared.lockstep.runs.values())
    assert (compared.data.points % 1 == 0).all()
    assert (medians == 0).mean() > 0.4 > 0.05 > (means == 0).mean()
    assert medians.max() > means.max()


def test_without_ties_medians_leave_almost_no_gap_at_zero():
    compared = opened(tab="compare", data="blobs", step=99).compared
    assert (compared.axis_gaps(compared.lockstep.runs["k-medians"]) == 0).sum() <= 6


def test_an_arrow_key_hops_a_start_to_the_next_point():
    compared = opened(tab="compare").compared
    before = compared.start
    compared.nudge(0, np.array([-0.5, 0]))
    assert compared.start[0, 0] < before[0, 0]
    assert compared.start[1:].tolist() == before[1:].tolist()


@pytest.mark.parametrize("survey_seed", range(3))
def test_shuffling_the_codes_changes_k_means_and_never_k_modes(survey_seed):
    state = opened(tab="modes", step=99, survey_seed=survey_seed)
    first = state.survey.lockstep.runs["k-modes"].step
    for codes in range(1, 9):
        state.choose_codes(codes)
        survey = state.survey
        modes = survey.lockstep.runs["k-modes"].step
        assert (modes.labels.tolist(), modes.cost) == (first.labels.tolist(), first.cost)
        assert survey.regrouped["k-means"].sum() >= 10
        assert survey.narrate().endswith("and nobody in k-modes.")


def test_two_changed_minds_turn_51_teas_into_49():
    state = opened(tab="modes")
    before = state.survey.answers
    state.choose_teas(49)
    assert np.bincount(before[:, -1]).tolist() == [51, 49]
    assert np.bincount(state.survey.answers[:, -1]).tolist() == [49, 51]
    assert (state.survey.answers != before).sum() == 2


@pytest.mark.parametrize("tab", ["compare", "modes"])
def test_a_link_brings_back_the_same_picture(tab):
    state = opened(tab=tab, codes=3, teas=49, data="blobs")
    state.cluster.move(OUTLIER, np.array([3.33, 19.0]))
    state.compared.move(1, np.array([50.0, 50.0]))
    state.run.go_to(2)
    again = opened(**state.save())
    assert again.save() == state.save()
    assert again.run.step.labels.tolist() == state.run.step.labels.tolist()
    assert again.cluster.points.tolist() == state.cluster.points.tolist()
