"""Follow me, Your turn and Predict, with a presenter and learners in real browsers."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.cluster import KMeans

from centroid_lab.app.lessons.catalogue import LESSONS
from tests.browser.classroom import (
    BUNCHED,
    SPREAD,
    Classroom,
    expect_same_picture,
    fill,
    picture,
    play,
    saved,
)
from tests.browser.driver import PHONE
from tests.browser.test_accessibility import SERIOUS, axe, each_tab  # noqa: F401


@pytest.fixture
def room(served, visit):
    room = Classroom(visit, served)
    yield room
    room.close()


def positions(lab, name="centroids"):
    source = lab.source(name)
    return np.c_[source["x"], source["y"]]


@pytest.mark.parametrize("lesson", LESSONS)
def test_followers_and_late_joiners_see_every_tab_of_every_lesson(room, lesson):
    presenter, early = room.presenter, room.join(**PHONE)
    presenter.frame.get_by_role("link", name=LESSONS[lesson].title, exact=True).click()
    if lesson == "kmeans":
        presenter.click_plot(*SPREAD)
    for _ in each_tab(presenter):
        expect_same_picture(early, presenter)
        assert early.page.evaluate("document.documentElement.scrollWidth") == 390
    late = room.join()
    expect_same_picture(late, presenter)
    assert late.frame.locator("main [data-action], main [data-pointer]").count() == 0
    told = presenter.status.inner_text()
    late.press("Try it myself")
    assert f"lesson={lesson}" in late.link()
    expect(late.alert).to_be_empty()
    expect(presenter.status).to_have_text(told)


def test_a_learner_joins_by_typing_the_code_and_is_told_of_a_wrong_one(room, visit):
    learner = visit(room.address, "room=AAAAAA")
    expect(learner.alert).to_contain_text("No open room has the code AAAAAA")
    learner.frame.get_by_label("Room code").fill(f"{room.code[:3].lower()} {room.code[3:]}")
    learner.button("Join").click()
    expect(learner.frame.get_by_role("heading", name="Follow me")).to_be_visible()
    expect(room.presenter.button("1 learner")).to_be_visible()


def test_a_learner_tries_a_copy_until_the_presenter_calls(room):
    presenter, learner = room.presenter.click_plot(*SPREAD).step(), room.join()
    before = picture(presenter)[0]
    learner.press("Try it myself")
    expect(learner.status).to_have_text(before)
    learner.press("Run to end").reload()
    expect(learner.status).to_contain_text("Converged")
    expect(presenter.status).to_have_text(before)
    learner.press("Share")
    presenter.press("Follow me")
    expect_same_picture(learner, presenter)
    learner.press("Try it myself")
    expect(learner.frame.get_by_role("dialog")).to_have_count(0)


def test_the_board_ranks_endings_by_true_errors_and_replays_one_for_the_room(room):
    presenter, ada, ben = room.presenter, room.join("Ada"), room.join("Ben", **PHONE)
    presenter.press("Your turn")
    play(ben, BUNCHED)
    play(ada, SPREAD)
    expect(presenter.status).to_contain_text("2 of 2 finished. Same points, same method: 2 diff")
    cards, errors = presenter.frame.locator(".ending"), []
    for card, learner, name in zip(cards.all(), (ada, ben), ("Ada", "Ben"), strict=True):
        start = positions(learner.press("Reset"))
        fit = KMeans(4, init=start, n_init=1, tol=0).fit(positions(learner, "points"))
        expect(card).to_contain_text(f"Error {fit.inertia_:,.0f}")
        expect(card).to_contain_text(name)
        errors.append(fit.inertia_)
    assert errors[0] < errors[1]
    rows = room.results()
    assert [(row["nickname"], row["ending"]) for row in rows] == [("Ada", "1"), ("Ben", "2")]
    assert [float(row["error"]) for row in rows] == pytest.approx(errors)

    presenter.frame.get_by_role("button", name="Replay Ben’s run").click()
    expect(ada.frame.get_by_text("Replaying Ben’s run.")).to_be_visible()
    expect(ada.status).to_contain_text("Converged")
    expect(ada.status).to_contain_text(f"{errors[1]:,.0f}")
    presenter.press("Your turn")
    expect(cards).to_have_count(2)


def test_guesses_stay_secret_until_one_press_of_a_clicker_reveals_them(room):
    presenter, ada, ben = room.presenter, room.join("Ada"), room.join("Ben", **PHONE)
    presenter.click_plot(*BUNCHED).press("Present").press("Predict")
    for learner, guess in ((ada, (0.02, 0.98)), (ben, (0.4, 0.5))):
        expect(learner.status).to_contain_text("Where will centroid")
        learner.click_plot(guess)
    expect(presenter.frame.locator(".head-count")).to_have_text("2 of 2")
    assert [lab.frame.locator(".guess").count() for lab in (presenter, ada, ben)] == [0, 0, 0]
    presenter.page.keyboard.press("PageDown")
    presenter.settle()
    for lab in (presenter, ada, ben):
        expect(lab.frame.locator(".guess")).to_have_count(2)
        expect(lab.frame.locator(".podium bdi")).to_have_text(["Ben", "Ada"])
    expect(ben.status).to_contain_text("Nobody was closer")


def test_votes_for_k_can_change_until_they_are_revealed(room):
    presenter, ada, ben = room.presenter, room.join(), room.join(**PHONE)
    presenter.press("Predict")
    ada.press("3").press("4")
    ben.press("4")
    presenter.press("Reveal")
    expect(presenter.frame.get_by_role("img", name="K = 4: 2 votes")).to_be_visible()
    expect(ada.status).to_contain_text("The elbow is at 4. The points came from 4 groups.")
    assert [(row["guess"], row["answer"]) for row in room.results()] == [("4", "4")] * 2
    presenter.press("Vote on new points")
    expect(ada.status).to_contain_text("How many clusters")
    assert "clusters=0" in ada.link()


def test_the_presenter_hides_names_removes_a_learner_and_ends_the_room(room, visit):
    presenter, ada, rude = room.presenter, room.join("Ada"), room.join("Rude")
    presenter.press("Your turn")
    play(ada, SPREAD)
    play(rude, BUNCHED)
    names = presenter.frame.locator(".start-tile bdi")
    expect(names).to_have_text(["Ada", "Rude"])
    room.open_settings().frame.get_by_label("Hide names").check()
    expect(names).to_have_text(["Learner 1", "Learner 2"])
    assert "Ada" not in presenter.frame.locator(".lab").inner_html()

    presenter.press("Remove Learner 2")
    expect(names).to_have_text(["Learner 1"])
    expect(rude.alert).to_contain_text("removed you")
    expect(rude.open(room.link).alert).to_contain_text("removed you")
    presenter.frame.get_by_label("Lock the room").check()
    presenter.settle()
    expect(room.join().alert).to_contain_text("locked")

    ending = positions(ada)
    presenter.press("End workshop").press("Yes, end it")
    expect(presenter.button("Start workshop")).to_be_visible()
    ada.press("Carry on by myself")
    assert positions(ada) == pytest.approx(ending)
    expect(visit(room.link).alert).to_contain_text("No open room")


def test_a_projected_lesson_fits_a_followers_laptop(room):
    presenter, learner = room.presenter.click_plot(*SPREAD).press("Present"), room.join()
    presenter.page.keyboard.press("PageDown")
    expect(learner.frame.locator("[aria-current=step]")).to_contain_text("nearest")
    expect_same_picture(learner, presenter)
    for part in (".pseudocode", ".canvas.framed"):
        expect(learner.frame.locator(part)).to_be_in_viewport(ratio=1)
    for key, lit in (("PageUp", "place K"), ("ArrowRight", "nearest"), ("Space", "until no")):
        presenter.page.keyboard.press(key)
        expect(learner.frame.locator("[aria-current=step]")).to_contain_text(lit)
    presenter.page.keyboard.press("Escape")
    expect(learner.frame.locator(".pseudocode")).to_have_count(0)


def test_another_link_or_a_lesson_file_takes_the_room_along(room):
    presenter, learner = room.presenter, room.join()
    lesson_file = saved(presenter.click_plot(*SPREAD).step(), "Save lesson file")
    told = presenter.status.inner_text()
    presenter.open(room.address, "data=rings&rule=random&present=1&hide=elbow&prompt=Why%3F")
    presenter.press("Show this to the room")
    expect_same_picture(learner, presenter)
    expect(learner.frame.locator(".prompt")).to_have_text("Why?")
    assert "hide=elbow" in learner.press("Try it myself").link()

    presenter.press("Stop presenting").press("Your turn")
    file = {"name": "a.json", "mimeType": "application/json", "buffer": lesson_file}
    presenter.frame.get_by_label("Open lesson file").set_input_files(file)
    expect(learner.status).to_have_text(told)


def test_names_messages_and_prompts_stay_text(served, visit):
    name, message = '<img src=x onerror="a">', '<script>a</script> **b** data-action="c" <summary>'
    room = Classroom(visit, served, f"seed=3&clusters=4&prompt={message}")
    presenter, learner, other = room.presenter, room.join(name), room.join("=1+1")
    expect(learner.frame.locator(".mirror .prompt")).to_have_text(message)
    fill(room.open_settings(), "Message on every screen", message)
    expect(learner.frame.locator(".room-news")).to_have_text(message)
    presenter.press("Your turn")
    play(learner, SPREAD)
    play(other, SPREAD)
    assert [row["nickname"] for row in room.results()] == [name, "'=1+1"]
    presenter.frame.get_by_role("button", name=f"Replay {name}").click()
    expect(other.frame.locator(".room-news bdi")).to_have_text(name)
    for lab in (presenter, learner, other):
        assert lab.frame.locator(".lab :is(img, script)").count() == 0
    room.close()


def test_no_serious_accessibility_finding_in_any_activity(room, axe):  # noqa: F811
    presenter, learner, findings = room.presenter, room.join("Ada", **PHONE), []

    def check():
        for lab in (presenter, learner):
            assert lab.status.count() == 1
            for scheme in ("light", "dark"):
                lab.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
                findings.extend(lab.page.evaluate(SERIOUS))
        assert learner.page.evaluate("document.documentElement.scrollWidth") == 390

    for lab in (presenter, learner):
        lab.page.add_script_tag(path=axe)
    presenter.press(f"Code {room.code}")
    check()
    presenter.press("Your turn")
    play(learner, SPREAD)
    room.open_settings()
    check()
    presenter.press("Predict")
    learner.press("4")
    check()
    presenter.press("Reveal")
    expect(learner.status).to_contain_text("You voted")
    check()
    assert sorted(set(findings)) == []


def test_escape_closes_the_invitation_before_it_stops_presenting(room):
    presenter = room.presenter.press("Present")
    presenter.frame.get_by_role("button", name="Code").click()
    presenter.press("Fill the screen").page.keyboard.press("Escape")
    expect(presenter.frame.locator(".invitation")).to_have_count(0)
    expect(presenter.button("Stop presenting")).to_be_visible()
    presenter.page.keyboard.press("Escape")
    expect(presenter.button("Present")).to_be_visible()
