// What a visitor sees until the app is live: the first picture, the progress, or why it failed.

const STAGES = {
  python: "Starting Python",
  libraries: "Loading NumPy, Bokeh and Panel",
  lesson: "Preparing the lesson",
};

class Screen {
  constructor(totalBytes, showsPicture) {
    this.picture = document.getElementById("first-picture");
    this.box = document.getElementById("loading");
    this.words = this.box.querySelector("p");
    this.bar = this.box.querySelector("progress");
    this.totalBytes = totalBytes;
    this.bytes = 0;
    this.stage = "python";
    window.centroidLabEarlyClicks = [];
    if (showsPicture) this.takeClicks();
    else this.picture.remove();
    this.box.classList.toggle("alone", !showsPicture);
    this.draw();
  }

  takeClicks() {
    const plot = this.picture.querySelector("[data-early-clicks]");
    plot?.addEventListener("click", ({ clientX, clientY }) => {
      if (this.failed) return;
      const { left, top, width, height } = plot.getBoundingClientRect();
      const [across, down] = [(clientX - left) / width, (clientY - top) / height];
      window.centroidLabEarlyClicks.push([across, down]);
      const mark = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      const at = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM().inverse());
      const radius = 9 / plot.getScreenCTM().a;
      const attributes = { class: "early-click", cx: at.x, cy: at.y, r: radius };
      for (const [name, value] of Object.entries(attributes)) mark.setAttribute(name, value);
      plot.append(mark);
      this.draw();
    });
  }

  addBytes(count) {
    this.bytes += count;
    this.draw();
  }

  reach(stage) {
    this.stage = stage;
    this.draw();
  }

  /** Half of the bar is bytes received and half is stages finished. Nothing moves on a timer. */
  draw() {
    if (this.failed) return;
    const names = Object.keys(STAGES);
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    const doing =
      this.bytes < this.totalBytes
        ? `Downloading Python: ${megabytes(this.bytes)} of ${megabytes(this.totalBytes)} MB`
        : `${STAGES[this.stage]}…`;
    const clicks = window.centroidLabEarlyClicks.length;
    const kept = clicks === 1 ? " · your click is kept" : ` · your ${clicks} clicks are kept`;
    this.words.textContent = doing + (clicks ? kept : "");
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

  finish() {
    this.picture.remove();
    this.box.remove();
  }
}
