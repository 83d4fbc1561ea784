// What the two search boxes take for a match.
import { words } from "./dom.js";

/** These letters have no accent that can be taken off. @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
/** These scripts have no spaces, so a word may start anywhere. */
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const ONE_LETTER = /^\p{Ll}$/u;

/** A text as it is searched: in lower case, and without accents. @param {string} text */
export function folded(text) {
  const bare = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[øłđıßæœ]/g, (letter) => PLAIN_LETTERS[letter]);
}

/**
 * The items whose text has every word of a query, each at the start of a word.
 * @param {string} query @param {number[]} items @param {(item: number) => string} foldedText
 */
export function matching(query, items, foldedText) {
  const wanted = words(folded(query));
  if (wanted.length === 0) return items;
  const patterns = wanted.map(patternOf).map((pattern) => new RegExp(pattern, "u"));
  const found = items.filter((item) => {
    const text = foldedText(item);
    return patterns.every((pattern) => pattern.test(text));
  });
  if (!wanted.some((word) => ONE_LETTER.test(word))) return found;
  // A letter alone names a player or a table, which only its neighbours tell apart: `A aborts`, `table A`.
  const phrase = new RegExp(wanted.map(patternOf).join("\\p{L}*[^\\p{L}\\p{N}]+"), "u");
  const together = found.filter((item) => phrase.test(foldedText(item)));
  return together.length > 0 ? together : found;
}

/** A number or a single letter must be whole: `#3` is not in `#30`. @param {string} word */
function patternOf(word) {
  const literal = word.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  // The sign of a capture parts two squares.
  const start =
    /^[\p{L}\p{N}]/u.test(word) && !UNSPACED.test(word) ? "(?:(?<![\\p{L}\\p{N}])|(?<=\\dx))" : "";
  const end = ONE_LETTER.test(word) ? "(?![\\p{L}\\p{N}])" : /\d$/.test(word) ? "(?!\\d)" : "";
  return start + literal + end;
}
