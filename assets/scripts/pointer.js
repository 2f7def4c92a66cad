// The pointer on a plot, in the plot's own coordinates. Bokeh's tap tool drops quick, slow and
// slipping clicks, and its drag tools report only on release, so plots do not use them.

const SLIP_PIXELS = 30 // a press that moves less than this is still a click
const GRIP_PIXELS = 4 // a handle that moves more than this is being dragged
const REST_MILLISECONDS = 50 // the pointer rests this long before it counts as hovering

const clamp = (share) => Math.min(1, Math.max(0, share))

function shareOf(plot, event) {
  const { left, top, width, height } = plot.getBoundingClientRect()
  return [(event.clientX - left) / width, (event.clientY - top) / height]
}

function pointerMessage(plot, kind, shares, handle) {
  const [x0, y0, x1, y1] = plot.dataset.box.split(" ").map(Number)
  const path = shares.map(([u, v]) => [x0 + clamp(u) * (x1 - x0), y1 - clamp(v) * (y1 - y0)])
  const value = { kind, path, handle: Number(handle?.dataset.handle ?? -1) }
  return { action: plot.dataset.pointer, value, passive: kind === "hover" || kind === "leave" }
}

function moveHandle(handle, [u, v]) {
  handle.style.left = `${100 * clamp(u)}%`
  handle.style.top = `${100 * clamp(v)}%`
}

const positionOf = ({ style }) => [parseFloat(style.left) / 100, parseFloat(style.top) / 100]

// While the learner moves a handle, drawings of where it was a moment ago must not move it back.
function hold(handle) {
  handle.heldByScript = (handle.heldByScript || 0) + 1
  handle.classList.add("held")
}

async function letGo(page, handle, message) {
  await page.send(message)
  if (--handle.heldByScript === 0) page.redraw(handle)
}

features.push((page) => {
  const { root, listen } = page
  const presses = new Map()
  let resting = null
  let hovered = null

  function leave() {
    clearTimeout(resting)
    const plot = hovered
    hovered = null
    if (plot) page.sendLatest(plot, () => pointerMessage(plot, "leave", [[0, 0]]))
  }

  function hover(plot, share) {
    clearTimeout(resting)
    if (hovered && hovered !== plot) leave()
    if (plot.dataset.hovers === undefined) return
    resting = setTimeout(() => {
      hovered = plot
      page.sendLatest(plot, () => pointerMessage(plot, "hover", [share]))
    }, REST_MILLISECONDS)
  }

  function paint(press, share) {
    press.unsent.push(share)
    const stroke = () => pointerMessage(press.plot, "stroke", press.unsent.splice(0))
    page.sendLatest(press, stroke)
  }

  listen(root, "pointerdown", (event) => {
    const plot = event.target.closest("[data-pointer]")
    if (!plot || event.button !== 0 || event.target.closest("[data-action]")) return
    const handle = event.target.closest("[data-handle]")
    const share = shareOf(plot, event)
    const press = { plot, handle, share, down: event, grip: handle && positionOf(handle) }
    press.removes = event.target.closest(".remove")
    clearTimeout(resting)
    presses.set(event.pointerId, press)
    ;(handle ?? plot).setPointerCapture(event.pointerId)
    if (!handle && plot.dataset.brush !== undefined) {
      press.unsent = []
      page.send(pointerMessage(plot, "click", [share]))
    }
  })

  const travel = ({ down }, event) =>
    Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY)

  function dragged(press, event) {
    const share = shareOf(press.plot, event)
    return share.map((now, axis) => press.grip[axis] + now - press.share[axis])
  }

  listen(root, "pointermove", (event) => {
    const press = presses.get(event.pointerId)
    const plot = press?.plot ?? event.target.closest("[data-pointer]")
    if (!plot) return leave()
    if (!press) return hover(plot, shareOf(plot, event))
    if (press.unsent) return paint(press, shareOf(plot, event))
    if (!press.handle || (!press.dragging && travel(press, event) < GRIP_PIXELS)) return
    if (!press.dragging) hold(press.handle)
    const share = (press.dragging = dragged(press, event))
    moveHandle(press.handle, share)
    page.sendLatest(plot, () => pointerMessage(plot, "drag", [share], press.handle))
  })

  function release(event) {
    const press = presses.get(event.pointerId)
    presses.delete(event.pointerId)
    if (!press || press.unsent) return
    const { plot, handle, dragging } = press
    if (dragging || press.removes) handle.blur()
    if (dragging) letGo(page, handle, pointerMessage(plot, "drop", [dragging], handle))
    else if (event.type === "pointercancel") return
    else if (press.removes) page.send(pointerMessage(plot, "remove", [press.share], handle))
    else if (handle) handle.focus()
    else if (travel(press, event) < SLIP_PIXELS) page.send(pointerMessage(plot, "click", [press.share]))
  }
  listen(root, "pointerup", release)
  listen(root, "pointercancel", release)
  listen(root, "pointerleave", leave)
  listen(root, "focusout", ({ target }) => target.matches(".crosshair") && leave())

  listen(root, "keydown", (event) => {
    const handle = event.target.closest("[data-handle], .crosshair")
    if (!handle) return
    const plot = handle.closest("[data-pointer]")
    const isCrosshair = handle.matches(".crosshair")
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
    const position = positionOf(handle)
    if (event.key in arrows) {
      const stride = event.shiftKey ? 0.1 : 0.02
      const share = position.map((at, axis) => at + stride * arrows[event.key][axis])
      hold(handle)
      moveHandle(handle, share)
      if (isCrosshair) hover(plot, share)
      else letGo(page, handle, pointerMessage(plot, "nudge", [position, share], handle))
    } else if (isCrosshair && (event.key === "Enter" || event.key === " ")) {
      page.send(pointerMessage(plot, "click", [position]))
    } else if (!isCrosshair && (event.key === "Delete" || event.key === "Backspace")) {
      page.send(pointerMessage(plot, "remove", [position], handle))
      plot.querySelector(".crosshair")?.focus()
    } else return
    event.preventDefault()
    event.stopPropagation()
  })

  // The build without a server shows the first plot, and takes clicks, while Python loads.
  listen(root, "ready", () => {
    const plot = root.querySelector("[data-pointer]")
    for (const share of window.centroidLabEarlyClicks?.splice(0) ?? []) {
      page.send(pointerMessage(plot, "click", [share]))
    }
  })
})
