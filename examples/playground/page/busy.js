// Whether the result on show is about to be replaced: a job runs, or one waits for a pause in typing.
import { byId } from "../../../src/tools/viewer/page/dom.js";

const TYPING_PAUSE_MS = 300;

/** @type {Set<unknown>} */
const causes = new Set();

/** @param {unknown} cause @param {boolean} isBusy */
export function setBusy(cause, isBusy) {
  if (isBusy) causes.add(cause);
  else causes.delete(cause);
  byId("result").ariaBusy = String(causes.size > 0);
}

/** @param {HTMLElement} box @param {() => void} act */
export function onTypingPause(box, act) {
  let pause = 0;
  box.addEventListener("input", () => {
    setBusy(box, true);
    clearTimeout(pause);
    pause = setTimeout(() => {
      act();
      setBusy(box, false);
    }, TYPING_PAUSE_MS);
  });
}
