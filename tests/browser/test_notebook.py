"""The docs' notebook example, in a real JupyterLab."""

import json
import os
import re
import secrets
import sys

import nbformat
import numpy as np
from playwright.sync_api import expect

from tests.browser.servers import free_port, running
from tests.documents import code_blocks

OFFLINE = [
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


def test_playground_shows_your_points_and_steps_in_jupyterlab(lab, tmp_path):
    (example,) = code_blocks("docs/embedding.md", "python", "JupyterLab")
    cells = [example, "print('sizes', np.bincount(lab.state.run.step.labels))", "Playground()"]
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, cells)), metadata={"kernelspec": kernel}
    )
    (tmp_path / "lesson.ipynb").write_text(json.dumps(notebook))
    port, token = free_port(), secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", *OFFLINE]
    command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    environment = os.environ | dict.fromkeys(folders, str(tmp_path / ".home"))

    def run_cell(index):
        lab.page.locator(".jp-Cell .jp-InputPrompt").nth(index).click()
        lab.page.keyboard.press("Control+Enter")

    with running(command, port, cwd=tmp_path, env=environment):
        lab.page.set_viewport_size({"width": 1400, "height": 2200})
        lab.page.goto(f"http://127.0.0.1:{port}/lab/tree/lesson.ipynb?token={token}")
        expect(lab.page.get_by_text(re.compile(r"\| Idle"))).to_be_visible(timeout=120_000)
        run_cell(0)
        lab.ready().click_plot((0.3, 0.6), (0.7, 0.4))
        narration = lab.page.locator(".narration").first
        assert np.allclose(lab.source("points")["x"][0], 1.764052)
        expect(narration).to_contain_text("2 centroids placed")
        expect(lab.page.locator(".verdict")).to_contain_text("Elbow at K = 2")
        lab.step()
        expect(narration).to_contain_text("joined")
        lab.page.keyboard.press("ArrowRight")
        expect(narration).to_contain_text("moved")
        lab.press("Play")
        expect(narration).to_contain_text("Converged")
        run_cell(1)
        expect(lab.page.get_by_text("sizes [40 40]")).to_be_visible()
        run_cell(2)
        expect(lab.page.locator(".narration").nth(1)).to_contain_text("Click the plot")
        expect(narration).to_contain_text("Converged")
        assert lab.problems == []
        lab.page.close()
