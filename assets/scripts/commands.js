// What only the browser can do.

function saveBlob(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name })
  link.href = URL.createObjectURL(blob)
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

commands.download = (page, { name, type, content }) => {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0))
  saveBlob(name, new Blob([bytes], { type }))
}

commands.focus = (page, { selector }) => page.root.querySelector(selector)?.focus()

// For when the page itself could not be drawn.
commands.alert = (page, { text }) => {
  const notices = page.root.querySelector(".notices")
  notices.replaceChildren(Object.assign(document.createElement("p"), { className: "notice", textContent: text }))
  shownHtml.delete(page.root)
}
