// Rooms. Keys and seats stay in this browser's storage, and never go into the address.

const ROOMS_ITEM = "centroid-lab rooms"
const MOST_REMEMBERED = 10

// Storage is refused in a sandboxed frame, and by some privacy settings.
function recall(storage) {
  try {
    return JSON.parse(window[storage].getItem(ROOMS_ITEM)) ?? {}
  } catch {
    return {}
  }
}

function remember(storage, name, secret) {
  const others = Object.entries(recall(storage)).filter(([other]) => other !== name)
  const kept = Object.fromEntries([...others, [name, secret]].slice(-MOST_REMEMBERED))
  try {
    window[storage].setItem(ROOMS_ITEM, JSON.stringify(kept))
  } catch {
    // A reload then joins as a newcomer.
  }
}

commands.remember = (page, { name, secret }) => {
  remember("localStorage", name, secret)
  remember("sessionStorage", name, secret)
}

features.push((page) => {
  if (!page.model.owns_page) return
  const offered = new URLSearchParams(location.hash.slice(1)).get("key")
  if (offered) {
    history.replaceState(history.state, "", location.pathname + location.search)
    commands.remember(page, { name: "host", secret: offered })
  }
  page.greeting.tab = { ...recall("sessionStorage"), ...(offered && { host: offered }) }
  page.greeting.browser = recall("localStorage")
})

// A learner's plots are copies, which join this page's document in the browser alone.

function applyToDocument(page, events) {
  page.model.document.apply_json_patch({ events })
}

async function showCopies(page, plots) {
  const { id, document: shared } = page.model
  applyToDocument(page, [{ kind: "ModelChanged", model: { id }, attr: "tags", new: plots }])
  const wanted = shared.get_model_by_id(id).tags
  for (const plot of wanted) {
    for (const model of plot.references()) model.setv({ syncable: false }, { sync: false })
  }
  const before = page.copies ?? new Map()
  const { build_view } = Bokeh.require("core/build_views")
  page.copies = new Map(wanted.map((plot) => [plot, before.get(plot) ?? build_view(plot)]))
  shared._recompute_all_models() // or plots that are gone keep their names for half a minute
  for (const [plot, view] of before) if (!page.copies.has(plot)) (await view).remove()
  await placeCopies(page)
}

async function placeCopies(page) {
  for (const [plot, building] of page.copies ?? []) {
    const view = await building
    const place = page.root.querySelector(`[data-plot="${plot.id}"]`)
    if (!place || !page.copies.has(plot) || view.el.parentNode === place) continue
    view.el.parentNode ? place.append(view.el) : view.render_to(place)
  }
}

commands.copyPlots = (page, { recipe, events }) => {
  if (recipe) showCopies(page, JSON.parse(recipe))
  applyToDocument(page, JSON.parse(events))
}

features.push((page) => page.afterDrawing.push(() => placeCopies(page)))
