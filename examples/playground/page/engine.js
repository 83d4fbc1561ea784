// Asking the library. Each request gets a worker of its own, so one that is overtaken or dies harms no other.
import { byId } from "../../../src/tools/viewer/page/dom.js";

/** What is null is guessed. @typedef {{ name: string, rules: string | null, variant: string | null, encoding: string | null }} Reading */
/** @typedef {{ reading: Reading, content: Blob }} Input */
/** @typedef {{ rules: { name: string, help: string, example: string }[], variants: string[] }} Choices */
/** @typedef {{ number: number, title: string | null, tags: [string, string][], verdict: string, isReadable: boolean }} Game */
/**
 * @typedef {object} Fault
 * @property {boolean} isFailure It is false for a warning.
 * @property {string} cause
 * @property {number | null} [game]
 * @property {number | null} [line]
 * @property {number | null} [column]
 * @property {string | null} [excerpt]
 */
/**
 * @typedef {object} Overview
 * @property {string} rules
 * @property {boolean} hasPdn
 * @property {Record<string, unknown> | null} settings
 * @property {Game[]} games
 * @property {Fault[]} faults
 * @property {Fault | null} error Why the input could not be read to its end.
 * @property {number | null} mismatches In a log, how many games the rules play differently.
 */

const DEATH_NOTICE =
  "The engine stopped, perhaps for lack of memory. Your input is kept; change it to try again.";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
const workerAddress = URL.createObjectURL(
  new Blob([byId("worker").textContent], { type: "text/javascript" }),
);

async function compile() {
  const packed = atob(byId("module").textContent);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * Throws an error with words for the user if the library refuses, or if the worker dies.
 * @param {object} question One of those in `src/answer.rs`.
 * @param {Input} [input]
 * @param {AbortSignal} [signal] Ends the worker.
 * @returns {Promise<{ facts: any, file: Blob }>}
 */
export async function ask(question, input, signal) {
  const module = await (compiled ??= compile());
  signal?.throwIfAborted();
  const request = new Blob([
    JSON.stringify({ ...question, reading: input?.reading }),
    "\n",
    input?.content ?? "",
  ]);
  const worker = new Worker(workerAddress);
  const { facts, file, death } = await new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.addEventListener("message", ({ data }) => resolve(data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      resolve({ death: event.message || "the browser ended it" });
    });
    worker.postMessage({ module, request });
  }).finally(() => worker.terminate());
  if (death) throw new Error(`${DEATH_NOTICE}\nCause: ${death}`);
  if (facts.refusal) throw new Error(facts.refusal);
  return { facts, file };
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
