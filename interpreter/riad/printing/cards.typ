// Draws cards. All their words come in as JSON strings, which typst never reads as markup.
#let job = json(bytes(sys.inputs.job))
#let (width, height) = job.size.map(side => side * 1mm)
#let unit = calc.min(width / 63, height / 63)
#let scale = unit / 1mm
#let (ink, quiet) = (rgb("#221d18"), rgb("#6a6055"))
#let legible = 6.5pt // the least that can be read at a table
#set text(font: "Libertinus Serif", fill: ink, hyphenate: false, lang: "en")
#set par(leading: 0.5em, spacing: 0.85em)

// The largest type in which the body fits. What needs too small a type is reported, but never cut.
#let fitted(body, largest, number) = layout(room => {
  let fits(size) = {
    let words = body.fields().at("text", default: "").split(" ")
    let widest = calc.max(0pt, ..words.map(word => measure(text(size, word)).width))
    widest <= room.width and measure(block(width: room.width, text(size, body))).height <= room.height
  }
  let size = calc.max(largest, legible)
  while size > 1pt and not fits(size) { size -= 0.5pt }
  if size < legible [#metadata(number) <too-small>]
  block(width: 100%, height: 100%, text(size, body))
})

#let labelled((label, words)) = if label == "" { words } else [#strong(label + ":") #words]

#let front(side, number) = {
  let colour = rgb(side.colour)
  let is-dark = oklab(colour).components().first() < 68%
  let heading = (side.icon + " " + side.heading).trim()
  let body = {
    side.lines.map(line => par(labelled(line))).join()
    if side.about != "" { par(text(0.82em, quiet, emph(side.about))) }
    if side.lines == () and side.about == "" { align(center, circle(radius: 9 * unit, fill: colour, stroke: 0.4pt + quiet)) }
  }
  let costs = if side.costs != () {
    block(width: 100%, inset: 1.8 * unit, radius: unit, fill: colour.lighten(78%), stroke: 0.4pt + colour.darken(20%),
      text(9.5pt * scale, side.costs.map(labelled).join(h(1em))))
  }
  grid(
    columns: 100%, rows: (16 * unit, auto, auto, 1fr, auto), inset: (x: 4 * unit, top: 1.6 * unit),
    grid.cell(fill: colour, stroke: (bottom: 0.4pt + colour.darken(30%)), inset: (x: 4 * unit, top: 3 * unit, bottom: 2 * unit), align: horizon,
      text(fill: if is-dark { white } else { ink }, weight: "bold", fitted(text(heading), 14pt * scale, number))),
    text(8pt * scale, quiet, side.traits.join(" · ")),
    costs,
    grid.cell(align: horizon, inset: (x: 4 * unit, y: 2 * unit), fitted([#body], 12pt * scale, number)),
    grid.cell(inset: (x: 4 * unit, bottom: 3.5 * unit), text(6.5pt * scale, quiet, side.footer)),
  )
}

#let back(side) = block(width: 100%, height: 100%, inset: 4 * unit, fill: rgb("#8c4a2c"),
  block(width: 100%, height: 100%, inset: 3 * unit, radius: 2 * unit, stroke: 1pt + rgb("#f3e6cc"), align(center + horizon, {
    set text(fill: rgb("#f3e6cc"))
    par(text(18pt * scale, strong(side.kind)))
    par(text(10pt * scale, side.game))
  })))

#let card(number) = if number != none {
  let side = job.sides.at(number)
  block(width: width, height: height, fill: white, clip: true, if "kind" in side { back(side) } else { front(side, number) })
}

#let cut-marks(columns, rows) = {
  let mark = line.with(length: 4mm, stroke: 0.3pt)
  for x in range(columns + 1) {
    for y in (-5mm, rows * height + 1mm) { place(top + left, dx: x * width, dy: y, mark(angle: 90deg)) }
  }
  for y in range(rows + 1) {
    for x in (-5mm, columns * width + 1mm) { place(top + left, dx: x, dy: y * height, mark()) }
  }
}

// Without a paper, each page is just as large as its cards.
#for sheet in job.sheets {
  let (columns, rows) = (sheet.columns, sheet.rows)
  let (across, down) = if job.paper == none { (columns * width, rows * height) } else { job.paper.map(side => side * 1mm) }
  page(width: across, height: down, margin: 0pt, place(center + horizon, block(width: columns * width, height: rows * height, {
    set align(top + left)
    grid(columns: (width,) * columns, rows: (height,) * rows, ..sheet.cards.map(card))
    if job.paper != none { cut-marks(columns, rows) }
  })))
}
