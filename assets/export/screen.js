// What a visitor sees until the app is live: the first picture, the progress, or why it failed.

const STAGES = {
  python: "Starting Python",
  libraries: "Loading NumPy, Bokeh and Panel",
  lesson: "Preparing the lesson",
};

const STALL_SECONDS = 20;
const TRACKING = /^(utm_.*|fbclid|gclid)$/; // added by mail and social sites; the app ignores them

class Screen {
  /** `pictures` lists the link fields of each picture; the first that fits the address is shown. */
  constructor(totalBytes, pictures) {
    this.picture = document.getElementById("first-picture");
    this.box = document.getElementById("loading");
    this.words = this.box.querySelector("p");
    this.bar = this.box.querySelector("progress");
    this.totalBytes = totalBytes;
    this.bytes = 0;
    this.stage = "python";
    const query = new URLSearchParams(location.search);
    const asked = [...query].filter(([field]) => !TRACKING.test(field));
    const fitting = pictures.findIndex((fields) => asked.every(([f, value]) => fields[f] === value));
    const template = document.querySelectorAll("template.first-picture")[fitting];
    if (template) this.picture.append(template.content);
    this.box.classList.toggle("alone", !template);
    this.clicks = new EarlyClicks(this.picture, () => this.draw());
    this.draw();
  }

  addBytes(count) {
    this.bytes += count;
    this.draw();
  }

  reach(stage) {
    this.stage = stage;
    this.draw();
  }

  /** Half of the bar is bytes received and half is stages finished. It never moves on a timer. */
  draw() {
    if (this.failed) return;
    const names = Object.keys(STAGES);
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    const doing =
      this.bytes < this.totalBytes
        ? `Downloading Python: ${megabytes(this.bytes)} of ${megabytes(this.totalBytes)} MB`
        : `${STAGES[this.stage]}…`;
    const clicks = this.clicks.count;
    const kept = clicks === 1 ? " · your click is kept" : ` · your ${clicks} clicks are kept`;
    this.words.textContent = doing + (clicks ? kept : "");
    clearTimeout(this.stall);
    this.stall = setTimeout(() => {
      const advice = this.bytes < this.totalBytes ? "Check your connection." : "Try reloading.";
      this.words.textContent = `${doing} · no progress for ${STALL_SECONDS} seconds. ${advice}`;
    }, STALL_SECONDS * 1000);
    this.bar.value = (this.bytes / this.totalBytes + names.indexOf(this.stage) / names.length) / 2;
  }

  fail(error) {
    if (this.failed) return;
    this.failed = true;
    console.error(error);
    const box = document.getElementById("load-failure").content.firstElementChild.cloneNode(true);
    const lines = String(error?.message ?? error).trim().split("\n");
    box.querySelector("p").textContent = lines.at(-1); // a traceback ends with its point
    if (lines.length > 1) box.querySelector("pre").textContent = lines.join("\n");
    else box.querySelector("details").remove();
    box.querySelector("button").onclick = () => location.reload();
    this.box.remove();
    this.picture.inert = true;
    document.body.append(box);
    document.documentElement.dataset.failed = "";
  }

  /** Give way to the live page, whose root element is `root`. */
  finish(root) {
    this.picture.remove();
    this.box.remove();
    return this.clicks.replay(root);
  }
}
