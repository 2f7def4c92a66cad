// The exporter's two jobs that need Pyodide's own Python. Run by app/export/bytecode.py.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { EMPTY_ZIP, GUEST, startPython, unpack } from "./python.mjs";

const [job, pyodideFolder, ...paths] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const read = (path) => new Uint8Array(readFileSync(path)).buffer;

async function compile(sources, output, compiler, functionName) {
  // Column numbers are a sixth of the bytecode, and of no use without the sources.
  const python = await loadPyodide({ args: ["-X", "no_debug_ranges"], env: { PYTHONHASHSEED: "0" } });
  unpack(python.FS, read(sources), "/build");
  python.runPython(readFileSync(compiler, "utf8"));
  python.globals.get(functionName)("/build");
  python.runPython(readFileSync(join(compiler, "..", "..", "archive.py"), "utf8"));
  const packed = python.runPython(`
    root = Path("/build")
    pack({str(p.relative_to(root)): p.read_bytes() for p in root.rglob("*") if p.is_file()})
  `);
  writeFileSync(output, packed.toJs());
}

async function rehearse(libraries, app, output) {
  writeFileSync(output, EMPTY_ZIP);
  const python = await startPython(loadPyodide, read(libraries), { stdLibURL: output });
  unpack(python.FS, read(app));
  writeFileSync(output, python.pyimport(`${GUEST}.start`).rehearse());
}

try {
  await { compile, rehearse }[job](...paths);
  process.exit(0); // the rehearsed page may have timers running
} catch (error) {
  console.error(error.message); // left uncaught, Node would print a megabyte of minified source
  process.exit(1);
}
