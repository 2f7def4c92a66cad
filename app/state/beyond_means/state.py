"""The lesson on medians, medoids and modes: its open tab, and what a link holds of it."""

from typing import Any

import param

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.beyond_means import one_cluster, side_by_side
from centroid_lab.app.state.beyond_means.one_cluster import FIRST_PLACES, SCORES, OneCluster
from centroid_lab.app.state.beyond_means.side_by_side import DATA_SETS, SideBySide
from centroid_lab.app.state.beyond_means.survey import Survey
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.placement import read_positions, write_positions
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.state.run import MAX_STEP, Run
from centroid_lab.app.state.saved import MAX_SEED, Fields, SavedState, next_seed

TABS = {"centres": "Three centres", "compare": "Side by side", "modes": "Categories"}


class BeyondMeansState(SavedState):
    linked = ("tab", "score", "data", "seed", "start_seed", "codes", "teas", "survey_seed")

    tab: param.Selector[str] = param.Selector(objects=list(TABS))
    score: param.Selector[str] = param.Selector(objects=list(SCORES))
    data: param.Selector[str] = param.Selector(objects=list(DATA_SETS))
    seed = param.Integer(0, bounds=(0, MAX_SEED))
    start_seed = param.Integer(5, bounds=(0, MAX_SEED))
    codes = param.Integer(0, bounds=(0, MAX_SEED), doc="Which shuffle of the codes; 0 is none.")
    teas: param.Selector[int] = param.Selector(objects=[51, 49], doc="How many chose tea.")
    survey_seed = param.Integer(0, bounds=(0, MAX_SEED), doc="Draws the survey's start.")

    def __init__(self, runner: Runner | None = None, **values: Any) -> None:
        super().__init__(runner, **values)
        self.cluster = OneCluster()
        self.compared = SideBySide(self.runner)
        self.survey = Survey(self.runner)

    @property
    def run(self) -> Run:
        """The one that the open tab's controls move."""
        return (self.survey if self.tab == "modes" else self.compared).lockstep.leader

    def choose_tab(self, tab: str) -> None:
        self.run.stop()
        self.tab = tab

    def choose_score(self, score: str) -> None:
        self.score = score
        self.cluster.last_moved = one_cluster.OWN

    def choose_data(self, data: str) -> None:
        self.data = data
        self.compared.use(data, self.seed)
        self.compared.draw_start(self.start_seed)

    def new_points(self) -> None:
        self.seed = next_seed(self.seed)
        self.choose_data(self.data)

    def new_start(self) -> None:
        if self.tab == "modes":
            self.survey_seed = next_seed(self.survey_seed)
            self._begin_survey(0)
        else:
            self.start_seed = next_seed(self.start_seed)
            self.compared.draw_start(self.start_seed)

    def choose_codes(self, codes: int) -> None:
        """Show the endings at once, since those are what the codes change."""
        self.codes = codes % MAX_SEED
        self._begin_survey(MAX_STEP)

    def choose_teas(self, teas: int) -> None:
        self.teas = teas
        self._begin_survey(MAX_STEP if self.run.converged else self.run.cursor)

    def save(self) -> dict[str, str]:
        return super().save() | {
            "places": write_positions(self.cluster.places),
            "start": write_positions(self.compared.start),
            "step": str(self.run.wanted),
        }

    def restore(self, fields: Fields) -> None:
        step = fields.integer("step", 0, 0, MAX_STEP)
        places = fields.read("places", FIRST_PLACES, lambda text: _read(text, one_cluster.BOX, 2))
        self.cluster = OneCluster(places)
        self._begin_survey(step if self.tab == "modes" else 0)

        self.choose_data(self.data)
        drawn, box = self.compared.start, self.compared.data.box
        start = fields.read("start", drawn, lambda text: _read(text, box, side_by_side.K))
        self.compared.start_from(start, 0 if self.tab == "modes" else step)

    def _begin_survey(self, step: int) -> None:
        self.survey.begin(self.teas, self.codes, self.survey_seed, step)


def _read(text: str, box: Box, wanted: int) -> Array:
    positions = read_positions(text, box)
    if len(positions) != wanted:
        raise ValueError(f"it must have {wanted} positions")
    return positions
