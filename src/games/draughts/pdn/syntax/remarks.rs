//! Remarks: the marks, comments, setups and variations after a move, kept as PDN 3.0 text.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::game::WrittenGame;
use super::moves::Spelling;
use super::numbering::{MOVE_COMMAND, MoveCounter, write_as_command};
use super::packed::PackedStrings;
use crate::text::words::put;

/// The marks that the glyphs `$1` to `$6` stand for.
const GLYPH_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// What players print for a glyph such as `$14`. One that has no symbol stays as it is.
pub(crate) fn glyph_symbol(glyph: &str) -> &str {
    const ASSESSMENTS: [&str; 13] = ["□", "□", "??", "=", "=", "=", "∞", "⩲", "⩱", "±", "∓", "+−", "−+"];
    let index = glyph[1..].parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    index.and_then(|index| GLYPH_MARKS.iter().chain(&ASSESSMENTS).nth(index)).copied().unwrap_or(glyph)
}

/// The remarks that follow each ply, such as `!? {a comment} (2. 9-14 22-17)`. Remarks before the first move
/// belong to ply 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Remarks {
    /// The text of each remark, keyed by its ply.
    strings: PackedStrings,
}

impl Remarks {
    /// Each ply, and its remark.
    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &str)> {
        self.strings.iter()
    }

    /// Whether the plies ascend, and no remark could change how the text after it is read.
    pub(crate) fn is_writable(&self) -> bool {
        self.strings.keys().is_sorted_by(|earlier, later| earlier < later)
            && self.iter().all(|(_, text)| is_self_contained(text))
    }
}

/// Whether a remark closes all that it opens, and holds nothing that would end the game or the line, or add a
/// move to the main line.
fn is_self_contained(remark: &str) -> bool {
    let (mut in_comment, mut in_setup, mut in_glyph, mut depth) = (false, false, false, 0_usize);
    for byte in remark.bytes() {
        match (in_comment, byte) {
            (false, b'{') | (true, b'}') => in_comment = !in_comment,
            (true, b'{') | (false, b'}' | b'[' | b'*' | b'%') => return false,
            (false, b'(') => depth += 1,
            (false, b')') if depth == 0 => return false,
            (false, b')') => depth -= 1,
            (false, b'/') if depth == 0 => in_setup = !in_setup,
            (false, b'0'..=b'9') if depth == 0 && !in_setup && !in_glyph => return false,
            _ => {}
        }
        in_glyph = byte == b'$' || in_glyph && byte.is_ascii_digit();
    }
    !in_comment && !in_setup && depth == 0 && !remark.is_empty()
}

impl Extend<(u32, String)> for Remarks {
    fn extend<I: IntoIterator<Item = (u32, String)>>(&mut self, remarks: I) {
        for (ply, text) in remarks {
            self.strings.text.push_str(&text);
            self.strings.finish(ply);
        }
    }
}

impl Serialize for Remarks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Appends a comment. Braces in the text become parentheses, because comments do not nest.
pub(crate) fn push_comment(text: &str, out: &mut String) {
    // A space keeps the comment from being read back as a move.
    out.push_str(if text.starts_with(MOVE_COMMAND[0]) { "{ " } else { "{" });
    if memchr::memchr2(b'{', b'}', text.as_bytes()).is_some() {
        out.push_str(&text.replace('{', "(").replace('}', ")"));
    } else {
        out.push_str(text);
    }
    out.push('}');
}

/// Writes a game's remarks, one item at a time in the order of the text.
#[derive(Default)]
pub(crate) struct RemarkWriter {
    strings: PackedStrings,
    /// How many moves of the main line have been passed.
    ply: u32,
    /// Whether the last item was a move, to which a mark can be attached.
    follows_move: bool,
}

impl RemarkWriter {
    /// Makes a writer with about the capacity that the remarks of `game` need.
    pub(crate) fn for_game(game: &WrittenGame<'_>) -> RemarkWriter {
        let nodes = game.tree.len() - game.moves;
        let strings = PackedStrings::with_capacity(nodes.min(game.moves + 1), nodes * "$1 ".len());
        RemarkWriter { strings, ..RemarkWriter::default() }
    }

    /// Passes a move of the main line, which ends the remark before it.
    pub(crate) fn pass_main_move(&mut self, is_writable: bool) {
        self.end_remark();
        self.ply += 1;
        self.follows_move = is_writable;
    }

    pub(crate) fn comment(&mut self, text: &str) {
        push_comment(text, self.start_item());
    }

    /// Writes a mark. The grammar allows one only straight after a move, so elsewhere it
    /// becomes a glyph or a comment.
    pub(crate) fn mark(&mut self, mark: &str) {
        if std::mem::take(&mut self.follows_move) {
            self.strings.text.push_str(mark);
        } else if let Some(index) = GLYPH_MARKS.iter().position(|known| *known == mark) {
            put!(self.start_item(), "${}", index + 1);
        } else {
            self.comment(mark);
        }
    }

    pub(crate) fn glyph(&mut self, glyph: &str) {
        self.start_item().push_str(glyph);
    }

    /// Writes the old `*` for an only move as the glyph `$7`, because in PDN 3.0 a `*` always ends the game.
    pub(crate) fn only_move(&mut self) {
        self.glyph("$7");
    }

    pub(crate) fn setup(&mut self, fen: impl Display) {
        put!(self.start_item(), "/FEN \"{fen}\"/");
    }

    pub(crate) fn open_variation(&mut self) {
        self.start_item().push('(');
    }

    /// Writes a move of the open variation. `counter` is at that move.
    pub(crate) fn variation_move(&mut self, counter: MoveCounter, spelling: &Spelling) {
        let is_interrupted = !self.strings.text.ends_with(|last| matches!(last, '0'..='9' | '!' | '?'));
        counter.write_move(spelling, is_interrupted, self.start_item());
        self.follows_move = spelling.is_writable();
    }

    /// Writes what stands for an unknown or null move in the open variation.
    pub(crate) fn unknown_move(&mut self, text: &str) {
        write_as_command(&text, self.start_item());
    }

    /// Closes a variation. The grammar has no empty variation, so an empty one is removed.
    pub(crate) fn close_variation(&mut self) {
        self.follows_move = false;
        let unfinished = self.strings.unfinished();
        match unfinished.strip_suffix('(') {
            Some(before) => {
                let opening = unfinished.len() - before.trim_end_matches(' ').len();
                self.strings.text.truncate(self.strings.text.len() - opening);
            }
            None => self.strings.text.push(')'),
        }
    }

    pub(crate) fn finish(mut self) -> Remarks {
        self.end_remark();
        Remarks { strings: self.strings }
    }

    fn end_remark(&mut self) {
        if !self.strings.unfinished().is_empty() {
            self.strings.finish(self.ply);
        }
    }

    /// The text to append to, with a space at its end if the next item needs one.
    fn start_item(&mut self) -> &mut String {
        self.follows_move = false;
        let unfinished = self.strings.unfinished();
        if !unfinished.is_empty() && !unfinished.ends_with('(') {
            self.strings.text.push(' ');
        }
        &mut self.strings.text
    }
}
