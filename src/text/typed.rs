//! The text of a game that is played line by line.

use serde_json::{Value, json};

use super::{Entry, Notated, Scanner};
use crate::kernel::Game;
use crate::text::json::to_json;
use crate::text::words::{clipped, join};

/// How a game that is typed or piped in comes to its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// The game is played until its rules end it.
    Played,
    /// The player to move resigns.
    Resigned,
    /// The players agree on a draw.
    Drawn,
}

/// What `play` reads and writes, for [`Notated::TYPING`]. The defaults suit most rules.
pub trait Typing<R: Notated>: Sync {
    /// The setup of a new game, given `--variant` and `--setup`. By default it is read as contest text.
    fn setup(&self, _variant: Option<&str>, text: Option<&str>) -> Result<R::Setup, String> {
        let text = text.ok_or("it has no usual start, so give one as contest text with --setup")?;
        read_game::<R>(text).map(|game| game.setup)
    }

    /// Writes an input as a player would type it in `state`. By default it is written as JSON, without
    /// any time.
    fn write_input(&self, input: &R::Input, _state: &R::State) -> String {
        let mut json = to_json(input);
        if R::TIMING.is_some() {
            json = json["input"].take();
        }
        json.as_str().map_or_else(|| json.to_string(), str::to_owned)
    }

    /// The legal input that a line means, or why there is none. By default the line is as
    /// [`write_input`](Typing::write_input) has it, or JSON, or, unless it is timed, what follows the
    /// setup in contest text.
    fn read_input(&self, line: &str, setup: &R::Setup, state: &R::State) -> Result<R::Input, String> {
        let (legal, written) = (R::legal_inputs(state), |input: &R::Input| self.write_input(input, state));
        let listed = legal.iter().flatten().find(|input| written(input).eq_ignore_ascii_case(line)).cloned();
        let input = listed.or_else(|| read_json::<R>(line)).or_else(|| read_after::<R>(setup, line));
        match (input, legal) {
            (Some(input), legal) if legal.as_ref().is_none_or(|legal| legal.contains(&input)) => Ok(input),
            (_, None) => Err(format!("`{}` is not a move", clipped(line, 40))),
            (_, Some(legal)) => {
                let legal =
                    if legal.is_empty() { "none".to_owned() } else { join(legal.iter().map(written), ", ") };
                Err(format!("`{}` is not a legal move; legal moves: {legal}", clipped(line, 40)))
            }
        }
    }

    /// Gives a tag its value, or removes it. By default the notes have no tags.
    fn set_tag(&self, _notes: &mut R::Notes, _name: &str, _value: Option<&str>) -> Result<(), String> {
        Err(format!("a game of {} has no tags", R::NAME))
    }

    /// Removes from the notes all that concerns play after this many inputs. By default it
    /// removes the tag `Result`.
    fn forget_after(&self, notes: &mut R::Notes, _inputs: usize) {
        let _ = self.set_tag(notes, "Result", None);
    }

    /// The value of the tag `Result`, if the game needs one.
    fn result(&self, conclusion: Conclusion, state: &R::State) -> Option<String> {
        match conclusion {
            Conclusion::Played => None,
            Conclusion::Resigned => {
                Some(R::to_move(state).map_or("resigned".to_owned(), |name| name + " resigns"))
            }
            Conclusion::Drawn => Some("draw".to_owned()),
        }
    }
}

pub(super) struct DefaultTyping;

impl<R: Notated> Typing<R> for DefaultTyping {}

/// Reads JSON, or a bare word as a JSON string. A timed input is typed without its time.
fn read_json<R: Notated>(line: &str) -> Option<R::Input> {
    serde_json::from_str(line).into_iter().chain([Value::from(line)]).find_map(|typed| {
        serde_json::from_value(if R::TIMING.is_some() { json!({ "time": 0, "input": typed }) } else { typed })
            .ok()
    })
}

fn read_game<R: Notated>(text: &str) -> Result<Game<R>, String> {
    let text = format!("{}\n", text.trim());
    let mut scanner = Scanner::new(&text, false);
    match R::CONTEST_READER.read(&mut scanner) {
        Ok(Entry::Game(game)) if scanner.skip_blanks() == text.len() => Ok(game),
        Ok(Entry::Malformed(fault) | Entry::Unsupported(fault)) | Err(fault) => Err(fault.0.message),
        Ok(_) => Err("it is not one game".to_owned()),
    }
}

fn read_after<R: Notated>(setup: &R::Setup, line: &str) -> Option<R::Input> {
    if R::TIMING.is_some() {
        return None;
    }
    let mut text = String::new();
    R::CONTEST.write(&Game::new(setup.clone(), Vec::new()), &mut text).ok()?;
    let mut game = read_game::<R>(&format!("{} {line}", text.trim_end())).ok()?;
    game.inputs.pop().filter(|_| game.inputs.is_empty() && game.setup == *setup)
}
