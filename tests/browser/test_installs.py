"""The app runs from a built wheel and from a git install, away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from centroid_lab.app.lessons.catalogue import LESSONS
from tests.browser.servers import free_port, running

ROOT = Path(__file__).parents[2]
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, env=CLEAN, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_with_only_its_declared_dependencies_runs_every_lesson(source, tmp_path, visit):
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":  # by way of the source archive, so that nothing stale is packed
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "pip", "install", "-q", requirement, cwd=tmp_path)

    port = free_port()
    command = [scripts / "centroid-lab", "--no-browser", "--port", str(port)]
    with running(command, port, cwd=tmp_path, env=CLEAN):
        lab = visit(f"http://127.0.0.1:{port}/").press("Penguins")
        lab.click_plot((0.4, 0.7), (0.6, 0.3)).press("Run to end")
        expect(lab.status).to_contain_text("Converged")
        for entry in LESSONS.values():
            lab.frame.get_by_role("link", name=entry.title, exact=True).click()
            expect(lab.settle().page).to_have_title(f"{entry.title} · Centroid Lab")
            expect(lab.alert).to_be_empty()
        lab.page.close()
    if source == "wheel":
        run(scripts / "centroid-lab", "export", "lesson.html", cwd=tmp_path)
        lab = visit((tmp_path / "lesson.html").as_uri()).click_plot((0.2, 0.2)).step()
        expect(lab.status).to_contain_text("joined")
