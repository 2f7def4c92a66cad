// Sends what the learner does to a control, and shows in the control what Python decided.

const CHUNK_BYTES = 768 * 1024

features.push((page) => {
  const { root, listen } = page
  const typedOver = new WeakMap() // text box -> Python's text when the learner began to type
  const isText = (control) => control.matches("textarea, [type=text]")
  let sliding = null

  listen(root, "click", async (event) => {
    const control = event.target.closest("button[data-action], a[data-action]")
    const opensElsewhere = control?.href && (event.ctrlKey || event.metaKey || event.shiftKey)
    if (!control || opensElsewhere) return
    event.preventDefault()
    if (control.ariaDisabled === "true" && !page.waiting()) return
    control.toggleAttribute("data-pending", true)
    await page.send({ action: control.dataset.action, value: control.value ?? null })
    control.removeAttribute("data-pending")
  })

  listen(root, "input", ({ target }) => {
    const { action, live } = target.dataset
    if (isText(target) || target.type === "number") typedOver.set(target, target.defaultValue)
    if (target.type === "range") sliding = target
    if (live !== undefined) page.sendLatest(action, () => ({ action, value: target.value }))
  })

  listen(root, "change", async ({ target }) => {
    const { action, live, limit } = target.dataset
    sliding = null
    if (!action || live !== undefined) return
    if (target.type === "file") return upload(page, target)
    if (target.type === "number") typedOver.delete(target)
    const value = target.type === "checkbox" ? target.checked : target.value
    page.send({ action, value: value.length > Number(limit) ? null : value })
  })

  const onToggle = ({ target }) =>
    target.dataset.action &&
    page.send({ action: target.dataset.action, value: target.open, passive: true })
  listen(root, "toggle", onToggle, { capture: true })

  // Any element with data-hover reports its data-value under the pointer or focus, then null.
  let hovered = null
  function hover(element) {
    if (element === hovered) return
    const report = (action, value) => page.sendLatest(action, () => ({ action, value, passive: true }))
    if (hovered) report(hovered.dataset.hover, null)
    if (element) report(element.dataset.hover, element.dataset.value)
    hovered = element
  }
  listen(root, "pointerover", ({ target }) => hover(target.closest("[data-hover]")))
  listen(root, "focusin", ({ target }) => hover(target.closest("[data-hover]")))

  page.afterDrawing.push(() => {
    if (page.waiting()) return // this drawing is older than the learner's last change
    for (const control of root.querySelectorAll("input:not([type=file]), textarea, select")) {
      // Typed text stays until Python's own text changes, so that refused text is not lost.
      if (control === sliding || typedOver.get(control) === (control.defaultValue ?? null)) continue
      typedOver.delete(control)
      if (control.type === "checkbox") control.checked = control.defaultChecked
      else if (control.options) control.value = control.querySelector("[selected]")?.value
      else if (control.value !== control.defaultValue) control.value = control.defaultValue
    }
  })
})

commands.stopUpload = (page) => (page.uploading = null)

async function upload(page, picker) {
  const [file] = picker.files
  if (!file) return
  picker.value = "" // so that the same file can be chosen again
  page.uploading = file // a later file stops this one, or their chunks would be mixed
  const { action, limit } = picker.dataset
  const size = file.size > Number(limit) ? 0 : file.size // too large: send only its name and size
  for (let at = 0; at === 0 || at < size; at += CHUNK_BYTES) {
    const content = await toBase64(file.slice(at, Math.min(at + CHUNK_BYTES, size)))
    const ends = { first: at === 0, last: at + CHUNK_BYTES >= size }
    if (page.uploading !== file) return
    await page.send({ action, chunk: { name: file.name, size: file.size, content, ...ends } })
  }
}

function toBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "")
    reader.readAsDataURL(blob)
  })
}
