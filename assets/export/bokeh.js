// The page's half of the Bokeh document; the worker's half is app/export/guest/bridge.py.

function runScript(bytes) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = URL.createObjectURL(new Blob([bytes], { type: "text/javascript;charset=utf-8" }));
    script.onload = () => resolve(URL.revokeObjectURL(script.src));
    script.onerror = () => reject(new LoadError("This host's security policy blocks blob: scripts."));
    document.head.append(script);
  });
}

/** Make Panel use what the page already has, where it would go to its CDN. */
function keepPanelLocal(stylesheets) {
  // Panel wants a shim for import maps. Our components use none, so a plain import will do.
  window.importShim = Object.assign((url) => import(url), { addImportMap() {} });
  const { InlineStyleSheet } = Bokeh.require("core/dom");
  const { prototype } = Bokeh.Models.ImportedStyleSheet;
  const imported = prototype.underlying;
  prototype.underlying = function () {
    const name = this.url.match(/^https:\/\/panel\.invalid\/.*\/([^/?]+)/)?.[1];
    return name ? new InlineStyleSheet(stylesheets[name] ?? "") : imported.call(this);
  };
}

/** Bokeh leaves arrays as buffers, which a server sends apart. Here they travel as base64. */
function patchToJson(patch) {
  const { Buffer } = Bokeh.require("core/serialization");
  return JSON.stringify(patch, (_, value) => (value instanceof Buffer ? value.to_base64() : value));
}

class LivePage {
  /** Build the models at once, so that no patch from the worker can arrive before them. */
  constructor(json, send) {
    const { Document } = Bokeh.require("document");
    this.document = Document.from_json(JSON.parse(json));
    this.document.on_change((event) => {
      const events = (event.events ?? [event]).filter((each) => each.sync);
      if (events.length) send(patchToJson(this.document.create_json_patch(events)));
    }, true);
  }

  /** Draw the page inside `element`, and return Bokeh's view of it. */
  async show(element) {
    const { add_document_standalone } = Bokeh.require("embed/standalone");
    const views = await add_document_standalone(this.document, element);
    return views.get(this.document.roots()[0]);
  }

  apply(json) {
    for (const patch of JSON.parse(json)) this.document.apply_json_patch(patch);
  }
}
