//! Answering each line of a game.

use super::Recording;
use super::lines::Lines;
use super::opponent::Opponent;
use crate::batch::threads::lock;
use crate::cli::catalog::Tabletop;
use crate::cli::{Exit, console, output};
use crate::kernel::{GameOver, LiveGame, Time, caught};
use crate::text::Conclusion;
use crate::text::error::{Error, Result};
use crate::text::words::{join, printable, printable_lines};
use crate::tools::recorder::GameLog;

const COMMANDS: [(&str, &str); 7] = [
    ("moves", "list the legal moves"),
    ("board", "show the board"),
    ("undo", "take back your last move"),
    ("resign", "end the game as lost for the side to move"),
    ("draw", "end the game as drawn"),
    ("help", "show this"),
    ("quit", "close the file; --resume goes on with it"),
];

pub(super) struct Session<'a, R: Tabletop> {
    pub(super) live: LiveGame<R>,
    pub(super) recording: &'a Recording<R>,
    pub(super) opponent: Option<Opponent<'a>>,
    pub(super) name: String,
    /// Whether the game was resumed, and its moves have not changed since. Until they do, its file and
    /// any Result stay as they are.
    pub(super) is_as_resumed: bool,
}

impl<R: Tabletop> Session<'_, R> {
    pub(super) fn run(mut self, lines: Lines) -> Result<()> {
        let answered = caught(|| self.answer(lines)).map_err(|panic| self.live.explain(panic));
        answered.unwrap_or_else(|bug| Err(Error::in_game(1)(bug))).map_err(|error| error.in_file(&self.name))
    }

    fn answer(&mut self, mut lines: Lines) -> Result<()> {
        let (is_person, mut seen) = (lines.is_person(), None);
        // A program expects one line for an answer, even on a terminal.
        let print = if is_person { output::print_prose } else { output::print };
        let say = |text: &str| print(text, Exit::Done).map(drop);
        loop {
            // A timed game runs on until it needs an input.
            if !self.live.advance_to(Time::new(u64::MAX)).is_empty() && !self.is_as_resumed {
                self.with_file(|file| file.save(&self.live))?;
            }
            self.live.check().map_err(Error::in_game(1))?;
            let (ply, is_over) = (self.live.game().inputs.len(), is_over(&self.live));
            let is_new = seen.replace(ply) != Some(ply);
            if let Some(opponent) =
                self.opponent.as_mut().filter(|opponent| !is_over && opponent.is_to_move(&self.live))
            {
                let input = opponent.choose(&self.live)?;
                say(&format!("reply {}\n", self.play(input)?))?;
                continue;
            }
            if is_new && is_person {
                say(&board(&self.live))?;
            }
            if is_new && is_over {
                let result = match self.is_as_resumed {
                    true => printable(&ending(&self.live)).into_owned(),
                    false => self.conclude(Conclusion::Played)?,
                };
                if is_person {
                    return say(&format!("{result}. The game is in {}.\n", self.name));
                }
                // A program expects one answer to each line, and no more.
                console::note(&result);
            }
            let prompt =
                self.live.to_move().map_or("> ".to_owned(), |name| format!("{} to move> ", printable(&name)));
            let Some(line) = lines.next(&prompt)? else { return Ok(()) };
            let answer = match line.to_ascii_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" | "q" => return Ok(()),
                "board" => board(&self.live),
                "moves" | "?" => legal_moves(&self.live) + "\n",
                "help" => help(&legal_moves(&self.live), is_person),
                "undo" => self.undo()?,
                "resign" | "draw" if is_over => format!("illegal: {GameOver}\n"),
                "resign" => return say(&format!("ok {}\n", self.conclude(Conclusion::Resigned)?)),
                "draw" => return say(&format!("ok {}\n", self.conclude(Conclusion::Drawn)?)),
                _ => match legal_input(&self.live, &line, is_person) {
                    Ok(input) => format!("ok {}\n", self.play(input)?),
                    Err(cause) => format!("illegal: {}\n", printable(&cause)),
                },
            };
            say(&answer)?;
        }
    }

    /// Runs `work` on the log. The log is always there, since an interrupt that takes it exits while still
    /// holding the lock.
    fn with_file<T: Default>(&self, work: impl FnOnce(&mut GameLog<R>) -> Result<T>) -> Result<T> {
        lock(self.recording).as_mut().map_or(Ok(T::default()), work)
    }

    /// Plays and saves an input, and returns `PLY MOVE` for the answer.
    fn play(&mut self, input: R::Input) -> Result<String> {
        if std::mem::take(&mut self.is_as_resumed) {
            self.change_notes(reopened(&self.live))?;
        }
        let written = R::TYPING.write_input(&input, self.live.state());
        self.live.play(input).map_err(|over| Error::Request(over.to_string()))?;
        self.with_file(|file| file.save(&self.live))?;
        Ok(format!("{} {}", self.live.game().inputs.len(), printable(&written)))
    }

    /// Takes back the last move. Against an opponent, its replies are taken back too.
    fn undo(&mut self) -> Result<String> {
        if self.with_file(|file| Ok(file.is_stream()))? {
            return Ok(format!("illegal: {} is not a file, so no move can be taken back\n", self.name));
        }
        let mut earlier = self.live.branch();
        while earlier.undo().is_some() {
            if self.opponent.as_ref().is_none_or(|opponent| !opponent.is_to_move(&earlier)) {
                *earlier.notes_mut() = reopened(&earlier);
                self.with_file(|file| file.rewrite(&earlier))?;
                (self.live, self.is_as_resumed) = (earlier, false);
                return Ok(format!("ok {} undo\n", self.live.game().inputs.len()));
            }
        }
        Ok("illegal: there is no move to take back\n".to_owned())
    }

    /// Stores the result, and returns it in words.
    fn conclude(&mut self, conclusion: Conclusion) -> Result<String> {
        let result = R::TYPING.result(conclusion, self.live.state());
        let mut notes = self.live.game().notes.clone();
        let is_stored = result.is_none()
            || R::TYPING.set_tag(&mut notes, "Result", result.as_deref()).is_ok()
                && self.change_notes(notes)?;
        if !is_stored && conclusion != Conclusion::Played {
            console::warning(&format_args!(
                "{} cannot hold this result, and shows only that the moves end",
                self.name
            ));
        }
        let words = match conclusion {
            Conclusion::Played => ending(&self.live),
            Conclusion::Resigned => {
                self.live.to_move().map_or("resigned".to_owned(), |name| name + " resigns")
            }
            Conclusion::Drawn => "drawn by agreement".to_owned(),
        };
        Ok(printable(&words).into_owned())
    }

    /// Replaces the game's notes in the log. Returns false for a stream, which cannot be written again.
    fn change_notes(&mut self, notes: R::Notes) -> Result<bool> {
        let is_stream = self.with_file(|file| Ok(file.is_stream()))?;
        if !is_stream && notes != self.live.game().notes {
            *self.live.notes_mut() = notes;
            self.with_file(|file| file.rewrite(&self.live))?;
        }
        Ok(!is_stream)
    }
}

