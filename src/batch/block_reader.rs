//! Reading the games of one block of text.

use std::ops::Range;

use crate::kernel::{Game, Rules};
use crate::text::{Block, Entry, Fault, Notation, Scanner, Severity, is_plainly_comment, layout_fault};

/// One game of a block, whether it could be read or not.
pub(super) struct Item<R: Rules> {
    pub(super) start: usize,
    pub(super) game: Result<Game<R>, (Severity, Fault)>,
    pub(super) warnings: Vec<Fault>,
    pub(super) advice: Option<String>,
    /// The range of [`BlockGames::input_offsets`] that belongs to this game.
    pub(super) inputs: Range<usize>,
}

/// Why reading a block stopped.
pub(super) enum Stop {
    /// Reading reached the cut at which the next block starts.
    Cut,
    /// The game at this offset goes past the cut.
    Unfinished(usize),
    /// The rest of the block belongs to a game that is past the size limit.
    Skipping,
    /// The closing mark has been read. The offset is that of any text after it.
    Closed(Option<usize>),
    /// The closing mark is not laid out as `--strict` demands.
    BadClosing(Fault),
    Fatal(Fault),
}

pub(super) struct BlockGames<R: Rules> {
    pub(super) items: Vec<Item<R>>,
    pub(super) input_offsets: Vec<u32>,
    pub(super) stop: Stop,
    /// A note for the user on what the reader assumed about the file.
    pub(super) note: Option<Fault>,
}

pub(super) struct BlockReader<'a, R: Rules> {
    pub(super) notation: &'a dyn Notation<R>,
    pub(super) strict: bool,
    pub(super) only_skims: bool,
}

impl<R: Rules> BlockReader<'_, R> {
    pub(super) fn read(&self, block: &Block, from: usize) -> BlockGames<R> {
        let (mut scanner, mut items) = (Scanner::new(&block.text, self.strict), Vec::new());
        scanner.seek(from);
        let stop = loop {
            if let Err(stop) = self.read_item(block, &mut scanner, &mut items) {
                break stop;
            }
        };
        BlockGames { items, input_offsets: scanner.input_offsets, stop, note: scanner.note }
    }

    fn read_item(
        &self,
        block: &Block,
        scanner: &mut Scanner<'_>,
        items: &mut Vec<Item<R>>,
    ) -> Result<(), Stop> {
        let start = scanner.skip_blanks();
        if start >= block.cut {
            return Err(Stop::Cut);
        }
        scanner.take_saw_end();
        let had_note = scanner.note.is_some();
        let first_input = scanner.input_offsets.len();
        let mut entry =
            if self.only_skims { self.notation.skim(scanner) } else { self.notation.read(scanner) };
        let end = scanner.offset();
        if self.is_comment(&entry, scanner, start) {
            let line_end = scanner.line_end(start);
            scanner.seek(line_end);
            return if line_end < block.cut || block.is_last { Ok(()) } else { Err(Stop::Unfinished(start)) };
        }
        let misplaced = if self.strict { self.layout_fault(&entry, scanner, start) } else { None };

        let limit = self.notation.game_limit();
        let wants_more = scanner.take_saw_end() && !block.is_last && block.text.len() - start <= limit;
        let too_long = end - start > limit;
        let past_cut = end > block.cut && entry.is_ok() && !scanner.between(block.cut, end).trim().is_empty();
        if wants_more || (past_cut && !too_long) {
            scanner.note.take_if(|_| !had_note);
            return Err(Stop::Unfinished(start));
        }
        if too_long {
            let fault = Fault::new(
                start,
                "too_long",
                format_args!("the game is longer than the limit of {} MiB", limit >> 20),
            );
            entry = if self.notation.survives_faults() { Ok(Entry::Malformed(fault)) } else { Err(fault) };
            scanner.take_warnings();
        } else if end == start && entry.is_ok() {
            entry = Err(scanner.expected("bad_syntax", "a game"));
        }

        let game = match (entry.map_err(Stop::Fatal)?, misplaced) {
            (Entry::Game(game), None) => Ok(game),
            (Entry::Game(_), Some(fault)) | (Entry::Malformed(fault), _) => Err((Severity::Malformed, fault)),
            (Entry::Unsupported(fault), _) => Err((Severity::Unsupported, fault)),
            (Entry::Closed, Some(fault)) => return Err(Stop::BadClosing(fault)),
            (Entry::Closed, None) => return Err(stop_after_closing(block, scanner.offset())),
        };
        let (warnings, advice) = (scanner.take_warnings(), scanner.advice.take());
        items.push(Item { start, game, warnings, advice, inputs: first_input..scanner.input_offsets.len() });
        if too_long && (past_cut || end == block.text.len()) { Err(Stop::Skipping) } else { Ok(()) }
    }

    /// Whether the entry failed only because it is a `#` comment. A notation without a fixed layout may have
    /// a use for `#`, so it gets to read such a line first.
    #[inline]
    fn is_comment(&self, entry: &Result<Entry<R>, Fault>, scanner: &Scanner<'_>, start: usize) -> bool {
        entry.as_ref().is_err_and(|fault| {
            fault.0.offset == start
                && !self.notation.has_fixed_layout()
                && is_plainly_comment(scanner.between(start, scanner.line_end(start)))
        })
    }

    #[cold]
    fn layout_fault(
        &self,
        entry: &Result<Entry<R>, Fault>,
        scanner: &Scanner<'_>,
        start: usize,
    ) -> Option<Fault> {
        let mut written = String::new();
        match entry.as_ref().ok().filter(|_| self.notation.has_fixed_layout())? {
            Entry::Game(game) => self.notation.write(game, &mut written).ok()?,
            Entry::Closed => written.push_str(self.notation.closing()),
            _ => return None,
        }
        layout_fault(scanner, start, &written)
    }
}

/// Finds any text after the closing mark, where only comments are allowed.
pub(super) fn stop_after_closing(block: &Block, from: usize) -> Stop {
    let scanner = Scanner::new(&block.text, false);
    let mut next = scanner.after_blanks(from, true);
    while scanner.byte_at(next) == Some(b'#') {
        next = scanner.after_blanks(scanner.line_end(next), true);
    }
    Stop::Closed((next < block.text.len()).then_some(next))
}
