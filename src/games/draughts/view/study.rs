//! A game as the viewer lists it: its moves, marks, comments and variations.

use super::comment::comment;
use super::diagram::has_piece_midway;
use super::lines::Lines;
use super::place::Place;
use crate::games::draughts::pdn::export::write_game;
use crate::games::draughts::pdn::syntax::{self, FenCounters, Nodes, glyph_symbol, setup_fen};
use crate::games::draughts::pdn::{AsWritten, Pdn, names_variant, routes};
use crate::games::draughts::rules::fen::Fen;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::{DraughtsRules, Edition, Move, Notes, Position, Side, State, Variant};
use crate::kernel::Game;
use crate::text::Scanner;
use crate::text::words::{join, printable};
use crate::traits::Explorer;
use crate::traits::study::{Item, Study, Words};

pub(super) fn study<E: Edition>(game: &Game<DraughtsRules<E>>, last: &State) -> Study<DraughtsRules<E>> {
    let (mut text, (start, moves)) = (String::new(), E::parts(game));
    write_game::<E>(start, &moves, &game.notes, &mut text);
    let (variant, half_moves) = (start.variant(), first_half_move(start, &game.notes));
    let is_swapped = (half_moves % 2 == 1) != start.is_second_side_to_move();
    let as_written = &game.notes.as_written;
    let mut reader = LineReader { variant, is_swapped, as_written, lines: Lines::new(start) };
    let place = reader.lines.branch(Place { line: 0, ply: 0, half_moves, position: Some(start) }, false);
    let mut scanner = Scanner::new(&text, false);
    reader.read(syntax::read_game(&mut scanner, &Pdn::NEW).main_line(), place, &moves);
    let black = if variant == Variant::English { "Red (PDN's Black)" } else { "Black" };
    let describe = || {
        start
            .outcome()
            .map_or(format!("{} to move", last.position().side_names()[0]), |_| start.explain_outcome())
    };
    let Lines { lines, games, .. } = reader.lines;
    Study {
        lines,
        side_games: games
            .into_iter()
            .skip(1)
            .map(|(start, moves)| E::game(start, moves, Notes::default()))
            .collect(),
        sides: if (variant.rulebook().starter == Side::White) != is_swapped {
            ["White", black]
        } else {
            [black, "White"]
        },
        victor: Explorer::<DraughtsRules<E>>::victor(&Pdn::NEW, &game.notes, last),
        position: game.inputs.is_empty().then(describe),
        variant: variant.to_string(),
        is_variant_named: names_variant(&game.notes.tags),
        pdn: text,
    }
}

/// The first move's number, counted in half moves from 0. A log keeps the number, but not its column.
fn first_half_move(start: Position, notes: &Notes) -> u64 {
    let earlier_moves = u64::from(notes.fen_counters().first_move()) - 1;
    // English files call a position's first move 1, whoever makes it. Others write `1...` for the second side.
    let counts_from_mover = start.variant() == Variant::English && earlier_moves == 0;
    let usual = 2 * earlier_moves + u64::from(start.is_second_side_to_move() && !counts_from_mover);
    // A FEN's own number stands even if the text then starts at `1.`, as it does in an export.
    notes.as_written.first_half_move.map_or(usual, |written| written.max(2 * earlier_moves + written % 2))
}

struct LineReader<'a> {
    variant: Variant,
    /// Whether the second side has the first column.
    is_swapped: bool,
    as_written: &'a AsWritten,
    lines: Lines,
}

impl LineReader<'_> {
    fn column_of(&self, position: Position) -> u64 {
        u64::from(position.is_second_side_to_move() != self.is_swapped)
    }

    /// Fills in the line at `place` from `nodes`. `moves` has their moves in full, as far as they are known.
    /// The reader limits nesting, which bounds the recursion.
    fn read(&mut self, nodes: Nodes<'_>, mut place: Place, moves: &[Move]) {
        let (mut before, mut moves) = (place, moves.iter());
        for node in nodes {
            let item = match node.item {
                syntax::Item::Move(written) => match moves.next() {
                    Some(played) => {
                        let text = self.move_text(place, played, written.text);
                        (before, place) = (place, self.lines.push_move(place, played, &text));
                        None
                    }
                    None => {
                        let unplayable = Naming::usual(self.variant).read(written);
                        Some(plain(self.as_written.spelling_of(&unplayable).unwrap_or(written.text)))
                    }
                },
                syntax::Item::Mark(mark) => self.mark(place, mark.trim_matches(['(', ')'])),
                syntax::Item::Glyph(glyph) => self.mark(place, glyph_symbol(glyph)),
                syntax::Item::OnlyMove => self.mark(place, glyph_symbol("$7")),
                syntax::Item::Comment(text) => {
                    let text = join(text.split_whitespace().map(printable), " ");
                    Some(Item::Comment(comment(&text, [place, before], &mut self.lines)))
                }
                syntax::Item::Variation(nodes) => self.variation(nodes, before).map(Item::Variation),
                syntax::Item::UnknownMove(text) | syntax::Item::Setup(text) => Some(plain(text)),
            };
            self.lines.items(place).extend(item);
        }
    }

    /// A legal move is spelled as it is exported, and any other as it was written. A log does not keep that, so
    /// there an illegal move has a capture's sign only if a capture is due or it passes over a piece.
    fn move_text(&self, place: Place, played: &Move, exported: &str) -> String {
        match (place.position, self.as_written.spelling_of(played)) {
            (Some(position), _) if position.after(played).is_some() => exported.to_owned(),
            (_, Some(written)) => written.to_owned(),
            (Some(position), None)
                if !position.can_capture() && !has_piece_midway(&position, played.ends()) =>
            {
                played.to_string()
            }
            _ => exported.to_owned(),
        }
    }

    /// Joins a mark to the move before it. A mark that follows no move is returned as a comment.
    fn mark(&mut self, place: Place, mark: &str) -> Option<Item> {
        let Some(Item::Move(text)) = self.lines.items(place).last_mut() else { return Some(plain(mark)) };
        text.extend([if mark.starts_with(['!', '?']) { "" } else { " " }, mark]);
        None
    }

    /// Adds a variation, and returns the index of its line. It is played up to its first illegal move, and no
    /// further than any later setup or unknown move.
    fn variation(&mut self, nodes: Nodes<'_>, before: Place) -> Option<usize> {
        let naming = (!self.lines.is_full()).then(|| Naming::usual(self.variant))?;
        let (mut moves, mut set_up, mut earlier_moves) = (Vec::new(), None, 0);
        for node in nodes.clone() {
            match node.item {
                syntax::Item::Move(written) => moves.push(naming.read(written)),
                syntax::Item::Setup(text) if moves.is_empty() => {
                    set_up = setup_fen(text).and_then(|fen| Fen::parse(fen, naming).ok());
                    earlier_moves = u64::from(FenCounters::of_setup(text).first_move()) - 1;
                }
                syntax::Item::Setup(_) | syntax::Item::UnknownMove(_) => break,
                _ => {}
            }
        }
        let own_start = set_up.map(|setup| setup.before(moves.first()));
        let from = own_start.map_or(before, |start| Place {
            half_moves: 2 * earlier_moves + self.column_of(start),
            position: Some(start),
            ..before
        });
        let playable = from.position.map_or(0, |start| routes::complete(start, &mut moves, true).legal + 1);
        moves.truncate(playable);
        let place = self.lines.branch(from, own_start.is_some());
        self.read(nodes, place, &moves);
        Some(place.line)
    }
}

fn plain(text: &str) -> Item {
    Item::Comment(vec![Words::Plain(text.to_owned())])
}
