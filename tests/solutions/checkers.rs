//! Checkers: find the first illegal move of each game, on a plain 8x8 array.

/// One way to get the rules wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// Counts the start square as occupied for the whole move.
    NoCircularJump,
    /// Crowns a man in the middle of a move, and makes it jump on as a king.
    JumpAfterCrowning,
    /// Accepts a plain step at the end of a finished jump.
    StepAfterJump,
    /// Accepts a step although a jump is available.
    JumpNotForced,
    /// Accepts a jump that stops although the piece could go on.
    MayStopEarly,
    /// Demands the jump that captures the most pieces.
    LongestJumpForced,
    /// Accepts a jump over a piece that this move has already captured.
    SamePieceTwice,
    /// Lets only kings capture kings, as in Italian draughts.
    MenCannotJumpKings,
    /// Sets each game up on top of what the previous game left behind.
    BoardNotCleared,
}

/// Every mistake, with its name on the command line.
pub(crate) const MISTAKES: &[(&str, Mistake)] = &[
    ("no-circular-jump", Mistake::NoCircularJump),
    ("jump-after-crowning", Mistake::JumpAfterCrowning),
    ("step-after-jump", Mistake::StepAfterJump),
    ("jump-not-forced", Mistake::JumpNotForced),
    ("may-stop-early", Mistake::MayStopEarly),
    ("longest-jump-forced", Mistake::LongestJumpForced),
    ("same-piece-twice", Mistake::SamePieceTwice),
    ("men-cannot-jump-kings", Mistake::MenCannotJumpKings),
    ("board-not-cleared", Mistake::BoardNotCleared),
];

/// A row and a column; square 1 is in row 0.
type Cell = (i32, i32);

const DIAGONALS: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy)]
struct Piece {
    red: bool,
    king: bool,
}

impl Piece {
    fn may_head(self, rows: i32) -> bool {
        self.king || (rows > 0) == self.red
    }

    fn is_crowned_on(self, (row, _): Cell) -> bool {
        !self.king && row == if self.red { 7 } else { 0 }
    }
}

/// A position and the moves to check.
pub(crate) struct Game {
    pieces: Vec<(Cell, Piece)>,
    red_first: bool,
    /// `None` is a move that names a square off the board.
    moves: Vec<Option<Vec<Cell>>>,
}

impl Game {
    /// Whether the misbehaving modes misbehave on this game.
    pub(crate) fn is_big(&self) -> bool {
        self.pieces.len() > 3
    }
}

fn cell(square: &str) -> Option<Cell> {
    let index = square.parse::<i32>().ok().filter(|n| (1..=32).contains(n))? - 1;
    let row = index / 4;
    // Even rows begin with a light square.
    Some((row, index % 4 * 2 + 1 - row % 2))
}

/// Reads games up to `0 0`.
pub(crate) fn parse(text: &str) -> Vec<Game> {
    let mut words = text.split_whitespace();
    let mut next = || words.next().expect("more input");
    let mut games = Vec::new();
    loop {
        let reds: usize = next().parse().expect("a count");
        let whites: usize = next().parse().expect("a count");
        if reds + whites == 0 {
            return games;
        }
        let mut pieces = Vec::new();
        for i in 0..reds + whites {
            let word = next();
            let piece = Piece { red: i < reds, king: word.starts_with('-') };
            pieces.push((cell(word.trim_start_matches('-')).expect("a square"), piece));
        }
        let count: usize = next().parse().expect("a count");
        let red_first = next() == "R";
        let moves = (0..count).map(|_| next().split('-').map(cell).collect()).collect();
        games.push(Game { pieces, red_first, moves });
    }
}

#[derive(Clone, Copy)]
struct Board {
    cells: [[Option<Piece>; 8]; 8],
    mistake: Option<Mistake>,
}

impl Board {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn get(&self, (row, column): Cell) -> Option<Piece> {
        self.cells[row as usize][column as usize]
    }

    fn set(&mut self, (row, column): Cell, piece: Option<Piece>) {
        self.cells[row as usize][column as usize] = piece;
    }

    fn is_free(&self, (row, column): Cell) -> bool {
        (0..8).contains(&row) && (0..8).contains(&column) && self.get((row, column)).is_none()
    }

