// Gets the export's compressed parts: from files beside the page, or from chunks inside it.

/** A failure whose message is already fit for a visitor to read. */
class LoadError extends Error {}

class Parts {
  /** `listed` has an entry for each name, with a `url` unless the part is inline. */
  constructor(listed, onBytes) {
    this.listed = listed;
    this.onBytes = onBytes;
    this.inline = new Map();
    for (const [name, { url }] of Object.entries(listed)) {
      if (url) continue;
      const entry = {};
      entry.stream = new ReadableStream({ start: (controller) => (entry.controller = controller) });
      this.inline.set(name, entry);
    }
    window.centroidLabChunk = (name, base64, last) => this.receiveChunk(name, base64, last);
    addEventListener("DOMContentLoaded", () => {
      const cutShort = "This file is cut short. Download or copy it again.";
      for (const { controller, whole } of this.inline.values()) {
        if (!whole) controller.error(new LoadError(cutShort));
      }
    });
  }

  receiveChunk(name, base64, last) {
    document.currentScript.remove();
    const entry = this.inline.get(name);
    entry.controller.enqueue(Uint8Array.fromBase64?.(base64) ?? Parts.decode(base64));
    entry.whole = last;
    if (last) entry.controller.close();
  }

  static decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }

  async download(url) {
    const response = await fetch(url).catch(() => {
      throw new LoadError(
        self.origin === "null"
          ? "This frame may not read the files beside the page. Add allow-same-origin to its " +
              "sandbox, or use the one-file export."
          : `${url} could not be downloaded. Check your connection.`,
      );
    });
    if (response.ok) return response.body;
    throw new LoadError(
      `The host answered ${response.status} for ${url}. If this is your site, upload the whole ` +
        "exported folder again.",
    );
  }

  /** The bytes of one part: inflated, except for the late one, which Python inflates. */
  async read(name) {
    const { url } = this.listed[name];
    const source = url ? await this.download(url) : this.inline.get(name).stream;
    let sliceBegan = performance.now();
    const counted = new TransformStream({
      transform: async (chunk, controller) => {
        // A cached file comes in one piece, and inflating that at once would stall the page.
        for (let at = 0; at < chunk.length; at += 2 ** 18) {
          const slice = chunk.subarray(at, at + 2 ** 18);
          controller.enqueue(slice);
          this.onBytes(name, slice.length);
          if (performance.now() - sliceBegan < 15) continue;
          await nextTask();
          sliceBegan = performance.now();
        }
      },
    });
    const inflated = source
      .pipeThrough(counted)
      .pipeThrough(name === "late" ? new TransformStream() : new DecompressionStream("gzip"));
    const chunks = [];
    try {
      await inflated.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
    } catch (error) {
      if (error instanceof LoadError) throw error;
      throw new LoadError(`${url ?? "This file"} arrived damaged or incomplete.`);
    }
    const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
    return bytes.buffer;
  }
}

/** Let the browser paint and take input. Unlike a timer, this is not slowed in a hidden tab. */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
