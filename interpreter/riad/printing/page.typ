// Sets a page of Riad's own model. All its words come in as JSON strings, which typst never reads as markup.
#let job = json(bytes(sys.inputs.job))
#let quiet = rgb("#6a6055")
#set document(title: job.title)
#set page(width: job.paper.at(0) * 1mm, height: job.paper.at(1) * 1mm, margin: 16mm, columns: 2,
  footer: context text(8pt, quiet, [#job.footer #h(1fr) #counter(page).display()]))
#set text(10pt, font: "Libertinus Serif", lang: "en")
#set par(spacing: 0.8em, leading: 0.5em)
#show heading: set text(12pt, rgb("#8c4a2c"))

#place(top, scope: "parent", float: true, {
  par(text(22pt, strong(job.title)))
  job.remarks.map(remark => par(text(11pt, remark))).join()
  line(length: 100%, stroke: 0.6pt + rgb("#8c4a2c"))
})

// A row is a paragraph: its first cell in bold, and then the others.
#for section in job.sections {
  heading(section.title)
  section.remarks.map(par).join()
  for (first, ..others) in section.rows {
    par(hanging-indent: 1em, [#strong(first + ".") #others.join(" ")])
  }
}
