// Driving the playground in $PLAYGROUND, and the native program that it must agree with.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { open, scratch } from "../support.js";

/** What the native program prints, as bytes. Its exit code is left to the comparison of that output. */
export function native(command, input = "") {
  const options = { input, cwd: scratch, maxBuffer: 1 << 28 };
  const run = spawnSync(process.env.TABLETAPE, command.split(" "), options);
  if (run.stdout.length === 0) throw new Error(`${command} printed nothing: ${run.stderr}`);
  return run.stdout;
}

export async function openPlayground(address = {}, options = {}) {
  const page = await open(process.env.PLAYGROUND, `#${new URLSearchParams(address)}`, options);
  await page.waitForSelector("#result[aria-busy=false]");
  return page;
}

/** Does something that sets the page to work, and waits for the end of that work. */
export async function settled(page, action) {
  await page.evaluate(() => (document.getElementById("result").ariaBusy = "true"));
  await action();
  await page.waitForSelector("#result[aria-busy=false]");
}

export function type(page, text) {
  return settled(page, () => page.fill("#text", text));
}

/** In Firefox, `fill` adds to a box of numbers instead of replacing its value. */
export async function changeSetting(page, name, value) {
  await page.locator(`[name=${name}]`).selectText();
  await settled(page, () => page.keyboard.type(value));
}

export function openFile(page, name, buffer) {
  return settled(page, () => page.setInputFiles("#file", { name, mimeType: "text/plain", buffer }));
}

export function viewer(page) {
  return page.frameLocator("#viewer iframe");
}

export async function download(page, format) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#download-${format}`)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}
