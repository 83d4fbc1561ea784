// Writing the place into the address at once, but no more often than browsers allow.

/** Safari refuses more than 100 changes in 30 seconds. These allow 90. */
const BURST = 30;
const REFILL_MS = 500;

let changesLeft = BURST;
let refilling = 0;
let waiting = "";
let isNewVisit = false;

/**
 * @param {string} fragment
 * @param {boolean} canWait While a game plays, the address lags a little, so that a pause is written at once.
 */
export function setFragment(fragment, canWait) {
  // A frame that was given the page as `srcdoc` has no address to change.
  if (location.protocol === "about:") return;
  waiting = fragment;
  refilling ||= setInterval(refill, REFILL_MS);
  if (!canWait) writeFragment();
}

/** Leaves the present place in the browser's history, so that Back returns to it. */
export function beginVisit() {
  writeFragment();
  isNewVisit = true;
}

/** @param {() => void} follow Called when the browser has gone to another address of this page. */
export function onArrival(follow) {
  addEventListener("hashchange", () => {
    isNewVisit = false;
    follow();
  });
}

function writeFragment() {
  if (changesLeft === 0 || !waiting) return;
  if (waiting !== location.hash) {
    history[isNewVisit ? "pushState" : "replaceState"](null, "", waiting);
    changesLeft -= 1;
  }
  waiting = "";
  isNewVisit = false;
}

function refill() {
  changesLeft = Math.min(BURST, changesLeft + 1);
  writeFragment();
  if (changesLeft < BURST) return;
  clearInterval(refilling);
  refilling = 0;
}

addEventListener("blur", writeFragment);
