"""The longest that an exported page stops answering while Python does heavy work."""

from playwright.sync_api import sync_playwright

from tests.benchmarks.export_load import WATCH
from tests.browser.driver import Lab, launch_chromium
from tests.browser.servers import export_server

TARGET_MILLISECONDS = 100
WATCHED_MILLISECONDS = 5_000
# The address, and a control that sets off long work.
CASES = {
    "elbow of 5,000 points to K = 30": ("n=5000&data=uniform", "Up to K = 30"),
    "many starts on 5,000 points": ("lesson=starts&n=5000", "New starts"),
    "choosing K on 2,000 points": ("lesson=choosing-k&n=2000&reveal=1", "New points"),
    "choosing K among 100 clusters": ("lesson=choosing-k&reveal=1", "100 clusters"),
    "penguins, one more cluster": ("lesson=your-data", "More clusters"),
}


def longest_freeze(browser, address, query, control):
    lab = Lab(browser)
    lab.page.add_init_script(WATCH)
    lab.open(address, query).page.wait_for_timeout(1_000)
    # Found first, because Playwright's search of the page is a long task of its own.
    target = lab.button(control).or_(lab.page.get_by_label(control)).first.element_handle()
    lab.page.wait_for_timeout(200)
    target.evaluate("(control) => { window.longest = 0; control.click() }")
    lab.page.wait_for_timeout(WATCHED_MILLISECONDS)
    longest = lab.page.evaluate("longest")
    assert lab.problems == []
    assert lab.alert.inner_text() == ""
    lab.close()
    return longest


def main():
    with export_server() as address, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for case, (query, control) in CASES.items():
            longest = longest_freeze(browser, address, query, control)
            shown = f"{longest:.0f}" if longest else "< 50"  # shorter tasks are not reported
            verdict = "met" if longest <= TARGET_MILLISECONDS else "MISSED"
            print(f"{case:<36} {shown:>5} ms  target {TARGET_MILLISECONDS} {verdict}")


if __name__ == "__main__":
    main()
