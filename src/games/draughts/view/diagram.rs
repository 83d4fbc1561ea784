//! The board as players draw it.

use crate::games::draughts::rules::grid::{Cell, Place};
use crate::games::draughts::rules::rulebook::{Corner, Names};
use crate::games::draughts::{Piece, Position, Side, Square, Variant};
use crate::text::words::put_line;

impl Variant {
    /// The side that diagrams have at the bottom: the starter, except on the English board.
    pub(crate) fn near_side(self) -> Side {
        let rules = self.rulebook();
        if rules.names == Names::Numbers(Corner::BottomRight) { Side::White } else { rules.starter }
    }

    /// The board from the top left, with `None` for a square that is not played on.
    pub(crate) fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Option<Cell>>> {
        let rules = self.rulebook();
        let corner = if self.near_side() == rules.starter { Corner::TopLeft } else { Corner::BottomRight };
        let cell = move |file: u8, rank: u8| rules.cell_at(rules.seen_from(Place { file, rank }, corner));
        (0..rules.ranks).map(move |rank| (0..rules.files).map(move |file| cell(file, rank)))
    }

    /// The initial of the piece's side, as a capital for a king.
    pub(super) fn letter(self, Piece { side, is_king }: Piece) -> char {
        let initial = char::from(self.name_of(side).as_bytes()[0]);
        if is_king { initial } else { initial.to_ascii_lowercase() }
    }
}

/// Whether a piece stands half way between two squares, in any direction.
pub(super) fn has_piece_midway(position: &Position, ends: [Square; 2]) -> bool {
    let grid = position.grid();
    let [Some(from), Some(to)] = ends.map(|square| grid.cell(square).map(|cell| grid.place(cell))) else {
        return false;
    };
    let (file, rank) = (from.file + to.file, from.rank + to.rank);
    let middle = position.variant().rulebook().cell_at(Place { file: file / 2, rank: rank / 2 });
    file % 2 == 0 && rank % 2 == 0 && middle.is_some_and(|cell| position.piece_on(cell).is_some())
}

/// Appends the board beside the names of its squares, and its FEN.
pub(super) fn describe_board(position: &Position, out: &mut String) {
    let (variant, grid) = (position.variant(), position.grid());
    let (name, turn) = (format!("Variant: {variant}"), format!("{} to move", position.side_names()[0]));
    let legend: &[&str] = match variant {
        Variant::English => &["r, R  Red (Black) man, king", "w, W  White man, king", "", &turn],
        _ => &[&name, "b, B  Black man, king", "w, W  White man, king", "", &turn],
    };
    let width = if variant == Variant::Turkish { 3 } else { 2 };
    for (index, (row, names)) in variant.rows().zip(variant.rows()).enumerate() {
        out.push_str("    ");
        for cell in row {
            out.push(
                cell.map_or(' ', |cell| position.piece_on(cell).map_or('.', |piece| variant.letter(piece))),
            );
            out.push(' ');
        }
        out.push_str("   ");
        for cell in names {
            match cell {
                Some(cell) => grid.square(cell).append_to(out, width),
                None => (0..width).for_each(|_| out.push(' ')),
            }
        }
        out.extend(["    ", legend.get(index).unwrap_or(&"")]);
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    put_line!(out, "  FEN {position}");
}
