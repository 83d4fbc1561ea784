// A box for each setting of the rules. A change is spelled as for `--set`, such as `left-ms=600`.
import { byId, fill, html } from "../../../src/tools/viewer/page/dom.js";
import { onTypingPause } from "./busy.js";

/** @param {() => void} onChange */
export function connectSettings(onChange) {
  onTypingPause(byId("setting-boxes"), onChange);
  byId("reset").addEventListener("click", () => {
    for (const box of settingBoxes()) box.value = box.defaultValue;
    onChange();
  });
}

/** @param {Record<string, unknown>} settings The input's own. @param {string[]} changes */
export function showSettings(settings, changes) {
  const labels = Object.entries(settings).map(([name, value]) => {
    const attributes = {
      name,
      value: JSON.stringify(value),
      type: typeof value === "number" ? "number" : "text",
    };
    const box = /** @type {HTMLInputElement} */ (html("input", attributes));
    const change = changes.find((other) => other.startsWith(`${name}=`));
    if (change) box.value = change.slice(name.length + 1);
    return html("label", {}, name, box);
  });
  fill(byId("setting-boxes"), labels);
  byId("settings").hidden = labels.length === 0;
}

/** The changes that the boxes hold. It marks those boxes too. */
export function readChanges() {
  const changed = settingBoxes().filter((box) => box.value !== "" && box.value !== box.defaultValue);
  for (const box of settingBoxes()) box.classList.toggle("changed", changed.includes(box));
  byId("reset").ariaDisabled = String(changed.length === 0);
  return changed.map(({ name, value }) => `${name}=${value}`);
}

function settingBoxes() {
  return [...byId("setting-boxes").querySelectorAll("input")];
}
