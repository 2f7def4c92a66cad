"""What a visitor meets between opening an export and using it."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_kmeans import CORNERS, xy
from tests.browser.test_your_data import upload


def hold_back(lab, part):
    held = []
    lab.page.route(f"**/parts/{part}-*", lambda route: held.append(route))
    return held


@pytest.mark.parametrize("query", ["lesson=kmeans&utm_source=mail", "v=1&embed=1"])
def test_the_real_plot_shows_before_python_and_early_clicks_are_kept_in_order(lab, exported, query):
    held = hold_back(lab, "wasm")
    lab.page.goto(f"{exported}?{query}")
    words = lab.page.locator("#loading p")
    expect(words).to_have_text(re.compile(r"Downloading Python: 1\.\d of \d+\.\d MB"))
    picture = lab.page.locator("[data-early-clicks]")
    dots = re.findall(r"M(\d+) (\d+)h0", picture.inner_html())
    _, _, width, height = map(float, picture.get_attribute("viewBox").split())
    box = picture.bounding_box()

    for corner in CORNERS[:3]:
        lab.page.mouse.click(*lab.spot(*corner))
    lab.page.get_by_label("Trails").click()
    lab.page.mouse.click(*lab.spot(*CORNERS[3]))
    lab.button("Step:").click(force=True)
    expect(picture.locator(".early-click")).to_have_count(4)
    expect(words).to_contain_text("your 6 clicks are kept")

    held.pop().continue_()
    lab.ready()
    expect(lab.button("Step:")).to_contain_text("update")
    expect(lab.page.get_by_label("Trails")).not_to_be_checked()
    expect(lab.page.locator("#loading, #first-picture")).to_have_count(0)
    assert lab.spot(0, 0) == pytest.approx((box["x"], box["y"]), abs=1)
    assert lab.spot(1, 1)[1] == pytest.approx(box["y"] + box["height"], abs=1)

    x0, y0, x1, y1 = map(
        float, lab.page.locator("[data-pointer]").first.get_attribute("data-box").split()
    )

    def shares(name):
        return (xy(lab, name) - (x0, y1)) / (x1 - x0, y0 - y1)

    assert shares("centroids").ravel() == pytest.approx(sum(CORNERS, ()), abs=0.005)
    drawn = [value for x, y in dots for value in (int(x) / width, int(y) / height)]
    assert shares("points").ravel() == pytest.approx(drawn, abs=0.002)
    assert lab.problems == []


def test_a_link_to_other_points_is_not_shown_the_home_pages_points(lab, exported):
    hold_back(lab, "wasm")
    lab.page.goto(f"{exported}?seed=5")
    expect(lab.page.get_by_role("progressbar")).to_be_visible()
    expect(lab.page.get_by_role("img")).to_have_count(0)


def cut_short(route):
    route.fulfill(body=route.fetch().body()[:100_000])


def with_broken_python(route):
    archive = gzip.decompress(route.fetch().body())
    route.fulfill(body=gzip.compress(archive.replace(b"/app/site/", b"/app/gone/"), 1))


@pytest.mark.parametrize(
    ("part", "fault", "reason"),
    [
        ("libraries", lambda route: route.fulfill(status=404), "answered 404 for parts/libraries"),
        ("bokeh-gl", lambda route: route.abort(), "could not be downloaded. Check your connection"),
        ("wasm", cut_short, "arrived damaged or incomplete"),
        ("wasm", lambda route: route.fulfill(body=gzip.compress(b"nonsense")), "WebAssembly"),
        ("app", with_broken_python, "No module named 'centroid_lab.app.site'"),
    ],
    ids=["missing", "offline", "damaged", "unrunnable", "python-error"],
)
def test_a_failed_load_says_why(lab, exported, part, fault, reason):
    lab.page.route(f"**/parts/{part}-*", fault)
    lab.page.goto(exported)
    expect(lab.page.locator(".load-failure[role=alert] p")).to_contain_text(reason, timeout=120_000)
    expect(lab.page.get_by_role("progressbar")).to_have_count(0)


def test_a_browser_without_webassembly_is_told_so_and_can_try_again(lab, exported):
    lab.page.add_init_script("if (!sessionStorage.tried) delete window.WebAssembly")
    lab.page.goto(exported)
    expect(lab.page.locator(".load-failure")).to_contain_text("This browser lacks WebAssembly")
    lab.page.evaluate("sessionStorage.tried = 'yes'")
    lab.button("Try again").click()
    expect(lab.page.get_by_role("progressbar")).to_be_visible()


def test_a_download_that_stalls_says_so(lab, exported):
    hold_back(lab, "*")
    lab.page.clock.install()
    lab.page.goto(exported)
    lab.page.clock.fast_forward(21_000)
    expect(lab.page.locator("#loading")).to_contain_text("20 seconds. Check your connection.")


def test_late_modules_are_not_waited_for_until_one_is_imported(lab, exported):
    requests = []

    def lose_the_first(route):
        requests.append(route.request.resource_type)
        route.abort() if len(requests) == 1 else route.continue_()

    lab.context.route("**/parts/late-*", lose_the_first)
    with lab.page.expect_event("requestfailed", timeout=180_000):
        lab.open(exported)
    lab.click_plot(*CORNERS).step().press("Run to end").press("New points")
    assert requests == ["fetch"]  # the first lesson needs nothing from it

    lab.frame.get_by_role("link", name="Your data").click()
    rows = "".join(f"Zoë {i};{i % 2 * 50 + i},5;{i % 2 * 9},25\n" for i in range(12))
    upload(lab, "sizes.csv", f"prénom;größe;poids\n{rows}".encode("cp1252"))
    expect(lab.status).to_contain_text("clusters in 12 rows")
    assert requests == ["fetch", "xhr"]
