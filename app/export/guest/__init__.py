"""The part of the exporter that runs inside Pyodide."""
