// Full screen, a clicker's keys, and marks that read from the back of a room or fit a phone.

features.push((page) => {
  const { root, listen } = page
  if (!page.model.owns_page) return
  const isPresenting = () => root.querySelector(".site.presenting") !== null
  let wasPresenting = false

  // Only a click may ask for the full screen. If it is refused, the window will do.
  listen(root, "click", ({ target }) => {
    if (target.closest("[data-fullscreen]")) document.documentElement.requestFullscreen?.().catch(() => {})
  })
  listen(document, "fullscreenchange", () => {
    if (!document.fullscreenElement) root.querySelector(".leave button")?.click()
  })

  listen(document, "keydown", (event) => {
    const way = { PageDown: ["ArrowRight", "next"], PageUp: ["ArrowLeft", "previous"] }[event.key]
    if (!way || !isPresenting() || event.defaultPrevented) return // a button may list the key itself
    event.preventDefault()
    // With no step left that way, the clicker turns to the lesson's next part.
    const step = root.querySelector(`[aria-keyshortcuts~=${way[0]}]:not([aria-disabled])`)
    const tab = root.querySelector(".tabs > [aria-pressed=true]")?.[`${way[1]}ElementSibling`]
    ;(step ?? tab)?.click()
  })

  function fit() {
    if (wasPresenting && !isPresenting() && document.fullscreenElement) document.exitFullscreen()
    wasPresenting = isPresenting()
    if (wasPresenting) {
      const above = root.querySelector("main").offsetTop + (root.querySelector(".prompt")?.offsetHeight ?? 0)
      root.style.setProperty("--bar-height", `${above}px`)
    }
    const usual = Math.min(1, Math.max(0.7, innerWidth / 600))
    const scale = wasPresenting ? Math.max(usual, Math.min(innerHeight / 500, innerWidth / 850)) : usual
    if (scale === (globalThis.centroidLabMarkScale ?? 1)) return
    globalThis.centroidLabMarkScale = scale
    for (const plot of page.model.plots) plot.renderers.forEach((each) => each.data_source.change.emit())
  }
  page.afterDrawing.push(fit)
  listen(window, "resize", fit)
})
