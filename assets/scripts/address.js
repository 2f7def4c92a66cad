// Keeps the address equal to the state. What is too large for it is kept in the history entry,
// which survives a reload and never leaves the browser.

const ADDRESS_MILLISECONDS = 120 // browsers refuse to change the address much more often

features.push((page) => {
  page.greeting.prefersDark = matchMedia("(prefers-color-scheme: dark)").matches
  if (!page.model.owns_page) return
  const place = () => ({ query: location.search, kept: history.state?.kept ?? null })
  Object.assign(page.greeting, place(), { address: location.href.split(/[?#]/)[0] })
  page.listen(window, "popstate", () => {
    page.address = null
    page.send({ greeting: { ...place(), moved: true } })
  })
  page.listen(window, "pagehide", () => writeAddress(page))
  document.documentElement.lang = "en"
  Object.assign(document.body.style, { margin: 0, background: "light-dark(#fbfbfd, #14171d)" })
  page.afterDrawing.push(() => {
    const { theme, title } = page.root.querySelector(".site").dataset
    document.documentElement.style.colorScheme = theme === "auto" ? "light dark" : theme
    if (page.title === title) return
    document.title = page.title = title
    const link = page.root.querySelector("nav [aria-current]") // a phone shows only part of the list
    link?.parentNode.scrollTo(link.offsetLeft + (link.offsetWidth - innerWidth) / 2, 0)
  })
})

function writeAddress(page, method = "replaceState") {
  if (!page.address) return
  try {
    history[method]({ kept: page.kept }, "", `?${page.address}`)
  } catch {
    // A frame with no address of its own (srcdoc) has nothing to keep.
  }
  page.address = null
}

commands.address = (page, { query, kept, isNewPage }) => {
  if (!page.model.owns_page) return
  if (isNewPage) writeAddress(page)
  page.address = query
  if (kept !== undefined) page.kept = kept
  if (isNewPage) {
    writeAddress(page, window.parent === window ? "pushState" : "replaceState")
    window.scrollTo(0, 0)
  } else if (!page.addressTimer) {
    writeAddress(page)
    page.addressTimer = setTimeout(() => {
      page.addressTimer = null
      writeAddress(page)
    }, ADDRESS_MILLISECONDS)
  }
}
