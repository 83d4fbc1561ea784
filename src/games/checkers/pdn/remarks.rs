//! Checking variations, and spelling all that stands between the moves as PDN 3.0.

use std::iter::Peekable;
use std::slice;

use super::meaning::setup_fen;
use super::syntax::{Kind, Token, Written};
use super::write::Cursor;
use super::{Refusal, routes};
use crate::games::checkers::text::explain_rejection;
use crate::games::checkers::{Move, Position};
use crate::input::{Fault, Scanner};
use crate::words::put;

/// Adds the game's tokens to its notes. `overruled` is a terminator to keep as a last comment.
pub(super) fn collect(
    game: &mut Written,
    start: Position,
    overruled: Option<&str>,
    scanner: &mut Scanner<'_>,
) -> Result<(), Refusal> {
    let mut speller = Speller {
        tokens: game.tokens.iter().peekable(),
        lines: lines_of(&game.tokens, &mut game.side_moves).into_iter(),
        scanner,
        text: String::new(),
    };
    let mut cursor = Cursor::new(start);
    let mut before = cursor;
    for ply in 0..=game.moves.len() {
        let mut follows_move = ply > 0;
        while let Some(&token) = speller.tokens.next_if(|token| token.ply as usize == ply) {
            match speller.setup(token) {
                Some(position) if cursor.position.is_some_and(|current| current != position) => {
                    let fault = Fault::new(
                        token.span().start,
                        "unsupported_setup",
                        "a new position set up in the middle of a game is not supported",
                    );
                    return Err(Refusal::Unsupported(fault));
                }
                _ => speller.remark(token, std::mem::take(&mut follows_move), before),
            }
        }
        if let Some(result) = overruled.filter(|_| ply == game.moves.len()) {
            put!(speller.next_item(), "{{{result}}}");
        }
        if !speller.text.is_empty() {
            game.notes.push_remark(ply, &speller.text);
            speller.text.clear();
        }
        if let Some(next) = game.moves.get(ply) {
            before = cursor;
            cursor.advance(next);
        }
    }
    Ok(())
}

/// The moves of one variation up to its next setup, and where each is written.
#[derive(Default)]
struct Run {
    moves: Vec<Move>,
    offsets: Vec<u32>,
}

/// A run for each `(` and for each setup in a variation, in the order in which they are written.
fn lines_of(tokens: &[Token], side_moves: &mut Vec<Move>) -> Vec<Run> {
    let (mut runs, mut open, mut moves) = (Vec::<Run>::new(), Vec::new(), side_moves.drain(..));
    for token in tokens {
        if token.kind == Kind::Open || (token.kind == Kind::Setup && open.pop().is_some()) {
            open.push(runs.len());
            runs.push(Run::default());
        } else if token.kind == Kind::Close {
            open.pop();
        } else if let (Kind::Move, Some(&run)) = (token.kind, open.last()) {
            runs[run].moves.extend(moves.next());
            runs[run].offsets.push(token.span().start as u32);
        }
    }
    runs
}

struct Speller<'t, 's, 'a> {
    tokens: Peekable<slice::Iter<'t, Token>>,
    lines: std::vec::IntoIter<Run>,
    scanner: &'s mut Scanner<'a>,
    text: String,
}

impl<'a> Speller<'_, '_, 'a> {
    fn source(&self, token: Token) -> &'a str {
        self.scanner.between(token.span().start, token.span().end)
    }

    fn setup(&self, token: Token) -> Option<Position> {
        setup_fen(self.source(token)).filter(|_| token.kind == Kind::Setup)?.parse().ok()
    }

    /// The text, with a space after it if the next item needs one.
    fn next_item(&mut self) -> &mut String {
        if !self.text.is_empty() && !self.text.ends_with('(') {
            self.text.push(' ');
        }
        &mut self.text
    }

    /// Spells one token. A variation starts from `before`, as an alternative to the last move.
    fn remark(&mut self, token: Token, follows_move: bool, before: Cursor) {
        let source = self.source(token);
        if token.kind == Kind::Setup && self.setup(token).is_none() {
            self.scanner.warn(Fault::new(
                token.span().start,
                "prose",
                "this setup holds no position, and is kept as a comment",
            ));
        }
        let glyph = ["!", "?", "!!", "??", "!?", "?!"].iter().position(|mark| *mark == source);
        match (token.kind, glyph, self.setup(token)) {
            (Kind::Open, ..) => self.variation(before),
            (Kind::Mark, ..) if follows_move => self.text.push_str(source),
            (Kind::Mark, Some(glyph), _) => put!(self.next_item(), "${}", glyph + 1),
            (Kind::Forced, ..) => self.next_item().push_str("$7"),
            (Kind::Glyph, ..) => self.next_item().push_str(source),
            (Kind::Setup, _, Some(position)) => put!(self.next_item(), "/FEN \"{position}\"/"),
            _ => put!(self.next_item(), "{{{}}}", source.replace('{', "(").replace('}', ")")),
        }
    }

    /// The reader has limited the nesting, which bounds this recursion.
    fn variation(&mut self, mut cursor: Cursor) {
        let length = self.text.len();
        self.next_item().push('(');
        let mut moves = self.next_run(cursor);
        let (mut before, mut follows_move) = (cursor, false);
        while let Some(&token) = self.tokens.next().filter(|token| token.kind != Kind::Close) {
            if let Some(next) = (token.kind == Kind::Move).then(|| moves.next()).flatten() {
                before = cursor;
                let is_interrupted =
                    !self.text.ends_with(|last: char| last.is_ascii_digit() || last == '!' || last == '?');
                cursor.write_move(&next, is_interrupted, true, self.next_item());
            } else {
                self.remark(token, follows_move, before);
            }
            if token.kind == Kind::Setup {
                cursor = self.setup(token).map_or(cursor, Cursor::new);
                moves = self.next_run(cursor);
            }
            follows_move = token.kind == Kind::Move;
        }
        // The grammar has no empty variation.
        if self.text.ends_with('(') { self.text.truncate(length) } else { self.text.push(')') }
    }

    /// The next run of moves, completed and checked if the position before it is known.
    fn next_run(&mut self, cursor: Cursor) -> std::vec::IntoIter<Move> {
        let mut run = self.lines.next().unwrap_or_default();
        if let Some(start) = cursor.position {
            let line = routes::complete(start, &mut run.moves, true);
            let is_heard = self.scanner.warnings() < Scanner::MAX_WARNINGS;
            let mut warn = |index: usize, code: &'static str, cause: String| {
                let fault =
                    Fault::new(run.offsets[index] as usize, code, format_args!("in a variation, {cause}"));
                self.scanner.warn(fault.at_ply(cursor.plies + index as u64 + 1));
            };
            for settled in &line.settled {
                warn(
                    settled.index,
                    "ambiguous_capture",
                    format!("{}; {} lets the most be played", settled.describe(), run.moves[settled.index]),
                );
            }
            if let Some(tie) = &line.tie {
                warn(tie.index, "bad_variation", tie.describe());
            } else if let Some(illegal) = run.moves.get(line.legal).filter(|_| is_heard) {
                warn(
                    line.legal,
                    "bad_variation",
                    explain_rejection(&line.end, illegal, line.end.flaw(illegal).reason),
                );
            }
        }
        run.moves.into_iter()
    }
}
