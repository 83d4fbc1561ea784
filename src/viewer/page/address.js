// Writing the place into the address at once, but no more often than browsers allow.

/** Safari refuses more than 100 changes in 30 seconds. */
const BURST = 30;
const REFILL_MS = 500;

let changesLeft = BURST;
let refilling = 0;
let waiting = "";

/** @param {string} fragment */
export function setFragment(fragment) {
  waiting = changesLeft > 0 ? "" : fragment;
  if (waiting || fragment === location.hash) return;
  history.replaceState(null, "", fragment);
  changesLeft -= 1;
  refilling ||= setInterval(refill, REFILL_MS);
}

function refill() {
  changesLeft += 1;
  if (waiting) setFragment(waiting);
  if (changesLeft < BURST) return;
  clearInterval(refilling);
  refilling = 0;
}
