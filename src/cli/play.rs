//! The `play` command.

mod clock;
mod lines;
mod opponent;
mod session;
mod sight;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use self::lines::Lines;
use self::opponent::Opponent;
use self::session::Session;
use self::sight::Sight;
use super::catalog::{self, Catalog, Tabletop, Task};
use super::engines::{EngineCommand, LimitFlags, option};
use super::flags::name_and_value;
use super::interrupt::{OnInterrupt, interruptible_processes};
use super::live_output::LiveOutput;
use super::output::is_closed_pipe;
use super::{Exit, console};
use crate::batch::threads::lock;
use crate::games::draughts::Variant;
use crate::kernel::{Clock, InputRecovery, LiveGame, caught};
use crate::text::error::{Error, Result};
use crate::text::settings::{self, Assignment};
use crate::text::words::path_name;
use crate::tools::processes::ProcessTree;
use crate::tools::recorder::{GameLog, LiveLog};
use crate::tools::referee::Entrant;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape play checkers --tag Black=Ada --tag White=Bo -o game.replay
  tabletape play checkers --resume -o game.replay
  tabletape play draughts --against 'dame hub' --depth 4 -o game.replay
  my-engine | tabletape play checkers --fen B:W14,22:B9,12 -o end.replay

Give one move a line, such as 11-15 or 9x25. Each line gets one answer on standard output: \
`ok PLY MOVE` once the move is on disk, or `illegal: WHY`. The other commands are moves, board, \
undo, resign, draw and help. `quit`, the end of input or Ctrl-C closes the file.

Under rules with timed inputs, a terminal runs on the real clock. A pipe gives `@MS MOVE`, or `@MS` alone \
to let time pass.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Rules that take moves, such as checkers or draughts
    rules: String,
    /// The draughts variant [default: international]
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// The position to start from: a FEN, or for other rules contest text [default: the start]
    #[arg(long, visible_alias = "setup")]
    fen: Option<String>,
    /// Change a setting of the rules
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Assignment>,
    /// Give the game a tag, such as White=Ada
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    tag: Vec<(String, String)>,
    /// The file to write, in place: JSONL if it ends in .jsonl, and otherwise a binary replay
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Go on with the game in OUT, even after a kill
    #[arg(long, conflicts_with = "force")]
    resume: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    /// Play against `random`, or in checkers and draughts against a command line that speaks Hub
    #[arg(long, value_name = "ENGINE")]
    against: Option<EngineCommand>,
    /// Your side against it, such as white [default: the one that moves first]
    #[arg(long, value_name = "NAME", requires = "against")]
    side: Option<String>,
    /// Show only what this player can see; the file still gets the whole game
    #[arg(long = "as", value_name = "SEAT", conflicts_with = "side")]
    seat: Option<String>,
    /// A parameter of the engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, requires = "against")]
    option: Vec<(String, String)>,
    #[command(flatten)]
    limit_flags: LimitFlags,
}

/// The game's log, which is shared with the interrupt handler. Whoever closes the log takes it out.
type Recording<R> = Arc<Mutex<Option<GameLog<R>>>>;

pub(super) fn run<C: Catalog>(args: Args) -> Result<Exit> {
    catalog::by_name::<C>(&args.rules)?.run::<C, _>(args)
}

impl Task for Args {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        self.play::<R>().map_err(|error| if self.seat.is_some() { error.for_seat::<R>() } else { error })
    }
}

impl Args {
    fn play<R: Tabletop>(&self) -> Result<Exit> {
        if !InputRecovery::<R>::HAS_INPUTS {
            return Err(Error::Request(format!("{} takes no moves; `record` stores its games", R::NAME)));
        }
        let recording = Recording::<R>::default();
        let interrupted = Arc::clone(&recording);
        let _on_interrupt = OnInterrupt::new(move || {
            let mut recording = lock(&interrupted);
            let closed = close(&mut recording).inspect_err(|error| console::error(error));
            std::process::exit(Exit::incomplete_if(closed.is_err()) as i32);
        });
        let (processes, _ends_processes) = interruptible_processes();
        let entrant =
            self.against.as_ref().map(|command| self.limit_flags.entrant(command, &self.option, None));
        let output =
            LiveOutput { path: &self.output, resumes: self.resume, replaces: self.force, may_stream: true };
        let (live, opponent) = {
            let (log, _unlocks) = output.lock()?;
            let begun = caught(|| self.begin(log, entrant.as_ref(), &processes));
            let (file, live, opponent) =
                begun.map_err(|bug| Error::in_game(1)(bug).in_file(&path_name(&self.output)))??;
            *lock(&recording) = Some(file);
            (live, opponent)
        };
        let session = Session {
            sight: Sight::new(&live, self.seat.as_deref())?,
            live,
            recording: &recording,
            opponent,
            name: path_name(&self.output),
            is_as_resumed: self.resume,
        };
        let played = Lines::open(R::TIMING.is_some() && R::CLOCK == Clock::Milliseconds)
            .and_then(|lines| session.run(lines));
        if played.as_ref().is_err_and(|error| !is_closed_pipe(error)) {
            lock(&recording).take_if(|file| !file.is_up_to_date());
        }
        let closed = close(&mut lock(&recording));
        closed.and(played).map(|()| Exit::Done)
    }
}

