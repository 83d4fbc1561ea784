//! Writing one game as a scenario.

use crate::batch::simulate_any;
use crate::batch::tape::Tape;
use crate::kernel::{Game, Rules, caught, simulate};
use crate::log::{Compression, Encoder, Header, LogFormat, whole_log};
use crate::text::error::{Error, Result};
use crate::text::{Notated, Notation, set_lines};
use crate::tools::report::{expect_lines, exported};
use crate::traits::Narrate;

/// A game as a scenario for `test`: its text, with a `set` line for each setting that is off its default and
/// `expect` lines for its verdict. It is JSONL if the rules have no text that can hold the game.
pub fn scenario<R: Narrate + Notated>(game: &Game<R>, settings: &R::Settings) -> Result<String, Error> {
    simulate_any(&game.heading(1, settings), &game.inputs, &mut ())?;
    let written = OneGame { game, settings, expects_verdict: true };
    written.in_text(notation_for(game)).map_or_else(|| written.in_jsonl(), Ok)
}

/// What goes into the scenario of one game.
pub(crate) struct OneGame<'a, R: Rules> {
    pub(crate) game: &'a Game<R>,
    pub(crate) settings: &'a R::Settings,
    /// It is false for a game that shows a bug, whose right verdict is not known.
    pub(crate) expects_verdict: bool,
}

impl<R: Narrate + Notated> OneGame<'_, R> {
    pub(crate) fn in_text(&self, notation: &dyn Notation<R>) -> Option<String> {
        let text = text_of(notation, self.game)?;
        let last_state = self.expects_verdict.then(|| simulate(self.game, self.settings, &mut ()));
        let expected = last_state.map(|state| expect_lines(notation, &state)).unwrap_or_default();
        Some(set_lines(notation, self.settings) + &expected + &text)
    }

    pub(crate) fn in_jsonl(&self) -> Result<String> {
        let mut encoder = Encoder::new(LogFormat::Jsonl);
        encoder.push_unplayed_game(&self.game.heading(1, self.settings), &self.game.inputs);
        let failed = Error::io("the scenario");
        let header = Header { scenario: true, ..Header::checked::<R>(self.settings).map_err(&failed)? };
        let bytes = whole_log::<R>(&header, encoder, Compression::Default).map_err(&failed)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// The rules' own text, unless only their archive format would keep the game or its notes.
pub(crate) fn notation_for<R: Notated>(game: &Game<R>) -> &'static dyn Notation<R> {
    R::ARCHIVE
        .filter(|_| game.notes != R::Notes::default() || text_of(R::CONTEST, game).is_none())
        .unwrap_or(R::CONTEST)
}

/// A whole file of one game, if it reads back with the same setup and inputs.
pub(crate) fn text_of<R: Notated>(notation: &dyn Notation<R>, game: &Game<R>) -> Option<String> {
    let mut text = String::new();
    caught(|| exported(notation, game, &mut text)).ok()?.ok()?;
    text.push_str(notation.closing());
    let read = Tape::from_bytes("the scenario", text.as_str()).and_then(Tape::games::<R>).ok()?;
    matches!(&read[..], [read] if read.setup == game.setup && read.inputs == game.inputs).then_some(text)
}
