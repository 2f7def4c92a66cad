"""The yardstick for the export: the same app on stock Pyodide, with its wheels simply unpacked.

Python runs on the page's thread and compiles every source it imports, as in `panel convert`. To be
fair to it, the zip leaves out tests and the JavaScript that the page loads from separate files.
"""

import re
import shutil
from zipfile import ZIP_DEFLATED, ZipFile

from centroid_lab.app.export import contents, parts
from centroid_lab.app.export.archive import read_zip
from centroid_lab.app.export.downloads import pinned_wheels, pyodide_folder

LEFT_OUT = re.compile(r"/tests/|^bokeh/server/static/|^panel/dist/(?!css|assets)|linux-gnu\.so$")
PAGE = """<!doctype html><meta charset="utf-8"><body><div id="app"></div>{scripts}
<script>{bokeh_js}</script>
<script type="module">
  import {{ loadPyodide }} from "./pyodide/pyodide.mjs";
  const wheels = fetch("wheels.zip").then((response) => response.arrayBuffer());
  const python = await loadPyodide();
  python.unpackArchive(await wheels, "zip", {{ extractDir: "/" }});
  keepPanelLocal({{}});
  const guest = python.pyimport("centroid_lab.app.export.guest.start");
  guest.load_libraries();
  let page;
  const bridge = guest.open_app(location.search, (json) => {{
    if (page) return page.apply(json);
    page = new LivePage(json, (patch) => setTimeout(() => bridge.receive(patch)));
  }});
  page.show(document.getElementById("app"));
</script>"""


def write_plain_site(folder, cache):
    wheels = pinned_wheels(cache)
    shutil.copytree(pyodide_folder(cache), folder / "pyodide")
    with ZipFile(folder / "wheels.zip", "w", ZIP_DEFLATED) as archive:
        for wheel in wheels:
            for name, data in read_zip(wheel, lambda name: not LEFT_OUT.search(name)).items():
                archive.writestr(contents.SITE_PACKAGES + name, data)
        for path, data in contents.app_sources().items():
            archive.writestr(path, data)
    scripts = parts.from_wheels(wheels, parts.SCRIPTS)
    for name, data in scripts.items():
        (folder / name).write_bytes(data)
    html = PAGE.format(
        scripts="".join(f'<script src="{name}"></script>' for name in scripts),
        bokeh_js=(contents.ASSETS / "bokeh.js").read_text(encoding="utf-8"),
    )
    (folder / "index.html").write_text(html, encoding="utf-8")
