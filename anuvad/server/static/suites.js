// A suite's results by divergence class, the weakest class first.

import { ask, latest } from "./api.js";
import { $, $$, chip, fill, hindi, html, note, place, setOptions } from "./dom.js";
import { setText } from "./translate.js";

const passes = (items) => items.filter((item) => !item.failure).length;
const rate = (items) => passes(items) / items.length;

function result({ english, hindi: got, reference, failure, origin }) {
  const inspect = () => setText(english);
  return html("li", {},
    html("p", {}, chip(failure ? "fails" : "passes", failure ? "bad" : "good"), " ",
      html("a", { href: "#translate", title: "Inspect this sentence", click: inspect }, english), " ", place(origin)),
    html("dl", {},
      html("dt", {}, "Got"), html("dd", {}, hindi(got)),
      failure && [html("dt", {}, "Wanted"), html("dd", {}, hindi(reference)),
        html("dt", {}, "Why"), html("dd", {}, failure)]));
}

function divergence({ name, items }, opened) {
  const meter = html("span", { class: "meter" });
  meter.style.setProperty("--rate", `${100 * rate(items)}%`);
  return html("details", { "data-name": name, open: opened.includes(name) && "" },
    html("summary", {},
      html("b", {}, name.replaceAll("_", " ")),
      meter,
      html("span", {}, `${passes(items)} / ${items.length}`)),
    html("ul", {}, items.sort((a, b) => !a.failure - !b.failure).map(result)));
}

const run = latest(async () => {
  $("#suite-total").textContent = "Running…";
  $("#classes").ariaBusy = "true";
  const classes = await ask("GET", "suite", { name: $("#suite").value, engine: $("#suite-engine").value })
    .finally(() => fill($("#suite-total")));
  const opened = $$("#classes [open]").map((element) => element.dataset.name);
  const items = classes.flatMap((each) => each.items);
  classes.sort((a, b) => rate(a.items) - rate(b.items));
  fill($("#classes"), items.length ? classes.map((each) => divergence(each, opened)) : note("It has no tests."));
  $("#classes").ariaBusy = null;
  $("#suite-total").textContent = `${passes(items)} of ${items.length} pass`;
});

export function refresh(project) {
  setOptions($("#suite"), project.suites);
  setOptions($("#suite-engine"), project.engines);
  run();
}

$("#suite-choices").addEventListener("change", run);
