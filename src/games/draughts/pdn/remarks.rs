//! Checking a game's variations, and turning all that stands between its moves into remarks.

use super::as_written::AsWritten;
use super::cursor::Cursor;
use super::routes::{self, Obstacle, Progress};
use crate::games::draughts::pdn::syntax::{FenCounters, Item, Node, Nodes, RemarkWriter, setup_fen};
use crate::games::draughts::rules::fen::Fen;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::{Move, Position, TooManyRoutes};
use crate::text::{Fault, Scanner};

pub(super) struct Walker<'w, 'a> {
    pub(super) writer: &'w mut RemarkWriter,
    pub(super) as_written: &'w mut AsWritten,
    pub(super) scanner: &'w mut Scanner<'a>,
    pub(super) naming: Naming,
}

/// The moves of a variation up to its next setup or unknown move.
struct Run {
    moves: std::vec::IntoIter<Move>,
    /// How far the moves could be played, or `None` if the position before them is not known.
    progress: Option<Progress>,
    /// How many written moves have been passed.
    passed: usize,
}

impl Walker<'_, '_> {
    /// Writes the remarks of a main line whose completed moves are `moves`. A fault means that the game
    /// is unsupported.
    pub(super) fn main_line(
        &mut self,
        nodes: Nodes<'_>,
        mut cursor: Cursor,
        moves: &[Move],
        progress: &Progress,
    ) -> Result<(), Fault> {
        let (mut moves, mut passed) = (moves.iter(), 0);
        let mut before = cursor;
        for node in nodes {
            if matches!(node.item, Item::Move(_)) {
                if progress.starts_move(passed)
                    && let Some(played) = moves.next()
                {
                    before = cursor;
                    cursor.advance(played);
                    self.writer.pass_main_move(cursor.can_write(played));
                }
                passed += 1;
                continue;
            }
            let position = self.position_set_up(&node, moves.as_slice().first());
            if position.zip(cursor.position()).is_some_and(|(new, current)| new != current) {
                let message = "a new position set up in the middle of a game is not supported";
                return Err(Fault::new(node.offset, "unsupported_setup", message));
            }
            self.write(node, position, before);
        }
        Ok(())
    }

    /// The position that a node sets up, if it is a setup with a valid FEN. `next` is the move after it.
    fn position_set_up(&self, node: &Node<'_>, next: Option<&Move>) -> Option<Position> {
        let Item::Setup(text) = node.item else { return None };
        Some(Fen::parse(setup_fen(text)?, self.naming).ok()?.before(next))
    }

    /// Writes a node that is not a move to be played. A variation replaces the last move, so it
    /// starts from `before`, the place before that move.
    fn write(&mut self, node: Node<'_>, set_up: Option<Position>, before: Cursor) {
        match (node.item, set_up) {
            (Item::Move(_), _) => unreachable!("the callers play the moves"),
            (Item::UnknownMove(text), _) => self.writer.unknown_move(text),
            (Item::Comment(text), _) => self.writer.comment(text),
            (Item::Mark(mark), _) => self.writer.mark(mark),
            (Item::Glyph(glyph), _) => self.writer.glyph(glyph),
            (Item::OnlyMove, _) => self.writer.only_move(),
            (Item::Setup(text), Some(position)) => {
                self.writer.setup(format_args!("{position}{}", FenCounters::of_setup(text)))
            }
            (Item::Setup(text), None) => {
                let message = "this setup holds no position, and is kept as a comment";
                self.scanner.warn(Fault::new(node.offset, "prose", message));
                self.writer.comment(text);
            }
            (Item::Variation(nodes), _) => self.variation(nodes, before),
        }
    }

    /// Checks and writes a variation. The reader limits nesting, which bounds this recursion.
    fn variation(&mut self, mut nodes: Nodes<'_>, mut cursor: Cursor) {
        self.writer.open_variation();
        let (mut run, mut before) = (self.checked_run(&nodes, cursor), cursor);
        while let Some(node) = nodes.next() {
            if self.move_of(&node).is_some() {
                let starts_move =
                    run.progress.as_ref().is_none_or(|progress| progress.starts_move(run.passed));
                if starts_move && let Some(played) = run.moves.next() {
                    before = cursor;
                    self.writer.variation_move(before.counter, &cursor.spell_and_advance(&played, true));
                }
                run.passed += 1;
                continue;
            }
            let is_setup = matches!(node.item, Item::Setup(_));
            let next = is_setup.then(|| self.run_of(&nodes).next()).flatten().map(|(_, next)| next);
            let position = self.position_set_up(&node, next.as_ref());
            self.write(node.clone(), position, before);
            match node.item {
                Item::Setup(text) => {
                    cursor = position.map_or(cursor, |start| {
                        Cursor::new(start).numbered_from(FenCounters::of_setup(text).first_move())
                    })
                }
                Item::UnknownMove(_) => {
                    before = cursor;
                    cursor.pass_unknown_move();
                }
                _ => continue,
            }
            run = self.checked_run(&nodes, cursor);
        }
        self.writer.close_variation();
    }

    /// The move that a node holds, if it is a move.
    fn move_of(&self, node: &Node<'_>) -> Option<Move> {
        let Item::Move(written) = node.item else { return None };
        Some(self.naming.read(written))
    }

    /// The offset and move of each node in the run at the start of `nodes`.
    fn run_of(&self, nodes: &Nodes<'_>) -> impl Iterator<Item = (usize, Move)> {
        let run =
            nodes.clone().take_while(|node| !matches!(node.item, Item::Setup(_) | Item::UnknownMove(_)));
        run.filter_map(|node| Some((node.offset, self.move_of(&node)?)))
    }

    /// Reads the run at the start of `nodes`. If the position before it is known, its moves are completed,
    /// and anything wrong with them becomes a warning.
    fn checked_run(&mut self, nodes: &Nodes<'_>, cursor: Cursor) -> Run {
        let mut moves: Vec<Move> = self.run_of(nodes).map(|(_, written)| written).collect();
        let progress = cursor.position().map(|start| routes::complete(start, &mut moves, true));
        if let Some(progress) = progress.as_ref().filter(|_| self.scanner.warnings() < Scanner::MAX_WARNINGS)
        {
            let settled = progress.settled.iter().map(|settled| {
                (
                    settled.index,
                    "ambiguous_capture",
                    format!("{}; {} lets the most be played", settled.routes, settled.taken),
                )
            });
            let stop = match &progress.obstacle {
                Some(Obstacle::Tie(tie)) => Some((tie.index, tie.routes.clone())),
                Some(Obstacle::TooManyRoutes(index)) => Some((*index, TooManyRoutes.to_string())),
                None => moves
                    .get(progress.legal)
                    .map(|illegal| (progress.legal, progress.end.explain_illegal(illegal))),
            };
            for (index, code, cause) in
                settled.chain(stop.map(|(index, cause)| (index, "bad_variation", cause)))
            {
                let offset =
                    self.run_of(nodes).nth(progress.written_index(index)).map_or(0, |(offset, _)| offset);
                let fault = Fault::new(offset, code, format_args!("in a variation, {cause}"));
                self.scanner.warn(fault.at_ply(cursor.counter.plies + index as u64 + 1));
            }
        }
        if let Some(progress) = progress.as_ref().filter(|progress| progress.legal < moves.len()) {
            let unplayable = nodes.clone().moves().skip(progress.written_index(progress.legal));
            self.as_written.keep_spellings(unplayable.map(|written| written.value), self.naming);
        }
        Run { moves: moves.into_iter(), progress, passed: 0 }
    }
}
