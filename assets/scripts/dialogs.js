// Opens dialogs, copies text, and turns pictures into files.

features.push((page) => {
  let opener = null
  page.afterDrawing.push(() => {
    const dialog = page.root.querySelector("dialog.dialog")
    if (dialog && !dialog.open) {
      opener ??= page.root.getRootNode().activeElement
      dialog.showModal()
    } else if (!dialog && opener) {
      opener.focus()
      opener = null
    }
  })

  // Python closes a dialog, by leaving it out of the view.
  const close = (event) => {
    if (!event.target.matches("dialog.dialog")) return // a file picker can be cancelled too
    event.preventDefault()
    event.target.querySelector("[aria-keyshortcuts=Escape]").click()
  }
  page.listen(page.root, "cancel", close, { capture: true })

  page.listen(page.root, "click", async ({ target }) => {
    const button = target.closest("[data-copy]")
    if (!button) return
    await page.send({ action: "", passive: true }) // so that a prompt just typed is in the text
    button.closest(".copyable").querySelector("textarea").select()
    // Unlike navigator.clipboard, this works over plain http and in frames.
    button.toggleAttribute("data-copied", document.execCommand("copy"))
    button.focus()
  })
})

async function toPng(svg) {
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`
  await image.decode()
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height)
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

commands.savePng = async (page, { name, svg }) => saveBlob(name, await toPng(svg))

commands.rasterise = async (page, { action, svgs }) => {
  const turn = (page.rasterising = {})
  for (const svg of svgs) {
    const value = await toBase64(await toPng(svg))
    if (page.rasterising !== turn) return
    await page.send({ action, value })
  }
}

commands.print = (page, { html }) => {
  const frame = Object.assign(document.createElement("iframe"), { srcdoc: html, title: "Printing" })
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0"
  frame.onload = () => {
    frame.contentWindow.onafterprint = () => frame.remove()
    frame.contentWindow.print()
  }
  document.body.append(frame)
}
