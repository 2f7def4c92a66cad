// The worker: all Python runs here, so that none of it can freeze the page. Follows python.mjs.

const arrivals = new Map();
let bridge;
let lateArchive;

function arrival(name) {
  if (!arrivals.has(name)) {
    const entry = {};
    entry.promise = new Promise((resolve) => (entry.resolve = resolve));
    arrivals.set(name, entry);
  }
  return arrivals.get(name);
}

/** The bytes of a part, once the page has downloaded it. */
async function part(name) {
  const bytes = await arrival(name).promise;
  arrivals.delete(name);
  return bytes;
}

async function importPart(name) {
  return import(URL.createObjectURL(new Blob([await part(name)], { type: "text/javascript" })));
}

const fail = (error) => postMessage({ type: "failed", reason: String(error?.message ?? error) });

/** Pyodide fetches two files itself. They are answered from memory, so no request is made. */
function answerPyodideFetches() {
  self.fetch = async (url) => {
    const body = String(url).endsWith(".wasm") ? await part("wasm") : EMPTY_ZIP;
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  // Pyodide only logs a failure here, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiate(...given);
    instance.catch(fail);
    return instance;
  };
}

/** An import cannot await, so one that outruns the background download fetches for itself. */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} could not be downloaded (${request.status})`);
  return request.response;
}

function installLateModules(python, url) {
  const compressed = python.toPy(lateArchive ?? downloadNow(url));
  const archive = python.pyimport("lzma").decompress(compressed);
  unpack(python.FS, archive.toJs().buffer);
  archive.destroy();
  compressed.destroy();
}

async function start({ search, lockInfo, lateModules, lateUrl }) {
  answerPyodideFetches();
  const [{ loadPyodide }, glue] = await Promise.all([importPart("pyodide"), importPart("glue")]);
  const python = await startPython(loadPyodide, part("python"), {
    indexURL: "part:/",
    stderr: console.error,
    createPyodideModule: glue.default,
    lockFileContents: { info: lockInfo, packages: {} },
  });
  python._api.on_fatal = fail;
  postMessage({ type: "stage", stage: "libraries" });
  unpack(python.FS, await part("libraries"));
  unpack(python.FS, await part("app"));

  const late = part("late").then((bytes) => (lateArchive = bytes));
  if (!lateUrl) await late;
  const install = () => installLateModules(python, lateUrl);
  python.pyimport(`${GUEST}.late_modules`).expect(lateModules, install);

  const guest = python.pyimport(`${GUEST}.start`);
  guest.load_libraries();
  postMessage({ type: "stage", stage: "lesson" });
  bridge = guest.open_app(search, (json) => {
    postMessage({ type: bridge ? "patches" : "document", json });
  });
}

onmessage = ({ data }) => {
  if (data.type === "start") start(data).catch(fail);
  if (data.type === "part") arrival(data.name).resolve(data.bytes);
  if (data.type === "patch") bridge.receive(data.json);
};
