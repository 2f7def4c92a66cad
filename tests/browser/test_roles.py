import csv
import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE

JOBS = ("Sales rep", "Sales manager")


def downloaded(lab, button):
    with lab.page.expect_download() as download:
        lab.press(button)
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_case_study_from_distances_to_the_proposal(home, visit):
    lab = visit(home, "lesson=roles")
    expect(lab.status).to_contain_text("86 different lists")
    expect(lab.frame.get_by_text("Levenshtein: 1", exact=True)).to_be_visible()
    lab.click_plot((0.5, 0.5), plot="Jaccard matrix")
    expect(lab.frame.get_by_text("No edits.")).to_be_visible()

    lab.press("Next: elbow")
    expect(lab.status).to_contain_text(re.compile("no clear elbow.*share one cluster"))

    lab.press("Next: keep apart").press("Mark reps and managers")
    expect(lab.status).to_contain_text("every marked pair is apart")
    expect(lab.frame.get_by_text("boosted", exact=False).first).to_be_visible()
    lab.frame.get_by_role("button", name="Try K =").click()
    expect(lab.status).to_contain_text("Boosting alone left")

    lab.press("Next: stability")
    expect(lab.status).to_contain_text("K = 24 is the steadier choice", timeout=120_000)
    lab.press("Use K = 24").press("Next: consensus")
    expect(lab.status).to_contain_text("At K = 24, the runs disagree")
    expect(lab.frame.get_by_role("region", name="Lists that flip")).to_be_visible()

    lab.page.keyboard.press("ArrowRight")
    expect(lab.status).to_contain_text("All 24 jobs")
    users = downloaded(lab, "Users (CSV)")
    sales = [{row["proposed_role"] for row in users if row["job"] == job} for job in JOBS]
    assert len({row["proposed_role"] for row in users}) == 24
    assert not sales[0] & sales[1]
    lab.reload()
    expect(lab.status).to_contain_text("All 24 jobs")


def test_the_case_study_by_keyboard_alone(served, visit):
    lab = visit(served, "lesson=roles")

    def press(name):
        for _ in range(120):
            if lab.button(name).and_(lab.frame.locator(":focus")).count():
                break
            lab.page.keyboard.press("Tab")
        lab.page.keyboard.press("Enter")
        lab.settle()

    expect(lab.status).to_contain_text("only 1 edit apart")
    press("Next: elbow")
    press("Next: keep apart")
    press("Mark reps and managers")
    expect(lab.status).to_contain_text("every marked pair is apart")
    press("Next: stability")
    expect(lab.status).to_contain_text("steadier choice", timeout=120_000)
    press("Use K = 24")
    press("Next: consensus")
    press("Next: proposal")
    expect(lab.status).to_contain_text("All 24 jobs")
    with lab.page.expect_download() as download:
        press("Roles (CSV)")
    assert download.value.suggested_filename == "proposed-roles.csv"


def test_a_learners_own_file_on_a_phone(served, visit):
    lab = visit(served, "lesson=roles", **PHONE)
    lab.unfold("Another company")
    text = "user,role\nann,<i>\nann,mail\nbo,mail\ncy,crm\ncy,mail\ndee,wiki"
    file = {"name": "own.csv", "mimeType": "text/csv", "buffer": text.encode()}
    lab.frame.get_by_label("Open your file").set_input_files(file)
    expect(lab.status).to_contain_text("4 users hold 4 different lists")
    lab.press("3 Keep apart").press("Add list").press("Group B")
    lab.frame.get_by_label("List", exact=True).select_option(index=1)
    lab.press("Add list")
    lab.frame.get_by_label("K", exact=True).fill("1")
    expect(lab.status).to_contain_text("could not be separated: [<i>, mail] and [mail]")
    lab.frame.get_by_label("K", exact=True).fill("2")
    lab.press("6 Proposal")
    expect(lab.status).to_contain_text("2 standard roles would replace 4 lists")
    roles = {row["user"]: row["proposed_role"] for row in downloaded(lab, "Users (CSV)")}
    assert roles["ann"] != roles["bo"]
    assert lab.frame.evaluate("document.documentElement.scrollWidth") <= 390
