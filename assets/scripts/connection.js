// A served page whose connection drops says so, waits for the server, and reloads: the address and
// the history entry hold the learner's place.

const RETRY_MILLISECONDS = 1500

features.push((page) => {
  if (!page.model.owns_page || document.documentElement.dataset.served === undefined) return
  let isLeaving = false
  page.listen(window, "pagehide", () => (isLeaving = true))
  page.listen(window, "pageshow", ({ persisted }) => persisted && location.reload())

  page.model.document.on_event("connection_lost", async () => {
    await pause(300) // leaving the page also closes the connection
    if (isLeaving) return
    writeAddress(page)
    commands.alert(page, { text: "The connection to the server was lost. Trying again…" })
    page.root.classList.add("offline")
    while (!(await isServerUp())) await pause(RETRY_MILLISECONDS)
    const losesFile = new URLSearchParams(location.search).has("partial") && !history.state?.kept
    if (!losesFile) return location.reload()
    const text = "The server is back, but no longer has your file. Reload, then open the file again."
    commands.alert(page, { text })
  })
})

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds))

// The query is kept because a proxy may choose the server by it.
function isServerUp() {
  const signal = AbortSignal.timeout(5000)
  return fetch(`health${location.search}`, { signal }).then(({ ok }) => ok, () => false)
}
