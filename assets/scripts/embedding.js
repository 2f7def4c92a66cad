// Tells the page around a frame how tall the lesson is. Canvas acts on this subject by itself.

features.push((page) => {
  if (!page.model.owns_page || window.parent === window) return
  new ResizeObserver(() => {
    if (!page.root.querySelector(".site.embedded")) return // other layouts follow the frame's height
    const height = Math.ceil(page.root.getBoundingClientRect().height)
    window.parent.postMessage({ subject: "lti.frameResize", height }, "*")
  }).observe(page.root)
})
