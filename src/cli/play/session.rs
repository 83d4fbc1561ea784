//! Answering each line of a game.

use std::time::Duration;

use super::Recording;
use super::clock::{RealClock, split_time};
use super::lines::Lines;
use super::opponent::Opponent;
use super::sight::Sight;
use crate::batch::threads::lock;
use crate::cli::catalog::Tabletop;
use crate::cli::{Exit, console, output};
use crate::kernel::{LiveGame, Time, Unplayable, caught, set_times};
use crate::text::Conclusion;
use crate::text::error::{Error, Result};
use crate::text::words::{join, printable};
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

/// An opponent gets this many more chances to act after a pipe ends, since it might never end the game.
const MOST_LAST_REPLIES: usize = 1000;

pub(super) struct Session<'a, R: Tabletop> {
    pub(super) live: LiveGame<R>,
    pub(super) sight: Sight<R>,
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
        let mut clock = lines.is_in_real_time().then(|| RealClock::start_at(self.live.now()));
        // A program expects one line for an answer, even on a terminal.
        let print = if is_person { output::print_prose } else { output::print };
        let say = |text: &str| print(text, Exit::Done).map(drop);
        loop {
            // A game without timed inputs runs on until it needs one.
            if R::TIMING.is_none() {
                self.advance_to(Time::new(u64::MAX))?;
            }
            self.live.check().map_err(Error::in_game(1))?;
            let news = self.sight.take_news(&self.live)?;
            if is_person && (R::TIMING.is_some() || self.sight.hides()) {
                news.iter().try_for_each(|line| say(&format!("{line}\n")))?;
            }
            let (progress, is_over) =
                ((self.sight.progress(&self.live), self.live.has_ended()), is_over(&self.live));
            let is_new = seen.replace(progress) != Some(progress) || !news.is_empty();
            if let Some(opponent) =
                self.opponent.as_mut().filter(|opponent| !is_over && opponent.is_to_move(&self.live))
            {
                let input = opponent.choose(&self.live)?;
                self.reply(input, &say)?;
                continue;
            }
            if is_new && is_person {
                say(&self.sight.board(&self.live)?)?;
            }
            if is_new && is_over {
                let result = match self.is_as_resumed {
                    true => self.sight.ending(&self.live)?,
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
            let patience = clock
                .as_ref()
                .zip(self.next_happening())
                .map_or(Duration::MAX, |(clock, time)| clock.until(time));
            let Some(line) = lines.next(&prompt, patience)? else {
                return if is_person { Ok(()) } else { self.run_out(&say) };
            };
            let (time, line) = match self.time_of_line(&line, clock.as_ref()) {
                Ok(split) => split,
                Err(cause) => {
                    say(&format!("illegal: {cause}\n"))?;
                    continue;
                }
            };
            time.map_or(Ok(()), |time| self.let_time_pass(time, &say))?;
            let answer = match line.to_ascii_lowercase().as_str() {
                "" if time.is_some() && !is_person => {
                    format!("ok {} @{}\n", self.sight.progress(&self.live), self.live.now())
                }
                "" => continue,
                "quit" | "exit" | "q" => return Ok(()),
                "board" => self.sight.board(&self.live)?,
                "moves" | "?" => self.sight.legal_moves(&self.live) + "\n",
                "help" => help(&self.sight.legal_moves(&self.live), is_person),
                "undo" => {
                    let answer = self.undo()?;
                    clock = clock.map(|_| RealClock::start_at(self.live.now()));
                    answer
                }
                "resign" | "draw" if is_over || self.live.has_ended() => {
                    format!("illegal: {}\n", Unplayable::GameOver)
                }
                "resign" => return say(&format!("ok {}\n", self.conclude(Conclusion::Resigned)?)),
                "draw" => return say(&format!("ok {}\n", self.conclude(Conclusion::Drawn)?)),
                _ => match self.legal_input(line, is_person) {
                    Ok(input) => format!("ok {}\n", self.play(input)?),
                    Err(cause) => format!("illegal: {}\n", printable(&cause)),
                },
            };
            say(&answer)?;
        }
    }

    /// The time of a line of a timed game, if it has one, and the rest of the line.
    fn time_of_line<'a>(
        &self,
        line: &'a str,
        clock: Option<&RealClock>,
    ) -> Result<(Option<Time>, &'a str), String> {
        match clock {
            _ if R::TIMING.is_none() => Ok((None, line)),
            Some(_) if line.starts_with('@') => {
                Err("the clock gives the time here, and `@` is for a pipe".to_owned())
            }
            Some(clock) => Ok((Some(clock.now()), line)),
            None => match split_time(line)? {
                (Some(time), _) if time < self.live.now() && !self.live.has_ended() => {
                    Err(Unplayable::Past { time, now: self.live.now() }.to_string())
                }
                split => Ok(split),
            },
        }
    }

    /// When a timed game next changes without a line from the person.
    fn next_happening(&self) -> Option<Time> {
        self.live.next_wakeup().into_iter().chain(self.opponent.as_ref().map(|opponent| opponent.due)).min()
    }

    /// Runs a timed game up to `time`, with the opponent's moves on the way.
    fn let_time_pass(&mut self, time: Time, say: &dyn Fn(&str) -> Result<()>) -> Result<()> {
        while let Some(due) = self.opponent.as_ref().map(|opponent| opponent.due)
            && due < time
            && !self.live.has_ended()
        {
            self.advance_to(due)?;
            if let Some(input) = self.opponent.as_mut().and_then(|opponent| opponent.act(&self.live, time)) {
                self.reply(input, &say)?;
            }
        }
        self.advance_to(time)
    }

    fn advance_to(&mut self, time: Time) -> Result<()> {
        if self.live.advance_to(time).is_empty() {
            return Ok(());
        }
        self.sight.catch_up(&self.live)?;
        // A resumed game of turns has only caught up, but a timed one has gone on.
        self.is_as_resumed &= R::TIMING.is_none();
        if self.is_as_resumed { Ok(()) } else { self.with_file(|file| file.save(&self.live)) }
    }

    /// Lets a timed game and any opponent run to the end, now that the pipe has no more inputs.
    fn run_out(&mut self, say: &dyn Fn(&str) -> Result<()>) -> Result<()> {
        if R::TIMING.is_none() || self.is_as_resumed || self.live.has_ended() {
            return Ok(());
        }
        for _ in 0..MOST_LAST_REPLIES {
            let Some(opponent) = self.opponent.as_ref().filter(|_| !self.live.has_ended()) else { break };
            self.let_time_pass(opponent.due + Time::new(1), say)?;
        }
        self.live.finish();
        self.with_file(|file| file.save(&self.live))?;
        self.conclude(Conclusion::Played).map(|result| console::note(&result))
    }

    /// Reads a line as a legal input, or says why it is not one. A person may leave out the dash: `22 18`.
    fn legal_input(&self, line: &str, is_person: bool) -> Result<R::Input, String> {
        let live = &self.live;
        if live.has_ended() {
            return Err(Unplayable::GameOver.to_string());
        }
        let read = |line: &str| R::TYPING.read_input(line, &live.game().setup, live.state());
        let is_spaced = is_person
            && line.contains(' ')
            && line
                .split_whitespace()
                .all(|word| word.len() <= 3 && word.ends_with(|last: char| last.is_ascii_digit()));
        let refusal = |cause: String| self.sight.refusal(live, line, cause);
        let mut input = read(line)
            .or_else(|cause| if is_spaced { read(&join(line.split_whitespace(), "-")) } else { Err(cause) })
            .map_err(refusal)?;
        set_times::<R>(std::slice::from_mut(&mut input), live.now());
        if self.opponent.as_ref().is_some_and(|opponent| opponent.gives(live, &input)) {
            return Err(refusal("that move is your opponent's".to_owned()));
        }
        objection(live, &input).map(refusal).map_or(Ok(input), Err)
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
        let written = self.sight.input(&self.live, &input);
        self.live.play(input).map_err(|over| Error::Request(over.to_string()))?;
        self.with_file(|file| file.save(&self.live))?;
        self.sight.catch_up(&self.live)?;
        Ok(format!("{} {written}", self.sight.progress(&self.live)))
    }

    /// Plays the opponent's input, and announces it unless the seat sees nothing of it.
    fn reply(&mut self, input: R::Input, say: &dyn Fn(&str) -> Result<()>) -> Result<()> {
        let (before, answer) = (self.sight.progress(&self.live), self.play(input)?);
        if self.sight.progress(&self.live) > before { say(&format!("reply {answer}\n")) } else { Ok(()) }
    }

    /// Takes back the last move. Against an opponent, its replies are taken back too.
    fn undo(&mut self) -> Result<String> {
        if self.with_file(|file| Ok(file.is_stream()))? {
            return Ok(format!("illegal: {} is not a file, so no move can be taken back\n", self.name));
        }
        if self.sight.hides() {
            return Ok("illegal: what a seat has seen cannot be taken back\n".to_owned());
        }
        let mut earlier = self.live.branch();
        while let Some(undone) = earlier.undo() {
            if self.opponent.as_ref().is_none_or(|opponent| !opponent.gives(&earlier, &undone)) {
                *earlier.notes_mut() = reopened(&earlier);
                self.with_file(|file| file.rewrite(&earlier))?;
                self.opponent.iter_mut().for_each(|opponent| opponent.pause_from(earlier.now()));
                (self.sight, self.is_as_resumed) = (Sight::new(&earlier, None)?, false);
                self.live = earlier;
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
            Conclusion::Played => self.sight.ending(&self.live)?,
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
    match R::TIMING {
        Some(_) => live.has_ended(),
        None => live.legal_inputs().is_some_and(|legal| legal.is_empty()),
    }
}

/// Why an input is illegal under rules that do not list their legal inputs. It is tried on a copy of the
/// game.
fn objection<R: Tabletop>(live: &LiveGame<R>, input: &R::Input) -> Option<String> {
    let mut trial = live.legal_inputs().is_none().then(|| live.branch())?;
    let events = trial.play(input.clone()).ok()?.to_vec();
    events.iter().find_map(|(_, event)| R::objection(event, trial.state())).map(|objection| objection.message)
}

fn help(legal_moves: &str, is_person: bool) -> String {
    if !is_person {
        return format!("{legal_moves}; commands: {}\n", join(COMMANDS.map(|(name, _)| name), ", "));
    }
    let commands = COMMANDS.map(|(name, effect)| format!("  {name:8}{effect}\n")).concat();
    format!("Type a move, or one of these:\n{commands}{legal_moves}\n")
}