/// The game's notes without those that stop being true if play goes on, such as its result.
pub(super) fn reopened<R: Tabletop>(live: &LiveGame<R>) -> R::Notes {
    let mut notes = live.game().notes.clone();
    R::TYPING.forget_after(&mut notes, live.game().inputs.len());
    notes
}

fn is_over<R: Tabletop>(live: &LiveGame<R>) -> bool {
    live.legal_inputs().is_some_and(|legal| legal.is_empty())
}

/// How a game that is over has ended. Some rules say so only once they are told that no input is left.
fn ending<R: Tabletop>(live: &LiveGame<R>) -> String {
    let mut finished = live.branch();
    finished.finish();
    let mut verdict = String::new();
    match finished.events().last() {
        Some((_, event)) if !live.has_ended() => verdict = R::describe_event(event, finished.state()),
        _ => R::verdict(finished.state(), &mut verdict),
    }
    join(verdict.trim_end().trim_end_matches('.').lines(), " / ")
}

/// Reads a line as a legal input, or says why it is not one. A person may leave out the dash: `22 18`.
fn legal_input<R: Tabletop>(live: &LiveGame<R>, line: &str, is_person: bool) -> Result<R::Input, String> {
    if live.has_ended() {
        return Err(GameOver.to_string());
    }
    let read = |line: &str| R::TYPING.read_input(line, &live.game().setup, live.state());
    let is_spaced = is_person
        && line.contains(' ')
        && line
            .split_whitespace()
            .all(|word| word.len() <= 3 && word.ends_with(|last: char| last.is_ascii_digit()));
    let input = read(line)
        .or_else(|cause| if is_spaced { read(&join(line.split_whitespace(), "-")) } else { Err(cause) })?;
    objection(live, &input).map_or(Ok(input), Err)
}

/// Why an input is illegal under rules that do not list their legal inputs. It is tried on a copy of the
/// game.
fn objection<R: Tabletop>(live: &LiveGame<R>, input: &R::Input) -> Option<String> {
    let mut trial = live.legal_inputs().is_none().then(|| live.branch())?;
    let events = trial.play(input.clone()).ok()?.to_vec();
    events.iter().find_map(|(_, event)| R::objection(event, trial.state())).map(|objection| objection.message)
}

fn legal_moves<R: Tabletop>(live: &LiveGame<R>) -> String {
    let written = |legal: Vec<R::Input>| {
        join(legal.iter().map(|input| R::TYPING.write_input(input, live.state())), ", ")
    };
    format!(
        "legal moves: {}",
        printable(&live.legal_inputs().map_or("these rules do not list them".to_owned(), written))
    )
}

fn help(legal_moves: &str, is_person: bool) -> String {
    if !is_person {
        return format!("{legal_moves}; commands: {}\n", join(COMMANDS.map(|(name, _)| name), ", "));
    }
    let commands = COMMANDS.map(|(name, effect)| format!("  {name:8}{effect}\n")).concat();
    format!("Type a move, or one of these:\n{commands}{legal_moves}\n")
}

fn board<R: Tabletop>(live: &LiveGame<R>) -> String {
    let mut text = String::new();
    R::describe_state(live.state(), &mut text);
    printable_lines(&text)
}
