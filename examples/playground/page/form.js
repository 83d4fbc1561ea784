// The input: its rules, and the typed text or the open file.
import { byId, html, inputById } from "../../../src/tools/viewer/page/dom.js";
import { onTypingPause } from "./busy.js";

/** @import { Choices, Input } from "./engine.js" */

/** Browsers refuse addresses from about a million characters. */
export const LONGEST_LINKED_TEXT = 50_000;
const TYPED_NAME = "typed";
/** These are also their keys in the address. */
const READING_FIELDS = ["rules", "variant", "encoding"];

const textBox = inputById("text");
/** The typed text waits behind an open file. @type {File | null} */
let openFile = null;

/** @param {Choices} choices @param {(isOtherInput: boolean) => void} onChange */
export function connectForm({ rules, variants }, onChange) {
  byId("rules").append(...rules.map(({ name }) => html("option", {}, name)));
  byId("variant").append(...variants.map((name) => html("option", {}, name)));

  onTypingPause(textBox, () => onChange(false));
  byId("rules").addEventListener("change", () => {
    // Only an example gives way to that of the new rules, never the user's own text.
    const isExample =
      !textBox.value.trim() || rules.some(({ example }) => isSameText(example, textBox.value));
    const chosen = rules.find(({ name }) => name === inputById("rules").value);
    if (isExample && chosen) textBox.value = chosen.example;
    onChange(true);
  });
  for (const id of ["variant", "encoding"]) byId(id).addEventListener("change", () => onChange(false));

  /** @param {File | null} file */
  function take(file) {
    setFile(file);
    onChange(true);
    byId(file ? "close" : "text").focus();
  }
  const picker = inputById("file");
  byId("open").addEventListener("click", () => picker.click());
  byId("close").addEventListener("click", () => take(null));
  picker.addEventListener("change", () => {
    if (picker.files?.length) take(picker.files[0]);
    // Otherwise the same file could not be opened again after an edit.
    picker.value = "";
  });
  acceptDrops(window, take);
  return { acceptDropsIn: (/** @type {Window} */ frame) => acceptDrops(frame, take) };
}

/** A text box keeps no carriage return. @param {string} example @param {string} typed */
function isSameText(example, typed) {
  return example.replaceAll("\r", "") === typed;
}

/** @param {Window} target @param {(file: File) => void} take */
function acceptDrops(target, take) {
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop-zone").hidden = false;
  });
  target.addEventListener("dragleave", () => (byId("drop-zone").hidden = true));
  target.addEventListener("drop", (event) => {
    byId("drop-zone").hidden = true;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

/** @param {File | null} file */
function setFile(file) {
  openFile = file;
  byId("typing").hidden = Boolean(file);
  byId("opened").hidden = !file;
  byId("file-name").textContent = file?.name ?? "";
}

/** The text, unless a file is open. */
export function typedText() {
  return openFile ? null : textBox.value;
}

/** @returns {Input} */
export function currentInput() {
  const [rules, variant, encoding] = READING_FIELDS.map((id) => inputById(id).value.trim() || null);
  return openFile
    ? { reading: { name: openFile.name, rules, variant, encoding }, content: openFile }
    : {
        reading: { name: TYPED_NAME, rules, variant, encoding: "utf-8" },
        content: new Blob([textBox.value]),
      };
}

/** The fields that are not guessed, as the address names them. */
export function readingFields() {
  return READING_FIELDS.map((id) => [id, inputById(id).value]).filter(([, value]) => value);
}

/** @param {URLSearchParams} address @param {Choices} choices */
export function fillForm(address, { rules }) {
  for (const id of READING_FIELDS) {
    const field = inputById(id);
    field.value = address.get(id) ?? "";
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
  }
  const { example } = rules.find(({ name }) => name === address.get("rules")) ?? rules[0];
  // Text that is too long for an address would be lost if the example replaced it.
  const isUnlinked = textBox.value.length > LONGEST_LINKED_TEXT;
  if (!isUnlinked) textBox.value = address.get("text") ?? example;
  if (!address.has("file")) setFile(null);
}

/** Puts the caret at a place of the text. @param {number} line @param {number} column */
export function pointAt(line, column) {
  const lines = textBox.value.split("\n");
  // A column counts characters, and the box counts UTF-16 units.
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
  const offset = before.join("\n").length;
  textBox.setSelectionRange(offset, offset + 1);
  textBox.focus();
  textBox.scrollTop = (textBox.scrollHeight * line) / lines.length - textBox.clientHeight / 2;
}
