// Runs a Rust program that was built as WebAssembly. It is given no imports, so no threads, files or clock.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
// A panic throws here, which fails the run.
process.exitCode = instance.exports.main(0, 0);
