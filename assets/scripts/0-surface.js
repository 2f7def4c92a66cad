// The files of this folder are joined, in order of name, into the module of `Surface`.

const features = [] // each is called with the page once it is shown
const commands = {} // what `Page.tell` can ask for; each is called with (page, details)

export function render({ model, el, view }) {
  const root = document.createElement("div")
  const parked = document.createElement("div") // plots wait here for their place on the page
  root.className = "lab"
  parked.hidden = true
  el.append(root, parked)

  // Panel renders new plots one by one, and Bokeh throws on measuring one that is still to come.
  const get = () => view.child_views.filter((plot) => plot.layout)
  Object.defineProperty(view, "layoutable_views", { get, configurable: true })

  const stop = new AbortController()
  const page = {
    root,
    model,
    html: { ...model.first_html },
    greeting: {},
    afterDrawing: [],
    redraw(element) {
      shownHtml.delete(element.closest("[data-part]") ?? root)
      draw({})
    },
    ...connect(model, () => root.setAttribute("aria-busy", page.waiting())),
    listen: (target, type, handler, options) =>
      target.addEventListener(type, handler, { ...options, signal: stop.signal }),
  }

  function placePlots() {
    model.get_child("plots").forEach((plot, index) => {
      const place = root.querySelector(`[data-plot="${model.plots[index].id}"]`) ?? parked
      if (plot && plot.parentNode !== place) place.append(plot)
    })
  }

  function draw(changed) {
    Object.assign(page.html, changed)
    patchPart(page, root, "")
    placePlots()
    page.afterDrawing.forEach((callback) => callback())
  }

  model.on("plots", placePlots)
  // Bokeh keeps a plot that has left the page for 30 s, and its sources' names would then clash.
  model.on("plots", () => queueMicrotask(() => model.document._recompute_all_models()))
  model.on("remove", () => stop.abort())
  model.on("msg:custom", (message) => {
    page.answered(message.answers)
    draw(message.html)
    for (const details of message.commands) commands[details.command](page, details)
  })

  draw(page.html)
  features.forEach((feature) => feature(page))
  page.send({ greeting: page.greeting }).then(() => {
    root.dispatchEvent(new Event("ready"))
    document.documentElement.dataset.ready = ""
  })
}

// Messages are numbered and each is answered, so a drag goes no faster than Python can follow.
function connect(model, onChange) {
  const unanswered = new Map()
  const held = new Map()
  let count = 0

  function post(message) {
    const number = ++count
    const answer = new Promise((resolve) => unanswered.set(number, resolve))
    model.send_msg({ ...message, number })
    onChange()
    return answer
  }

  function release() {
    for (const makeMessage of held.values()) post(makeMessage())
    held.clear()
  }

  return {
    waiting: () => unanswered.size > 0,
    send(message) {
      release()
      return post(message)
    },
    // Of the messages made on one topic while waiting for an answer, only the latest is sent.
    sendLatest(topic, makeMessage) {
      held.set(topic, makeMessage)
      if (unanswered.size === 0) release()
    },
    answered(number) {
      unanswered.get(number)?.()
      unanswered.delete(number)
      if (unanswered.size === 0) release()
      onChange()
    },
  }
}
