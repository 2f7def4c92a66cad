import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE


def changed(lab):
    expect(lab.status).to_contain_text("rows changed cluster")
    return int(lab.status.inner_text().split()[0])


def test_each_pitfall_changes_clusters_and_its_remedy_is_in_the_link(home, visit):
    lab = visit(home, "lesson=preparing")
    assert changed(lab) > 30
    assert changed(lab.press("Units")) > 30
    lab.frame.get_by_role("button", name=re.compile("^Standard")).click()
    assert changed(lab.settle()) == 0
    assert changed(lab.press("Categories").press("Risk levels")) > 30
    expect(lab.press("Outliers").status).to_contain_text("4 rows dropped")
    assert (lab.source("points")["label"] == -1).sum() == 4
    expect(lab.press("Missing values").press("Drop the row").status).to_contain_text(
        "30 rows dropped"
    )
    assert changed(lab.press("Collinearity")) > 50
    expect(lab.frame.get_by_role("table", name="Correlation")).to_contain_text("1.00")
    expect(lab.press("Dimensions").status).to_contain_text("before PCA")
    lab.frame.get_by_role("slider", name="Columns").fill("0")
    expect(lab.status).to_contain_text("0 before PCA, 0 after")
    expect(lab.reload().status).to_contain_text("0 before PCA, 0 after")


def test_it_fits_a_phone(served, visit):
    lab = visit(served, "lesson=preparing&tab=categories", **PHONE)
    lab.button("Label codes").tap()
    expect(lab.status).to_contain_text("0 of 150")
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 390
