"""Makes an export from start to finish."""

from pathlib import Path

from centroid_lab.app.export import destination, page
from centroid_lab.app.export.cache import Cache
from centroid_lab.app.export.downloads import pinned_wheels, pyodide_folder
from centroid_lab.app.export.licences import licence_text
from centroid_lab.app.export.parts import gather


def export(target: Path, cache: Cache) -> int:
    """Write a folder, or one file if `target` ends in .html. Returns the bytes written."""
    destination.check(target)
    pyodide, wheels = pyodide_folder(cache), pinned_wheels(cache)
    bundle, licences = gather(cache, pyodide, wheels), licence_text(wheels)
    cache.forget_unused()
    cache.say(f"Writing {target}")
    if destination.is_single_file(target):
        html = page.single_file(bundle, licences)
        destination.write_file(target, html)
        return len(html)
    files = page.folder_files(bundle, licences)
    destination.write_folder(target, files)
    return sum(map(len, files.values()))
