// The list of passes.

/** Names the occurrence of a pass, and any round of its group after the first: "dce#2 (3)". */
const stageName = stage => (stage.pass || "input") + (stage.round > 1 ? ` (${stage.round})` : "");

class PassList {
  /** How long to work on the list before the page is drawn, in milliseconds. */
  static slice = 25;

  constructor({ stages }) {
    this.box = byId("passes");
    this.items = stages.map((stage, index) => element("div", {
      class: classes("stage", stage.faults && "failed"), "data-stage": index, title: `${stageName(stage)}: ${stage.doc}`,
    },
      element("span", { class: "name" }, stage.faults && "✕ ", stageName(stage)),
      ["remarked", "plus", "minus", "count"].map(name => element("small", { class: name }))));
    this.box.append(...stages.flatMap(({ ir }, index) => {
      if (ir === stages[index - 1]?.ir) return this.items[index];
      let last = index;
      while (stages[last + 1]?.ir === ir) last++;
      return [element("h3", { "data-stage": last, title: `Go to the last ${ir}` }, ir), this.items[index]];
    }));
  }

  show({ trail, stage, onlyChanges }) {
    if (trail !== this.trail) this.follow(trail);
    this.box.classList.toggle("only-changes", onlyChanges);
    this.box.querySelector(".current")?.classList.remove("current");
    this.items[stage].classList.add("current");
    this.items[stage].scrollIntoView({ block: "nearest" });
  }

  follow(trail) {
    this.trail = trail;
    this.items.forEach((item, index) => {
      const { changed, count, remarks } = trail.at(index);
      item.classList.toggle("same", !changed);
      item.classList.toggle("has-remarks", remarks.length > 0);
      this.label(index, { remarked: remarks.length ? "●" : "", count: trail.line && changed ? String(count) : "", plus: "", minus: "" });
    });
    clearTimeout(this.timer);
    this.box.ariaBusy = true;
    this.timer = setTimeout(() => this.addSizes(0));
  }

  /** Sets the small texts of an item, by class. It leaves alone those that are right, which saves laying them out. */
  label(index, texts) {
    for (const child of this.items[index].children) {
      const text = texts[child.className];
      if (text !== undefined && text !== child.textContent) child.textContent = text;
    }
  }

  /** Says how many lines each pass adds and removes. The diffs of a long function take a while, so this yields between them. */
  addSizes(index) {
    for (const end = performance.now() + PassList.slice; index < this.items.length && performance.now() < end; index++) {
      const size = (sign, field) => {
        const lines = this.trail.at(index).sections.reduce((sum, section) => sum + section.size[field], 0);
        return lines ? sign + lines : "";
      };
      this.label(index, { plus: size("+", "added"), minus: size("−", "removed") });
    }
    this.box.ariaBusy = index < this.items.length;
    if (index < this.items.length) this.timer = setTimeout(() => this.addSizes(index));
  }
}
