"""Random sequences of everything that a learner can do in the first lesson."""

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from centroid_lab.app.plots.scene import scene_of
from centroid_lab.app.state.games import Games
from centroid_lab.app.state.narration import narrate
from centroid_lab.app.state.placement import plane_distances
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.plot_tools import PlotTools
from centroid_lab.app.state.point_sets import TITLES
from centroid_lab.app.state.saved import Fields

shares = st.tuples(st.floats(0, 1), st.floats(0, 1))
indices = st.integers(0, 4)
REFUSALS = "distinct point", "is the most", "no points to cluster"


class Learner(RuleBasedStateMachine):
    actions = 0

    def __init__(self):
        super().__init__()
        self.state = PlaygroundState(n=20, max_k=3)
        self.games = Games(self.state)
        self.tools = PlotTools(self.state, self.games)

    def spot(self, share):
        low, high = np.reshape(self.state.drawing.base.box, (2, 2))
        return low + share * (high - low)

    @rule(share=shares, tool=st.sampled_from(["place", "place", "place", "draw", "erase"]))
    def click(self, share, tool):
        self.tools.tool, refusal = tool, ""
        try:
            self.tools.click(self.spot(share))
        except ValueError as error:
            refusal = str(error)
        assert not refusal or any(reason in refusal for reason in REFUSALS)

    @rule(share=shares)
    def stroke(self, share):
        if len(self.state.points) < 100:
            self.tools.stroke(self.spot(share)[None])

    @rule(index=indices, share=shares)
    def drag(self, index, share):
        self.tools.drag(index, self.spot(share))
        self.tools.drop(index, self.spot(share))

    @rule(index=indices, heading=st.sampled_from([(2.0, 0), (0, -2.0)]))
    def nudge(self, index, heading):
        self.tools.nudge(index, np.array(heading))

    @rule(index=indices)
    def remove(self, index):
        self.state.remove_centroid(index)

    @rule(move=st.sampled_from(["forward", "forward", "back", "to_end", "reset", "toggle_play"]))
    def step(self, move):
        getattr(self.state.run, move)()

    @rule(edit=st.sampled_from(["undo", "undo", "redo", "new_points"]))
    def edit(self, edit):
        getattr(self.state, edit)()

    @rule(data=st.sampled_from([name for name in TITLES if name != "penguins"]))
    def choose_data(self, data):
        self.state.choose_data(data=data)

    @rule(method=st.sampled_from(PlaygroundState.param.method.objects))
    def choose_method(self, method):
        self.state.choose_method(method)

    @rule(position=indices, k=st.integers(1, 20))
    def use_a_rule(self, position, k):
        rules = list(self.state.rules)
        self.state.place_by_rule(rules[position % len(rules)], k)

    @rule(k=st.integers(1, 3))
    def click_the_elbow(self, k):
        self.state.show_best(k)

    @rule(game=st.sampled_from(["none", "predict", "hole"]))
    def play(self, game):
        self.games.choose(game)

    @rule()
    def reload(self):
        fields, again = Fields(self.state.save()), PlaygroundState(n=10, max_k=3)
        again.load(fields)
        assert fields.notices == []
        assert again.save() == self.state.save()
        assert np.array_equal(again.points, self.state.points)
        assert np.array_equal(again.positions, self.state.positions)

    @invariant()
    def the_picture_agrees_with_the_state(self):
        Learner.actions += 1
        state, run = self.state, self.state.run
        scene = scene_of(run, state.points, state.drawing.base.box)
        assert len(scene.centers) == run.k <= state.drawing.distinct
        assert self.games.narrate() or narrate(run)
        costs = np.array([step.cost for step in run.steps])
        assert (np.diff(costs) <= 1e-9 * costs[:-1]).all()
        if run.step and run.step.phase != "update":
            gaps = plane_distances(scene.points, scene.centers, state.method)
            assert np.allclose(gaps[scene.labels, np.arange(len(scene.points))], gaps.min(axis=0))
        if state.method == "kmeans" and len(state.points):
            total = ((state.points - state.points.mean(axis=0)) ** 2).sum()
            assert np.isclose(state.elbow.curve.costs[0], total)


def test_ten_thousand_random_actions_raise_nothing_and_keep_the_picture_true():
    seeded = settings(
        max_examples=115,
        stateful_step_count=100,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Learner, settings=seeded)
    assert Learner.actions >= 10_000
