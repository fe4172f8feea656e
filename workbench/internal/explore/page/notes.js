// What is listed below the IR: faults, remarks and invariants.

/** This many notes, and this many invariants, of one kind are listed at first. */
const MAX_NOTES = 200, MAX_CHIPS = 10;

function showNotes({ model, trail, pass, stage, line, remarks }) {
  const marked = note => line && trail.marks[note.place];
  const notes = (list, kind) => longList(list, note => {
    const { place, message, func, instr } = note, lines = model.linesAt(place);
    return element("div", { class: classes("note", kind, marked(note) && "marked"), "data-line": lines[0] ?? 0, "data-func": func },
      element("span", {}, model.where(lines[0])),
      element("span", {}, func && `in ${func}: `, message, instr && `, at ${instr}`,
        lines.length > 1 && element("small", {}, ` (inlined at ${lines.slice(1).map(line => model.where(line)).join(", ")})`)));
  }, list.findIndex(marked) + 1 + MAX_NOTES);
  const chip = i => element("span", { class: "chip", title: model.invariants[i].doc }, model.invariants[i].name);
  const group = (name, indexes, limit = MAX_CHIPS) => indexes?.length &&
    element("div", { class: `group ${name}` }, element("span", {}, name), longList(indexes, chip, limit));
  const folded = (id, summary, content) => element("details", { id, open: byId(id)?.open ? "" : undefined }, element("summary", {}, summary), content);

  const mine = new Set(remarks), others = (pass.remarks ?? []).filter(remark => !mine.has(remark));
  const previous = model.stages[stage - 1], comparable = previous?.ir === pass.ir && !pass.faults;
  const box = byId("notes"), { scrollTop } = box;
  box.replaceChildren(element("div", {},
    notes(pass.faults ?? [], "fault"),
    notes(remarks, "remark"),
    others.length && folded("elsewhere", `${plural(others.length, "remark")} on other functions`, notes(others, "other")),
    group("requires", pass.requires),
    group("establishes", pass.establishes),
    group("breaks", comparable && previous.inForce.filter(i => !pass.inForce.includes(i))),
    folded("in-force", `${plural(pass.inForce.length, "invariant")} in force`, group("all", pass.inForce, Infinity))));
  box.scrollTop = scrollTop;
  box.querySelector(".marked")?.scrollIntoView({ block: "nearest" });
}
