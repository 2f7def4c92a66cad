import numpy as np
import pytest

from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.links import read_lesson_file, write_lesson_file
from centroid_lab.app.state.saved import Fields
from centroid_lab.app.state.your_data.source import Source
from centroid_lab.app.state.your_data.state import YourDataState
from centroid_lab.app.tables.table import Reading
from tests.app.tables.test_grid import workbook

OWN = b"who;size;secret\nAnn;1,5;low\nBo;2;high\nCy;9;medium\nDi;9,5;high\nEd;1;low\n"


def opened(runner=None, **texts):
    state = YourDataState(runner)
    state.load(Fields(texts))
    return state


def labels(state):
    return state.findings.analysis.clustering.labels.tolist()


class HeldRunner(Runner):
    """Keeps jobs until it is told to run them, as a busy page does."""

    def start(self, name, work, on_result):
        self.timers[name] = lambda: Runner.start(self, name, work, on_result)

    def run_all(self):
        while self.timers:
            self.timers.pop(next(iter(self.timers)))()


def test_the_lesson_opens_on_clustered_penguins_with_species_to_highlight():
    state = opened()
    assert state.findings.analysis.clustering.k == 2
    assert state.findings.groups[1].names == ("Adelie", "Chinstrap", "Gentoo")
    assert len(state.findings.influences) == 4
    assert state.save() == {"data": "penguins"}


@pytest.mark.parametrize(
    "texts",
    [
        {"k": "3"},
        {"k": "6", "method": "kmedians"},
        {"k": "4", "method": "kmedoids"},
        {"k": "3", "columns": "0,2,5"},
        {"k": "3", "columns": "0,1,6"},
        {"k": "1"},
        {"data": "wine"},
    ],
)
def test_the_run_that_is_stepped_through_ends_at_the_result(texts):
    state = opened(**texts)
    state.findings.watch()
    assert state.findings.run.step is None
    state.findings.run.to_end()
    ending, fit = state.findings.run.step, state.findings.analysis.clustering.fit
    assert ending.converged
    assert np.array_equal(ending.labels, fit.labels)
    assert ending.cost == pytest.approx(fit.cost)


def test_a_link_brings_back_the_recipe_the_highlight_and_the_step():
    state = opened()
    state.use_column(1, True)
    state.set_kind(1, "ordered")
    state.move_earlier(1, 2)
    state.change(k=4, encoding="ordered", scale="robust", missing="median")
    state.set_highlight(6)
    state.toggle_value(1)
    state.findings.watch(3)
    again = opened(**state.save())
    assert again.table.columns[1].levels == ["Biscoe", "Torgersen", "Dream"]
    assert again.save() == state.save()
    assert np.array_equal(again.findings.run.step.labels, state.findings.run.step.labels)


def test_a_link_is_not_forgotten_while_its_table_is_being_read():
    texts = {"data": "stores", "columns": "5", "step": "2"}
    state = opened(HeldRunner(), **texts)
    assert state.save() == texts
    state.runner.run_all()
    assert (state.save(), state.findings.run.cursor) == (texts, 2)


def test_a_link_resumes_its_step_when_a_result_comes_before_its_job_has_ended():
    class LingeringRunner(Runner):
        def start(self, name, work, on_result):
            self.timers[name] = None
            super().start(name, work, on_result)
            self.cancel(name)

    assert opened(LingeringRunner(), step="2").findings.run.cursor == 2


def test_a_table_travels_in_a_lesson_file_and_nothing_of_it_in_a_link():
    state = opened()
    state.open_file("mine.csv", OWN)
    state.use_column(2, True)
    state.move_earlier(2, 1)
    assert not any(word in str(state.save()) for word in ("mine", "secret", "low"))
    assert labels(opened(**state.save(), **state.attachments())) == labels(state)
    fields = Fields(state.save())
    state.load(fields)
    assert state.data == "penguins"
    assert "does not travel in a link" in fields.notices[0]


def test_a_lesson_file_brings_back_the_sheet_the_reading_and_the_comparison():
    rows = [["Title", None], *([f"{at % 2 * 9},{at:03}", at * 7 % 5] for at in range(12))]
    state = opened()
    state.open_file("mine.xlsx", workbook(Large=[[1.5, 2]] * 30, Small=rows))
    state.read_again(sheet="Small")
    state.read_again(decimal="comma", header_row=2)
    state.change(k=3, missing="fixed", fill=2.5, pca=1)
    state.findings.compare()
    again = opened(**read_lesson_file(write_lesson_file(state.save() | state.attachments())))
    assert (again.save(), again.attachments()) == (state.save(), state.attachments())
    assert again.table.columns[0].numbers.values[0] == 9.001
    assert labels(again) == labels(state)
    ranked = [[trial.cost for trial in s.findings.comparison.trials] for s in (state, again)]
    assert ranked[0] == ranked[1] != []


def test_reading_reports_progress_that_only_rises():
    source = Source("long.csv", b"a,b\n" + b"1.5,2\n3,4\n" * 20_000)
    *shares, table = source.read(Reading())
    assert shares == sorted(shares)
    assert (shares[0] < 0.2, shares[-1], len(table)) == (True, 1, 40_000)


def test_a_bad_field_is_dropped_and_the_rest_are_kept():
    state = YourDataState()
    with pytest.raises(ValueError, match="“columns” was not used"):
        state.load(Fields({"k": "3", "columns": "99", "kinds": "7:number"}))
    assert (state.findings.analysis.clustering.k, state.used) == (3, {2, 3, 4, 5, 7})


def test_a_refused_file_or_reading_leaves_the_work_intact():
    state = opened(k="3")
    before = state.findings.analysis
    with pytest.raises(ValueError, match="limit is 500"):
        state.open_file("wide.csv", b"1," * 600)
    with pytest.raises(ValueError, match="not yes or no"):
        state.set_kind(0, "flag")
    assert state.findings.analysis is before
    assert state.save() == {"data": "penguins", "k": "3"}


def test_a_file_refused_for_its_separator_can_be_tried_with_another():
    state = opened()
    with pytest.raises(ValueError, match="right separator"):
        state.open_file("list.csv", b"weight\n1,5\n2,5\n10,5\n")
    state.retry("semicolon")
    assert state.findings.analysis.prepared.values.ravel().tolist() == [1.5, 2.5, 10.5]


def test_a_recipe_that_cannot_work_says_why_until_it_is_put_right():
    state = opened()
    state.open_file("a.csv", b"a;b\n3.750;1\n950;2\n2.100;7\n")
    assert "could mean 3750" in state.findings.problem
    state.read_again(decimal="comma")
    assert (state.findings.problem, len(labels(state))) == ("", 3)


def test_a_late_result_for_an_earlier_table_is_dropped():
    state = opened(HeldRunner())
    state.runner.run_all()
    state.change(k=5)
    assert not state.findings.is_current
    state.runner.timers = {"table reading": None, **state.runner.timers}  # so that it ends first
    state.open_file("mine.csv", OWN)
    state.runner.run_all()
    assert (len(labels(state)), state.k) == (5, 0)


def test_a_compared_recipe_can_be_used_and_gives_the_clusters_that_were_ranked():
    state = opened(data="stores")
    state.findings.compare()
    comparison = state.findings.comparison
    trial = next(t for t in comparison.trials if (t.distance, t.k) == ("cosine", 2))
    state.use_trial(trial)
    assert state.findings.analysis.clustering.fit.cost == pytest.approx(trial.cost)
    assert state.findings.comparison is comparison
    state.change(outliers="trim")
    assert state.findings.comparison is None
