// Answers one request with the WebAssembly module. `src/exchange.rs` describes the bytes that they exchange.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} reserve
 * @property {() => number} buffer_start
 * @property {() => number} buffer_length
 * @property {() => void} respond
 */

/** @param {WebAssembly.Module} module @param {Blob} request */
async function reply(module, request) {
  const instance = await WebAssembly.instantiate(module);
  const rust = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  // The memory moves as it grows, and an address past 2 GiB arrives as a negative number.
  const buffer = () => {
    const [start, length] = [rust.buffer_start() >>> 0, rust.buffer_length() >>> 0];
    return new Uint8Array(rust.memory.buffer, start, length);
  };
  const bytes = new Uint8Array(await request.arrayBuffer());
  rust.reserve(bytes.length);
  buffer().set(bytes);
  try {
    rust.respond();
  } catch (trap) {
    // A panic leaves its message. A lack of memory or of stack leaves none.
    const cause = new TextDecoder().decode(buffer());
    return { death: cause || String(trap) };
  }
  const answer = buffer();
  const end = answer.indexOf(10);
  const facts = JSON.parse(new TextDecoder().decode(answer.subarray(0, end)));
  return { facts, file: new Blob([answer.subarray(end + 1)]) };
}

addEventListener("message", async ({ data }) => {
  postMessage(await reply(data.module, data.request).catch((error) => ({ death: String(error) })));
});
