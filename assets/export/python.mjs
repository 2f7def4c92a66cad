// Starts Pyodide from our own archives. Shared by the worker and by the exporter's run under Node.

/** Write the files of an archive (see app/export/archive.py) under `root`, without copying them. */
export function unpack(FS, archive, root = "") {
  const bytes = new Uint8Array(archive);
  let offset = 4 + new DataView(archive).getUint32(0, true);
  const folders = new Set();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(4, offset)))) {
    const folder = `${root}/${path.slice(0, path.lastIndexOf("/"))}`;
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`${root}/${path}`, bytes.subarray(offset, (offset += size)), { canOwn: true });
  }
}

/** Load Pyodide with `standardLibrary`, an archive of bytecode, in place of its zip of sources. */
export function startPython(loadPyodide, standardLibrary, options) {
  return loadPyodide({
    ...options,
    args: ["-OO"],
    env: { PYTHONPATH: "/lib/standard" },
    fsInit: async (FS) => unpack(FS, await standardLibrary),
  });
}

/** A zip with no files, since Pyodide insists on one. */
export const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Array(18).fill(0));
export const GUEST = "centroid_lab.app.export.guest";
