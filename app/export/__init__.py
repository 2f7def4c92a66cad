"""The build that runs without a server: the same app under Pyodide, in the visitor's browser.

`build.export` is the way in. Only `guest` runs in the browser, so this file imports nothing.
"""
