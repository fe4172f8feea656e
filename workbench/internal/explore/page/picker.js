// The dialog that finds a function by parts of its name.

class Picker {
  static limit = 200;

  constructor(model, choose) {
    Object.assign(this, { model, choose, dialog: byId("picker"), filter: byId("filter") });
    this.filter.addEventListener("input", () => this.search());
    this.filter.addEventListener("keydown", event => {
      const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      if (step) this.highlight(this.current + step); else this.accept(this.current);
    });
    onClick(this.dialog, "choice", ({ choice }) => this.accept(Number(choice)));
  }

  open() {
    this.filter.value = "";
    this.dialog.showModal();
    this.search();
  }

  search() {
    const query = this.filter.value.toLowerCase(), words = query.split(/\s+/);
    const exact = func => func.name.toLowerCase() === query;
    const found = this.model.funcs.filter(func => words.every(word => func.name.toLowerCase().includes(word)));
    this.found = found.sort((a, b) => exact(b) - exact(a));
    byId("choices").replaceChildren(element("div", {},
      longList(this.found, (func, i) => element("div", { class: "choice", "data-choice": i },
        element("span", { class: "name" }, func.name),
        element("small", {}, func.home && `${this.model.where(func.home)} · `, plural(func.versions.length, "version"))), Picker.limit),
      !found.length && "No function has such a name."));
    this.highlight(0);
  }

  highlight(index) {
    const choices = byId("choices").querySelectorAll(".choice");
    this.current = Math.max(0, Math.min(index, choices.length - 1));
    choices.forEach((choice, i) => choice.classList.toggle("current", i === this.current));
    choices[this.current]?.scrollIntoView({ block: "nearest" });
  }

  accept(index) {
    if (!this.found[index]) return;
    this.dialog.close();
    this.choose(this.found[index]);
  }
}
