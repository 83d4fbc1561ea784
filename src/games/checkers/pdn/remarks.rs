//! Checking a game's variations, and turning all that stands between its moves into remarks.

use super::board::Board;
use super::cursor::Cursor;
use super::routes;
use crate::input::{Fault, Scanner};
use crate::pdn::{Item, Node, Nodes, RemarkWriter, setup_fen};

/// Writes the remarks of a main line whose completed moves are `moves`. A fault means that the game
/// is unsupported.
pub(super) fn write_remarks<B: Board>(
    main_line: Nodes<'_>,
    start: B,
    moves: &[B::Move],
    writer: &mut RemarkWriter,
    scanner: &mut Scanner<'_>,
) -> Result<(), Fault> {
    let mut walker = Walker { writer, scanner };
    let mut moves = moves.iter();
    let mut cursor = Cursor::new(start);
    let mut before = cursor;
    for node in main_line {
        if matches!(node.item, Item::Move(_))
            && let Some(played) = moves.next()
        {
            walker.writer.pass_main_move();
            before = cursor;
            cursor.advance(played);
            continue;
        }
        if let Some(position) = position_set_up::<B>(&node)
            && cursor.position.is_some_and(|current| current != position)
        {
            let message = "a new position set up in the middle of a game is not supported";
            return Err(Fault::new(node.offset, "unsupported_setup", message));
        }
        walker.write(node, before);
    }
    Ok(())
}

/// The position of a node that is a setup and holds one.
fn position_set_up<B: Board>(node: &Node<'_>) -> Option<B> {
    let Item::Setup(text) = node.item else { return None };
    setup_fen(text)?.parse().ok()
}

struct Walker<'w, 'a> {
    writer: &'w mut RemarkWriter,
    scanner: &'w mut Scanner<'a>,
}

impl Walker<'_, '_> {
    /// Writes a node that is not a move to be played. A variation replaces the last move, so it
    /// starts from `before`, the place before that move.
    fn write<B: Board>(&mut self, node: Node<'_>, before: Cursor<B>) {
        match node.item {
            // Its squares are not this board's.
            Item::Move(written) => self.writer.comment(written.text),
            Item::Comment(text) => self.writer.comment(text),
            Item::Mark(mark) => self.writer.mark(mark),
            Item::Glyph(glyph) => self.writer.glyph(glyph),
            Item::OnlyMove => self.writer.only_move(),
            Item::Setup(text) => match position_set_up::<B>(&node) {
                Some(position) => self.writer.setup(position),
                None => {
                    let message = "this setup holds no position, and is kept as a comment";
                    self.scanner.warn(Fault::new(node.offset, "prose", message));
                    self.writer.comment(text);
                }
            },
            Item::Variation(nodes) => self.variation(nodes, before),
        }
    }

    /// The reader has limited the nesting, which bounds this recursion.
    fn variation<B: Board>(&mut self, mut nodes: Nodes<'_>, mut cursor: Cursor<B>) {
        self.writer.open_variation();
        let mut moves = self.checked_moves(&nodes, cursor).into_iter();
        let mut before = cursor;
        while let Some(node) = nodes.next() {
            if is_playable::<B>(&node)
                && let Some(played) = moves.next()
            {
                self.writer.variation_move(cursor.counter, &cursor.shortest_spelling(&played));
                before = cursor;
                cursor.advance(&played);
                continue;
            }
            self.write(node.clone(), before);
            if matches!(node.item, Item::Setup(_)) {
                cursor = position_set_up(&node).map_or(cursor, Cursor::new);
                moves = self.checked_moves(&nodes, cursor).into_iter();
            }
        }
        self.writer.close_variation();
    }

    /// The moves of a variation up to its next setup. If the position before them is known, they are
    /// completed, and what is wrong with them becomes a warning.
    fn checked_moves<B: Board>(&mut self, nodes: &Nodes<'_>, cursor: Cursor<B>) -> Vec<B::Move> {
        let run = || nodes.clone().take_while(|node| !matches!(node.item, Item::Setup(_)));
        let mut moves: Vec<B::Move> = run().filter_map(|node| move_of::<B>(&node)).collect();
        let Some(start) = cursor.position else { return moves };
        let progress = routes::complete(start, &mut moves, true);
        if self.scanner.warnings() >= Scanner::MAX_WARNINGS {
            return moves;
        }
        let mut warn = |index: usize, code: &'static str, cause: String| {
            let offset = run().filter(is_playable::<B>).nth(index).map_or(0, |node| node.offset);
            let fault = Fault::new(offset, code, format_args!("in a variation, {cause}"));
            self.scanner.warn(fault.at_ply(cursor.counter.plies + index as u64 + 1));
        };
        for settled in &progress.settled {
            let cause = format!("{}; {} lets the most be played", settled.describe(), moves[settled.index]);
            warn(settled.index, "ambiguous_capture", cause);
        }
        if let Some(tie) = &progress.tie {
            warn(tie.index, "bad_variation", tie.describe());
        } else if let Some(illegal) = moves.get(progress.legal) {
            warn(progress.legal, "bad_variation", progress.end.explain_illegal(illegal));
        }
        moves
    }
}

/// The move of a node that is one, in this board's squares.
fn move_of<B: Board>(node: &Node<'_>) -> Option<B::Move> {
    let Item::Move(written) = node.item else { return None };
    B::read_move(written)
}

fn is_playable<B: Board>(node: &Node<'_>) -> bool {
    move_of::<B>(node).is_some()
}
