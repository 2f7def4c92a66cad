// Clicks on the first picture, kept in order and made again on the live page.

const CONTROLS = ":is(a, button, [type=checkbox])[data-action], [data-action] > summary";

class EarlyClicks {
  constructor(picture, onKept) {
    this.count = 0;
    // The app takes plot clicks from here when it hears "ready". Once a control has been
    // pressed, everything waits its turn in `later`.
    window.centroidLabEarlyClicks = [];
    this.later = [];
    picture.addEventListener("click", (event) => {
      const plot = event.target.closest("[data-early-clicks]");
      const control = event.target.closest(CONTROLS);
      if (plot) this.keepPlotClick(plot, event);
      else if (control && !event.ctrlKey && !event.metaKey) this.keepPress(control, event);
      else return;
      if (control?.href) picture.inert = true; // what follows belongs to another lesson
      this.count += 1;
      onKept();
    });
    // A value cannot be replayed as a click can, so these must not seem to take one.
    for (const field of picture.querySelectorAll("select, textarea, input:not([type=checkbox])")) {
      field.disabled = true;
    }
  }

  keepPlotClick(plot, { clientX, clientY }) {
    const { left, top, width, height } = plot.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    if (this.later.length) this.later.push({ shares });
    else window.centroidLabEarlyClicks.push(shares);
    const toScreen = plot.getScreenCTM();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    const mark = `<circle class="early-click" cx="${x}" cy="${y}" r="${13 / toScreen.a}"/>`;
    plot.insertAdjacentHTML("beforeend", mark);
  }

  keepPress(control, event) {
    if (control.href) event.preventDefault();
    control.classList.add("early-press");
    const holder = control.closest("[data-action]");
    const attribute = (name) =>
      holder.hasAttribute(name) ? `[${name}="${CSS.escape(holder.getAttribute(name))}"]` : "";
    const inside = holder === control ? "" : " > summary";
    this.later.push({ selector: attribute("data-action") + attribute("value") + inside });
  }

  /** Make the clicks that waited, each after Python has answered the one before. */
  async replay(root) {
    for (const { shares, selector } of this.later.splice(0)) {
      while (root.ariaBusy === "true") await attributeChange(root, "aria-busy");
      if (selector) {
        root.querySelector(selector)?.click();
      } else {
        window.centroidLabEarlyClicks.push(shares);
        root.dispatchEvent(new Event("ready"));
      }
    }
  }
}

function attributeChange(element, name) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(observer.disconnect()));
    observer.observe(element, { attributeFilter: [name] });
  });
}
