// A key presses the button that lists it in aria-keyshortcuts.

features.push((page) => {
  page.listen(page.model.owns_page ? document : page.root, "keydown", (event) => {
    const focused = event.composedPath()[0]
    const typing = "input:not([type=checkbox], [type=range]), textarea, select"
    const keeps = {
      Space: "button, summary, input, .table",
      ArrowLeft: "[type=range], .table",
      ArrowRight: "[type=range], .table",
    }
    const key = event.key === " " ? "Space" : event.key.replace(/^.$/, (c) => c.toUpperCase())
    const isTheControls = [typing, keeps[key]].some((kinds) => kinds && focused.matches?.(kinds))
    if (event.defaultPrevented || event.altKey || isTheControls) return
    const held = (event.ctrlKey || event.metaKey ? "Control+" : "") + (event.shiftKey ? "Shift+" : "")
    const scope = page.root.querySelector("dialog[open]") ?? page.root
    const buttons = [...scope.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(held + key)}"]`)]
    // Escape closes what is open before it stops presenting.
    const button = buttons.find((each) => !each.closest(".leave")) ?? buttons[0]
    if (!button) return
    event.preventDefault()
    event.stopPropagation()
    button.click()
  })
})
