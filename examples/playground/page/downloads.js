// Saving all the games of the input as a replay, a scenario or PDN.
import { byId, counted, html } from "../../../src/tools/viewer/page/dom.js";
import { ask, causeOf } from "./engine.js";

/** @import { Shown } from "./result.js" */

/** @param {() => Shown | null} current */
export function connectDownloads(current) {
  for (const format of ["replay", "scenario", "pdn"]) {
    byId(`download-${format}`).addEventListener("click", async () => {
      const [shown, note] = [current(), byId("download-note")];
      if (!shown) return;
      note.textContent = "Making the file…";
      note.textContent = await download(format, shown).catch((error) => `Not saved: ${causeOf(error)}`);
    });
  }
}

/** @param {Shown} shown */
export function offerDownloads({ overview, changes }) {
  const games = overview.games.length > 1 ? ` ${counted(overview.games.length, "game")}` : "";
  byId("downloads-label").textContent = `Download${games}${changes.length > 0 ? " as changed" : ""}`;
  byId("download-pdn").hidden = !overview.hasPdn;
  byId("download-note").textContent = "";
}

/** Returns what to tell the user. @param {string} format @param {Shown} shown */
async function download(format, { input, overview, changes }) {
  const { facts, file } = await ask({ ask: "download", format, changes }, input);
  /** @type {{ extension: string, leftOut: string[] }} */
  const { extension, leftOut } = facts;
  if (leftOut.length >= overview.games.length) throw new Error(leftOut[0]);
  // Text gets a name of its own, so that it is not saved over its source.
  const suffix = { scenario: "-scenario", pdn: "-clean" }[format] ?? "";
  const name = `${input.reading.name.replace(/\.\w+(\.(gz|bz2|zst))?$/, "")}${suffix}.${extension}`;
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const omission =
    leftOut.length > 0 ? `, without ${counted(leftOut.length, "game")}, such as ${leftOut[0]}` : "";
  const advice =
    format === "scenario" ? " Run `tabletape test --accept` on it once, to store its snapshot." : "";
  return `Saved ${name}${omission}.${advice}`;
}
