// Changes the page into new HTML in place, so that focus, scrolling and transitions carry on.

const shownHtml = new WeakMap()

function patchPart(page, element, name) {
  if (shownHtml.get(element) !== page.html[name]) {
    const template = document.createElement("template")
    template.innerHTML = page.html[name]
    const focusedKey = element.querySelector(":focus-visible")?.dataset.key
    patchChildren(element, template.content)
    // A control that moves to another parent is made anew, and the keyboard must follow it.
    if (focusedKey && !element.querySelector(":focus")) {
      element.querySelector(`[data-key="${CSS.escape(focusedKey)}"]`)?.focus({ preventScroll: true })
    }
    shownHtml.set(element, page.html[name])
  }
  for (const inner of element.querySelectorAll("[data-part]")) {
    if (element.contains(inner)) patchPart(page, inner, inner.dataset.part)
  }
}

function identityOf(node) {
  const { key, action, part, plot } = node.dataset ?? {}
  return `${node.nodeName} ${key ?? action ?? part ?? plot ?? node.classList?.[0] ?? ""}`
}

function patchChildren(parent, source) {
  const spare = new Map()
  for (const node of parent.childNodes) {
    const identity = identityOf(node)
    spare.has(identity) ? spare.get(identity).push(node) : spare.set(identity, [node])
  }
  const nodes = [...source.childNodes].map((wanted) => {
    const kept = spare.get(identityOf(wanted))?.shift()
    if (kept) patchNode(kept, wanted)
    return kept ?? wanted
  })
  for (const unused of spare.values()) unused.forEach((node) => node.remove())
  let next = parent.firstChild
  for (const node of nodes) {
    if (node === next) next = next.nextSibling
    else parent.insertBefore(node, next)
  }
}

function patchNode(node, wanted) {
  if (node.isEqualNode(wanted) || node.heldByScript) return
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue
    return
  }
  const isOwn = (name) => name === "open" && node.matches("details, dialog") // set in the browser
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name) && !isOwn(name)) node.removeAttribute(name)
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value && !isOwn(name)) node.setAttribute(name, value)
  }
  if (!wanted.matches("[data-part], [data-plot]")) patchChildren(node, wanted)
}
