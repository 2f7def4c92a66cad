// Loads the app. Joined with the other .js files here into the page's one script.

// In the order of use, so that each group starts up while the next one downloads.
const WORKER_GROUPS = [["pyodide", "glue", "wasm", "python"], ["libraries", "app"]];

function checkBrowser(parts) {
  if (location.protocol === "file:" && parts.wasm.url) {
    throw new LoadError(
      "This folder has to come from a web server. Upload it, or run “python -m http.server” in " +
        "it. For a lesson that opens from disk, use “centroid-lab export lesson.html”.",
    );
  }
  const missing = ["WebAssembly", "Worker", "DecompressionStream"].find((name) => !window[name]);
  if (missing) {
    throw new LoadError(
      `This browser lacks ${missing}, or has it switched off. Try a current Chrome, Edge, ` +
        "Firefox or Safari.",
    );
  }
}

function startWorker(source, screen) {
  // From disk or in a sandbox the page has no origin, and Chromium then refuses a blob: module.
  const url =
    self.origin === "null" || location.protocol === "file:"
      ? `data:text/javascript,${encodeURIComponent(source)}`
      : URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onerror = ({ message }) => {
    if (document.documentElement.hasAttribute("data-ready")) return;
    screen.fail(message ?? "Python's worker was refused, perhaps by this host's security policy.");
  };
  return worker;
}

async function loadScripts(parts, names) {
  const reading = names.map((name) => parts.read(name));
  for (const bytes of await Promise.all(reading)) await runScript(bytes);
}

async function load(settings, screen) {
  checkBrowser(settings.parts);
  const lateUrl = settings.parts.late.url && new URL(settings.parts.late.url, location).href;
  const parts = new Parts(settings.parts, (name, count) => {
    if (name !== "late" || !lateUrl) screen.addBytes(count);
  });
  const worker = startWorker(settings.worker, screen);
  const handOver = async (name) => {
    const bytes = await parts.read(name);
    worker.postMessage({ type: "part", name, bytes }, [bytes]);
  };

  let page;
  const held = []; // patches made before Bokeh's scripts have run
  const documentJson = new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.type === "stage") screen.reach(data.stage);
      if (data.type === "failed") screen.fail(data.reason);
      if (data.type === "document") resolve(data.json);
      if (data.type === "patches") page ? page.apply(data.json) : held.push(data.json);
    };
  });
  const { lockInfo, lateModules } = settings;
  worker.postMessage({ type: "start", search: location.search, lockInfo, lateModules, lateUrl });

  for (const group of WORKER_GROUPS) await Promise.all(group.map(handOver));
  if (!lateUrl) await handOver("late");
  await loadScripts(parts, settings.scripts);
  keepPanelLocal(JSON.parse(new TextDecoder().decode(await parts.read("stylesheets"))));

  page = new LivePage(await documentJson, (json) => worker.postMessage({ type: "patch", json }));
  for (const json of held) page.apply(json);
  // The app marks the page once Python has answered it.
  const ready = attributeChange(document.documentElement, "data-ready");
  const view = await page.show(document.getElementById("app"));
  await ready;
  await screen.finish(view.shadow_el.querySelector(".lab"));
  // If this fails, the import that needs it downloads it again and reports its own failure.
  if (lateUrl) handOver("late").catch(console.warn);
}

function main(settings) {
  const screen = new Screen(settings.bytesToStart, settings.pictures);
  load(settings, screen).catch((error) => screen.fail(error));
}