fn close<R: Tabletop>(recording: &mut Option<GameLog<R>>) -> Result<()> {
    recording.take().map_or(Ok(()), GameLog::finish)
}

impl Args {
    fn begin<'a, R: Tabletop>(
        &self,
        log: LiveLog,
        entrant: Option<&'a Entrant>,
        processes: &'a ProcessTree,
    ) -> Result<(GameLog<R>, LiveGame<R>, Option<Opponent<'a>>)> {
        if !self.resume {
            let mut live = self.new_game()?;
            let opponent = self.seat_players(&mut live, entrant, processes)?;
            return Ok((GameLog::start(log, &live)?, live, opponent));
        }
        let (mut file, mut live) = GameLog::resume(log)?;
        self.check_resumed(&live)?;
        let opponent = self.seat_players(&mut live, entrant, processes)?;
        if !self.tag.is_empty() {
            file.rewrite(&live)?;
        }
        Ok((file, live, opponent))
    }

    /// Starts any opponent, and gives the game its tags.
    fn seat_players<'a, R: Tabletop>(
        &self,
        live: &mut LiveGame<R>,
        entrant: Option<&'a Entrant>,
        processes: &'a ProcessTree,
    ) -> Result<Option<Opponent<'a>>> {
        // A seat that cannot be shown is refused before the file is made.
        Sight::new(live, self.seat.as_deref())?;
        let goes_on = live.legal_inputs().is_none_or(|legal| !legal.is_empty());
        if entrant.is_some() && goes_on && session::reopened(live) != live.game().notes {
            let name = path_name(&self.output);
            return Err(Error::Request(format!(
                "{name} has a result; to play on, first move or undo without --against"
            )));
        }
        let start = |entrant| {
            Opponent::start(
                entrant,
                live,
                self.side.as_deref().or(self.seat.as_deref()),
                self.limit_flags.seed,
                processes,
            )
        };
        let opponent = entrant.map(start).transpose()?;
        for (name, value) in &self.tag {
            R::TYPING
                .set_tag(live.notes_mut(), name, Some(value))
                .map_err(|cause| Error::Request(format!("--tag: {cause}")))?;
        }
        Ok(opponent)
    }

    fn new_game<R: Tabletop>(&self) -> Result<LiveGame<R>> {
        let setup = R::TYPING.setup(self.variant.map(Variant::name), self.fen.as_deref());
        let setup =
            setup.map_err(|cause| Error::Request(format!("cannot set up a game of {}: {cause}", R::NAME)))?;
        Ok(LiveGame::new(
            setup,
            settings::assigned::<R>(&R::Settings::default(), &self.set).map_err(Error::Request)?,
        ))
    }

    /// Fails if the flags ask for another variant, start or setting than the resumed game has.
    fn check_resumed<R: Tabletop>(&self, live: &LiveGame<R>) -> Result<()> {
        let setup = &live.game().setup;
        let variant = opponent::as_draughts(live.game()).map(|game| game.setup.variant());
        let is_same = self.variant.is_none_or(|asked| Some(asked) == variant)
            && (self.fen.is_none()
                || R::TYPING.setup(variant.map(Variant::name), self.fen.as_deref()).as_ref() == Ok(setup))
            && settings::assigned::<R>(live.settings(), &self.set).as_ref() == Ok(live.settings());
        let other = || {
            Error::Request(format!(
                "{} has another variant, start or setting than is asked for",
                path_name(&self.output)
            ))
        };
        is_same.then_some(()).ok_or_else(other)
    }
}
