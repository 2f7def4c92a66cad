// Bokeh starts to reload a glyph at each change, and reads its data later. If one patch restyles a
// glyph and then changes the number of its rows, the first reload fails with "Size mismatch".
// So each glyph waits for the end of the patch, and reloads once.

features.push(() => {
  const { prototype } = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView
  if (prototype.reloadNow) return
  prototype.reloadNow = prototype.update_data
  prototype.update_data = function () {
    return (this.dueReload ??= Promise.resolve().then(() => {
      this.dueReload = null
      return this.reloadNow()
    }))
  }
})
