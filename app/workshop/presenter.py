"""What a presenter can do. A page has one of these only after it has shown the room's key."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from centroid_lab.algorithms import Elbow, best_fit_search, elbow_sweep
from centroid_lab.algorithms.step import Step
from centroid_lab.algorithms.work import Work
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.state.placement import write_positions
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.run import Run, Task
from centroid_lab.app.workshop.mirror import Camera
from centroid_lab.app.workshop.model.challenge import Challenge
from centroid_lab.app.workshop.model.questions import Landing, Vote
from centroid_lab.app.workshop.model.room import Activity, Room
from centroid_lab.app.workshop.model.round import Result, Round

if TYPE_CHECKING:
    from centroid_lab.app.workshop.page import WorkshopSite

_HEAD_COUNT_SECONDS = 2  # a phone that loses its signal says nothing, so the room is counted
_START_SECONDS = 1.2  # a replay shows the start for this long
_USUAL_K = 3


class Presenter:
    def __init__(self, site: "WorkshopSite", room: Room) -> None:
        self.site, self.room = site, room
        self.panel = ""  # or "invite", "large invite", "room" or "end"
        self.shows_first_tries = False
        self._camera, self._filmed_file = Camera(), self.private_file
        before, room.presenter = room.presenter, site
        if before:
            before.refresh()
        site.runner.every("head count", _HEAD_COUNT_SECONDS, lambda: None)
        if room.round and not room.round.best:
            self._search(room.round)
        if isinstance(room.question, Vote) and not room.question.has_elbow:
            self._find_elbow(room.question)

    @cached_property
    def plot(self) -> ClusterPlot:
        """For questions."""
        return ClusterPlot()

    @property
    def private_file(self) -> int | None:
        """A hash of the open lesson's upload: the longest attachment, as the rest are edits."""
        attached = self.site.lesson.state.attachments()
        return hash(max(attached.values(), key=len)) if attached else None

    @property
    def is_private(self) -> bool:
        return self.private_file not in (None, *self.room.shown_files)

    def show_file(self, is_on: bool) -> None:
        if (file := self.private_file) is not None:
            (self.room.shown_files.add if is_on else self.room.shown_files.discard)(file)

    def toggle_panel(self, panel: str) -> None:
        self.panel = "" if self.panel == panel else panel

    def choose(self, activity: Activity) -> None:
        """Coming back to a round or a question on the same points carries on with it."""
        room = self.room
        if activity == "follow":
            room.follow()
        elif activity == "turn":
            state = self._first_lesson()
            placed = state.run.k if state.run.k > 1 else None
            if room.round and self._is_on(room.round.challenge) and placed in (None, room.round.k):
                room.set_round(room.round)
            else:
                self.new_round(
                    placed or min(max(state.true_k or _USUAL_K, 2), state.drawing.distinct)
                )
        elif (
            room.question and not room.question.is_revealed and self._is_on(room.question.challenge)
        ):
            room.ask(room.question)
        elif self._first_lesson().run.k:
            self.ask_landing()
        else:
            self.ask_vote()
        self.panel = ""

    def new_round(self, k: int, new_points: bool = False) -> None:
        state = self._first_lesson()
        if new_points:
            state.new_points()
        round_ = Round(Challenge.of(state), k)
        self.room.set_round(round_)
        self._search(round_)
        if state.run.k not in (0, k):
            state.clear_centroids()  # or coming back from Follow me would start another round

    def replay(self, result: Result) -> None:
        assert self.room.round
        fields = self.room.round.challenge.fields_at(result.start, 0)
        self.site.open(self.site.settings.save() | {"prompt": ""} | fields)
        self.room.follow(result)
        self.site.runner.every(
            "replay", _START_SECONDS, partial(self._play, self._first_lesson().run)
        )

    def ask_landing(self) -> None:
        self.room.ask(Landing.next_in(self._first_lesson()))

    def ask_vote(self, new_points: bool = False) -> None:
        state = self._first_lesson()
        if new_points:
            state.new_points()
            if state.clusters:  # or every vote would have the same answer
                state.choose_data(clusters=0)
        vote = Vote(Challenge.of(state))
        self.room.ask(vote)
        self._find_elbow(vote)

    def reveal(self) -> None:
        question = self.room.question
        self.room.reveal()
        if isinstance(question, Landing) and self._is_on(question.challenge):
            self._first_lesson().run.go_to(question.step + 1)

    def save_results(self) -> None:
        self.site.download(f"centroid-lab-{self.room.code}.csv", self.room.results(), "text/csv")

    def end(self) -> None:
        self.site.workshop.rooms.close(self.room, "The workshop has ended. Thank you for coming!")

    def broadcast(self) -> None:
        """After each drawing: let followers see it."""
        site, room = self.site, self.room
        if self.private_file != self._filmed_file:  # a camera remembers what it first saw
            self._camera, self._filmed_file = Camera(), self.private_file
        if self.is_private:
            room.show(None)
        elif room.activity == "follow":
            fields = {"lesson": site.settings.lesson, **site.lesson.state.save()}
            fields |= {"hide": site.settings.hide} if site.settings.hide else {}
            is_theirs_to_keep = self.private_file is None
            room.show(self._camera.capture(site.rendering, fields if is_theirs_to_keep else {}))
            if room.replayed and fields.get("start") != write_positions(room.replayed.start):
                room.replayed = None
                self.site.refresh()

    def leave(self) -> None:
        for job in ("head count", "replay", "round best", "vote elbow"):
            self.site.runner.cancel(job)
        if self.room.presenter is self.site:
            self.room.presenter = None

    def _first_lesson(self) -> PlaygroundState:
        """Your turn and Predict take their points from it."""
        if self.site.settings.lesson != "kmeans":
            self.site.go("kmeans", follows=False)
        if self.is_private:
            raise ValueError("These are your own points. Tick “Show my data to the room” first.")
        state: PlaygroundState = self.site.lesson.state
        state.run.stop()
        return state

    def _is_on(self, challenge: Challenge) -> bool:
        return Challenge.of(self._first_lesson()).fields == challenge.fields

    def _play(self, run: Run) -> None:
        """Once the room has seen the start, and unless the presenter has taken over."""
        self.site.runner.cancel("replay")
        if self.room.replayed and not run.furthest:
            run.toggle_play()

    def _search(self, round_: Round) -> None:
        def search(task: Task) -> Work[Step]:
            yield from best_fit_search(task.data, round_.k, task.method)

        work = search(round_.challenge.task)
        self.site.runner.start("round best", work, lambda fit: setattr(round_, "best", fit))

    def _find_elbow(self, vote: Vote) -> None:
        def sweep(task: Task) -> Work[Elbow]:
            curve = None
            for latest in elbow_sweep(task.data, max(vote.options[-1], 3), task.method):
                curve = latest or curve
                yield None
            yield curve

        def keep(curve: Elbow) -> None:
            vote.elbow_k, vote.has_elbow = curve.best_k, True

        self.site.runner.start("vote elbow", sweep(vote.challenge.task), keep)
