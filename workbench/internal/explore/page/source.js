// The pane of source.

/** Shows a file. It marks the lines that the function has code for, and those that the pass remarks on. */
function showSource({ model, focus, trail, pass, line }, listing, file) {
  byId("files").selectedIndex = model.files.indexOf(file);
  byId("files").title = file.name;
  byId("file").replaceChildren(element("span", {}, file.label.slice(0, -file.base.length)), file.base);
  const own = focus?.whole ? model.linesOf(focus.after) : trail.sourceLines;
  const remarked = new Set(pass.remarks?.map(remark => model.places[remark.place].line));
  listing.show(file.lines, (text, i) => codeRow({
    class: classes("row", own.has(file.first + i) && "own", file.first + i === line && "lit"), "data-line": file.first + i,
  }, String(i + 1), remarked.has(file.first + i) && "●", colouredText(text, "source")), { columns: file.columns ??= listing.ruler.widest(file.lines) + 10 });
}
