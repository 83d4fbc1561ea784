//! Writing PDN 3.0.

use super::routes::meanings;
use super::syntax::FULL_PATHS_TAG;
use crate::games::checkers::{Checkers, Move, Notes, Position, Side};
use crate::kernel::Game;
use crate::words::{put, put_line};

const LINE_WIDTH: usize = 79;

/// A place in a line of moves.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// `None` after an illegal move.
    pub(super) position: Option<Position>,
    /// How many moves have been passed.
    pub(super) plies: u64,
    white_began: bool,
}

impl Cursor {
    pub(super) fn new(start: Position) -> Cursor {
        Cursor { position: Some(start), plies: 0, white_began: start.to_move() == Side::White }
    }

    pub(super) fn advance(&mut self, played: &Move) {
        self.position = self.position.and_then(|position| position.after(played));
        self.plies += 1;
    }

    /// Appends a move with its number, and passes it. White's move is numbered only if something
    /// other than Black's stands before it.
    pub(super) fn write_move(
        &mut self,
        played: &Move,
        is_interrupted: bool,
        may_shorten: bool,
        out: &mut String,
    ) {
        let half_moves = self.plies + u64::from(self.white_began);
        match half_moves % 2 {
            0 => put!(out, "{}. ", half_moves / 2 + 1),
            _ if is_interrupted => put!(out, "{}... ", half_moves / 2 + 1),
            _ => {}
        }
        let [from, to] = played.ends();
        let is_only_route = |position: Position| {
            position.legal_moves().iter().filter(|legal| legal.ends() == [from, to]).eq([played])
        };
        if may_shorten && played.path().len() > 2 && self.position.is_some_and(is_only_route) {
            put!(out, "{from}x{to}");
        } else {
            put!(out, "{played}");
        }
        self.advance(played);
    }
}

/// The game's own tags, and those that it needs in order to be read back as it is.
pub(in crate::games::checkers) fn tag_lines<'a>(
    start: &Position,
    notes: &'a Notes,
) -> impl Iterator<Item = String> + use<'a> {
    let game_type = notes.tags().next().is_none().then(|| tag_line("GameType", "21"));
    let fen = (*start != Position::START && notes.tag("FEN").is_none())
        .then(|| tag_line("FEN", &start.to_string()));
    game_type.into_iter().chain(notes.tags().map(|(name, value)| tag_line(name, value))).chain(fen)
}

fn tag_line(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
}

pub(super) fn write_game(game: &Game<Checkers>, out: &mut String) {
    for line in tag_lines(&game.setup, &game.notes) {
        put_line!(out, "{line}");
    }
    let may_shorten = !has_lookalike(game);
    if !may_shorten {
        put_line!(out, "{}", tag_line(FULL_PATHS_TAG.0, FULL_PATHS_TAG.1));
    }
    let mut page = Page { out, column: 0 };
    let mut remarks = game.notes.remarks().peekable();
    let (mut cursor, mut item, mut is_interrupted) = (Cursor::new(game.setup), String::new(), true);
    for played in [None].into_iter().chain(game.inputs.iter().map(Some)) {
        item.clear();
        if let Some(played) = played {
            cursor.write_move(played, std::mem::take(&mut is_interrupted), may_shorten, &mut item);
        }
        let is_last = cursor.plies == game.inputs.len() as u64;
        while let Some((_, remark)) = remarks.next_if(|(ply, _)| ply.ticks() <= cursor.plies || is_last) {
            let is_mark = remark.trim_start_matches('(').starts_with(['!', '?']);
            item.extend([if is_mark || item.is_empty() { "" } else { " " }, remark]);
            is_interrupted |= remark.contains(['{', '(']);
        }
        page.flow(&item);
    }
    page.flow("*");
    out.push_str("\n\n");
}

/// Whether the game's illegal move would read as a shortened legal one, as the contest's `9-25` does.
fn has_lookalike(game: &Game<Checkers>) -> bool {
    let mut position = game.setup;
    for played in &game.inputs {
        match position.after(played) {
            Some(next) => position = next,
            None => return !meanings(&position, played).is_empty(),
        }
    }
    false
}

struct Page<'a> {
    out: &'a mut String,
    column: usize,
}

impl Page<'_> {
    /// Appends text, breaking lines only outside comments and setups, and never after a move number.
    fn flow(&mut self, text: &str) {
        let (mut closer, mut previous) = (None, ' ');
        let is_break = |character: char| {
            closer = match (closer, character) {
                (None, '{') => Some('}'),
                (None, '/') => Some('/'),
                (Some(awaited), _) if awaited == character => None,
                _ => closer,
            };
            let follows_number = std::mem::replace(&mut previous, character) == '.';
            character == ' ' && closer.is_none() && !follows_number
        };
        for word in text.split(is_break).filter(|word| !word.is_empty()) {
            if self.column > 0 {
                let fits = self.column + 1 + word.find('\n').unwrap_or(word.len()) <= LINE_WIDTH;
                self.out.push(if fits { ' ' } else { '\n' });
                self.column = if fits { self.column + 1 } else { 0 };
            }
            self.out.push_str(word);
            self.column = word.rfind('\n').map_or(self.column + word.len(), |end| word.len() - end - 1);
        }
    }
}