    fn can_jump(&self, piece: Piece, (row, column): Cell, (down, right): Cell) -> bool {
        let spares_kings = !piece.king && self.makes(Mistake::MenCannotJumpKings);
        // The landing square comes first: it also keeps the victim's in bounds.
        piece.may_head(down)
            && self.is_free((row + 2 * down, column + 2 * right))
            && self
                .get((row + down, column + right))
                .is_some_and(|victim| victim.red != piece.red && !(victim.king && spares_kings))
    }

    /// The most captures that `piece`, lifted off the board, can make from
    /// `from`. A man stops on its crowning row, as it has no way forward.
    fn most_captures(&self, piece: Piece, from: Cell) -> usize {
        let mut most = 0;
        for (down, right) in DIAGONALS {
            if self.can_jump(piece, from, (down, right)) {
                let mut after = *self;
                after.set((from.0 + down, from.1 + right), None);
                let to = (from.0 + 2 * down, from.1 + 2 * right);
                most = most.max(1 + after.most_captures(piece, to));
            }
        }
        most
    }

    /// The most captures that any piece of a side can make.
    fn longest_jump(&self, red: bool) -> usize {
        let mut most = 0;
        for from in (0..64).map(|i| (i / 8, i % 8)) {
            if let Some(piece) = self.get(from).filter(|piece| piece.red == red) {
                let mut lifted = *self;
                lifted.set(from, None);
                most = most.max(lifted.most_captures(piece, from));
            }
        }
        most
    }

    /// The board after a move, or `None` if the move is illegal.
    fn after(mut self, red: bool, path: &[Cell]) -> Option<Board> {
        let &[start, .., end] = path else {
            return None;
        };
        let mut piece = self.get(start).filter(|piece| piece.red == red)?;
        let longest = self.longest_jump(red);
        if !self.makes(Mistake::NoCircularJump) {
            self.set(start, None);
        }

        let mut captured: Vec<Cell> = Vec::new();
        for (i, hop) in path.windows(2).enumerate() {
            let (from, to) = (hop[0], hop[1]);
            let (rows, columns) = (to.0 - from.0, to.1 - from.1);
            if rows.abs() != columns.abs() || !piece.may_head(rows) || !self.is_free(to) {
                return None;
            }
            let is_last = i + 2 == path.len();
            let legal = match rows.abs() {
                1 if i == 0 => is_last && (longest == 0 || self.makes(Mistake::JumpNotForced)),
                1 => is_last && self.makes(Mistake::StepAfterJump) && self.most_captures(piece, from) == 0,
                2 => {
                    let over = (from.0 + rows / 2, from.1 + columns / 2);
                    let takes = self.can_jump(piece, from, (rows / 2, columns / 2))
                        || (self.makes(Mistake::SamePieceTwice) && captured.contains(&over));
                    self.set(over, None);
                    captured.push(over);
                    if self.makes(Mistake::JumpAfterCrowning) {
                        piece.king |= piece.is_crowned_on(to);
                    }
                    let stops_early = is_last && self.most_captures(piece, to) > 0;
                    takes && (!stops_early || self.makes(Mistake::MayStopEarly))
                }
                _ => false,
            };
            if !legal {
                return None;
            }
        }
        if self.makes(Mistake::LongestJumpForced) && captured.len() < longest {
            return None;
        }

        // Crowning only now is what ends a man's move on the far row.
        piece.king |= piece.is_crowned_on(end);
        self.set(start, None);
        self.set(end, Some(piece));
        Some(self)
    }

    /// Plays a game, and returns the number of its first illegal move.
    fn first_invalid(&mut self, game: &Game) -> Option<usize> {
        if !self.makes(Mistake::BoardNotCleared) {
            self.cells = [[None; 8]; 8];
        }
        for &(at, piece) in &game.pieces {
            self.set(at, Some(piece));
        }
        let mut red = game.red_first;
        for (i, path) in game.moves.iter().enumerate() {
            match path.as_ref().and_then(|path| self.after(red, path)) {
                Some(board) => *self = board,
                None => return Some(i + 1),
            }
            red = !red;
        }
        None
    }
}

/// The contest's output for these games.
pub(crate) fn solve(games: &[Game], mistake: Option<Mistake>) -> String {
    let mut board = Board { cells: [[None; 8]; 8], mistake };
    games
        .iter()
        .map(|game| match board.first_invalid(game) {
            Some(number) => format!("Move {number} is invalid\n"),
            None => "All moves valid\n".to_string(),
        })
        .collect()
}
