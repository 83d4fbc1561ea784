//! Logs that another version of the rules recorded, and types that no log can hold.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use tabletape::{
    Context, Data, Entry, Error, EventLog, Fault, Game, LogFormat, Misfit, Never, Notated, Notation, Reducer,
    Rules, Scanner, Tape, Time, Upgrade, record, recover,
};

use crate::support::{Sandbox, edited, pipe, project};

const FORMATS: [LogFormat; 2] = [LogFormat::Binary, LogFormat::Jsonl];

/// The version of `Echo` that says that its types are stable.
const STABLE: u32 = 5;

/// Rules whose one input is emitted as an event as often as the setup says, and ends the game.
struct Echo<E, const VERSION: u32 = 1>(PhantomData<E>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Said<E> {
    Word(E),
    Ended {},
}

impl<E: Data + 'static, const VERSION: u32> Rules for Echo<E, VERSION> {
    const NAME: &'static str = "echo";
    const VERSION: u32 = VERSION;
    const STABLE_TYPES: bool = VERSION == STABLE;
    type Settings = ();
    type Setup = u32;
    type Notes = String;
    type Input = E;
    type Event = Said<E>;
    type State = u32;
    type Wakeup = Never;

    fn initial_state(times: &u32, (): &()) -> u32 {
        *times
    }

    fn apply(_times: &mut u32, _time: Time, _event: &Said<E>) -> Result<(), Misfit> {
        Ok(())
    }

    fn is_end(event: &Said<E>) -> bool {
        matches!(event, Said::Ended {})
    }

    fn start(context: &mut Context<'_, Self, impl Reducer<Self>>) {
        context.request_input(Time::TURN);
    }

    fn play(context: &mut Context<'_, Self, impl Reducer<Self>>, input: &E) {
        (0..*context.state()).for_each(|_| context.emit(Said::Word(input.clone())));
        context.emit(Said::Ended {});
    }

    /// Version 9 reads version 1, whose words were numbers.
    fn upgrade(version: u32, upgrade: &mut impl Upgrade<Self>) {
        fn word<E: Data>(number: u8) -> E {
            serde_json::from_value(number.to_string().into()).unwrap()
        }
        if (version, VERSION) == (1, 9) {
            upgrade.setups(|times: u32| times + 100);
            upgrade.notes(|notes: String| notes.to_uppercase());
            upgrade.inputs(word::<E>);
            upgrade.events(|old: Said<u8>, _| {
                if let Said::Word(number) = old { Said::Word(word(number)) } else { Said::Ended {} }
            });
        }
    }
}

struct NoText;

impl<R: Rules> Notation<R> for NoText {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<R>, Fault> {
        Err(scanner.expected("no_text", "a log"))
    }

    fn write(&self, _game: &Game<R>, _out: &mut String) -> Result<(), String> {
        Err("these rules have no text".to_owned())
    }
}

impl<E: Data + 'static, const VERSION: u32> Notated for Echo<E, VERSION> {
    const CONTEST: &'static dyn Notation<Self> = &NoText;
}

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

data! {
    enum First { Moved { from: u8, to: u8 }, Passed {} }
    enum Appended { Moved { from: u8, to: u8 }, Passed {}, Resigned {} }
    enum Swapped { Moved { to: u8, from: u8 }, Passed {} }
    enum Inserted { Resigned {}, Moved { from: u8, to: u8 }, Passed {} }
    enum Added { Moved { from: u8, to: u8, speed: u8 }, Passed {} }
    #[serde(tag = "type")] enum Tagged { Moved { to: u8 } }
    struct Skipping { #[serde(skip_serializing_if = "Option::is_none")] to: Option<u8> }
    struct Flattened { #[serde(flatten)] rest: BTreeMap<String, u8> }
}

fn log_of<R: Rules>(game: &Game<R>, format: LogFormat) -> std::io::Result<Vec<u8>> {
    let mut log = Vec::new();
    record([game], &Default::default(), format, &mut log).map(|()| log)
}

fn first_log(format: LogFormat) -> Vec<u8> {
    log_of(&Game::<Echo<First>>::new(1, vec![First::Moved { from: 1, to: 2 }]), format).unwrap()
}

/// The first event, and the codes of the warnings.
fn read<R: Notated>(log: &[u8]) -> Result<(R::Event, Vec<String>), Error> {
    let mut events = EventLog::<R>::default();
    let warnings = Tape::from_bytes("old", log)?.reduce(&mut events)?;
    Ok((events.events.remove(0).1, warnings.iter().map(|warning| warning.code().to_owned()).collect()))
}

#[track_caller]
fn assert_other_rules<R: Notated>(log: &[u8], message: &str) {
    let sandbox = Sandbox::new();
    let recovered = recover::<R>(sandbox.write("old", log).path("old"), LogFormat::Binary, Vec::new());
    for error in [read::<R>(log).unwrap_err(), recovered.unwrap_err()] {
        let told = error.to_string();
        assert!(matches!(error, Error::OtherRules { .. }) && told.contains(message), "{told}");
        assert!(!told.contains("damaged") && !told.contains("recover"), "{told}");
    }
}

#[test]
fn a_replay_whose_types_have_changed_is_refused_with_the_change() {
    let log = first_log(LogFormat::Binary);
    assert_eq!(
        read::<Echo<Appended>>(&log).unwrap(),
        (Said::Word(Appended::Moved { from: 1, to: 2 }), vec![])
    );
    assert_other_rules::<Echo<Swapped>>(
        &log,
        "(version 1; this is version 1 too): `event.Word.Moved` has the fields (from, to) in the file, and (to, from) in these rules",
    );
    assert_other_rules::<Echo<Inserted>>(&log, "(Moved, Passed) in the file, and (Resigned, Moved, Passed)");
    assert_other_rules::<Echo<Added, 2>>(
        &log,
        "an older version of the echo rules (1; this is version 2): `event.Word.Moved`",
    );
}

#[test]
fn a_jsonl_log_of_another_version_that_does_not_fit_is_named_as_such() {
    let message =
        "an older version of the echo rules (1; this is version 2): in line 3, game 1: missing field `speed`";
    assert_other_rules::<Echo<Added, 2>>(&first_log(LogFormat::Jsonl), message);
    let message = "(version 1; this is version 1 too): in line 3, game 1: missing field `speed`";
    assert_other_rules::<Echo<Added>>(&first_log(LogFormat::Jsonl), message);
}

#[test]
fn a_garbled_field_name_costs_one_game_of_a_jsonl_log() {
    let (game, mut log) = (Game::<Echo<First>>::new(1, vec![First::Moved { from: 1, to: 2 }]), Vec::new());
    record([&game; 3], &Default::default(), LogFormat::Jsonl, &mut log).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("log", edited(&String::from_utf8(log).unwrap(), "\"from\"", "\"frum\""));
    let recovery = recover::<Echo<First>>(sandbox.path("log"), LogFormat::Binary, Vec::new()).unwrap();
    assert_eq!((recovery.saved, recovery.is_complete()), (2, false));
}

#[test]
fn a_replay_without_a_layout_is_not_called_damaged_if_it_does_not_decode() {
    struct NewPile;
    impl Rules for NewPile {
        const NAME: &'static str = "pile";
        type Settings = ();
        type Setup = (u64, Vec<u16>, Vec<u16>, String, String, bool);
        type Notes = ();
        type Input = Never;
        type Event = First;
        type State = ();
        type Wakeup = Never;

        fn initial_state(_setup: &Self::Setup, (): &()) {}

        fn apply((): &mut (), _time: Time, _event: &First) -> Result<(), Misfit> {
            Ok(())
        }

        fn is_end(_event: &First) -> bool {
            false
        }

        fn start(_context: &mut Context<'_, NewPile, impl Reducer<NewPile>>) {}
    }
    impl Notated for NewPile {
        const CONTEST: &'static dyn Notation<NewPile> = &NoText;
    }
    let released = std::fs::read(project().join("replays/frozen/v1/pile.replay")).unwrap();
    assert_other_rules::<NewPile>(&released, "its checksums are right, but game 1 does not decode");
}

#[test]
fn a_log_of_another_version_that_fits_is_read_with_a_warning() {
    for format in FORMATS {
        assert_eq!(read::<Echo<First, 2>>(&first_log(format)).unwrap().1, ["other_rules"]);
    }
    let newer = edited(
        &pipe("replay --format json", "1 C2 1 D2").expect(0),
        "\"rules_version\":1",
        "\"rules_version\":2",
    );
    let run = pipe("judge", &newer);
    assert!(
        run.err.starts_with(
            "warning: <stdin>: recorded under a newer version of the speed rules (2; this is version 1)"
        ),
        "{}",
        run.err
    );
    assert_eq!(run.expect(0), "B wins.\n");
    let warning = pipe("recover -o out", &newer).err;
    assert!(warning.contains("recorded under a newer version of the speed rules (2;"), "{warning}");

    let extra_setting = edited(&newer, "\"left-ms\"", "\"jump-ms\":1,\"left-ms\"");
    let cause = "<stdin>: recorded under a newer version of the speed rules (2; this is version 1): speed has no setting `jump-ms`";
    for (command, code, start) in
        [("judge", 2, "error: "), ("recover -o out", 2, "error: "), ("verify", 1, "other rules: ")]
    {
        let run = pipe(command, &extra_setting);
        assert!(
            run.transcript().contains(&format!("{start}{cause}")) && run.code == code,
            "{}",
            run.transcript()
        );
        assert!(!run.transcript().contains("damaged"));
    }
}

#[test]
fn an_upgrade_converts_every_part_of_a_game_in_both_formats() {
    let mut old = Game::<Echo<u8>>::new(1, vec![7, 8]);
    old.notes = "note".to_owned();
    for format in FORMATS {
        let log = log_of(&old, format).unwrap();
        assert_eq!(read::<Echo<String, 9>>(&log).unwrap(), (Said::Word("7".to_owned()), vec![]));
        let new = Tape::from_bytes("old", &*log).unwrap().games::<Echo<String, 9>>().unwrap().remove(0);
        assert_eq!((new.setup, new.notes.as_str(), new.inputs), (101, "NOTE", vec!["8".to_owned()]));

        // A copy has today's version, so it is not upgraded a second time.
        let (sandbox, mut copy) = (Sandbox::new(), Vec::new());
        recover::<Echo<String, 9>>(sandbox.write("old", &log).path("old"), format, &mut copy).unwrap();
        assert_eq!(Tape::from_bytes("copy", copy).unwrap().games::<Echo<String, 9>>().unwrap()[0].setup, 101);
    }
    assert_other_rules::<Echo<String, 9>>(
        &first_log(LogFormat::Binary),
        "the upgrade from that version does not fit it",
    );
}

#[track_caller]
fn assert_refused<E: Data + 'static>(game: Game<Echo<E>>, format: LogFormat, cause: &str) {
    let error = log_of(&game, format).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);
    assert!(
        error.to_string().starts_with("game 1 cannot be stored: ") && error.to_string().contains(cause),
        "{error}"
    );
}

#[test]
fn a_writer_refuses_what_a_reader_would() {
    assert_refused(
        Game::new(1, vec![Tagged::Moved { to: 1 }]),
        LogFormat::Binary,
        "as `tag` and `untagged` enums do",
    );
    assert_refused(Game::new(1, vec![Skipping { to: None }]), LogFormat::Binary, "`skip_serializing_if`");
    assert_refused(
        Game::new(0, vec![Skipping { to: Some(1) }, Skipping { to: None }]),
        LogFormat::Binary,
        "unplayed inputs",
    );
    assert_refused(
        Game::new(1, vec![Flattened { rest: BTreeMap::new() }]),
        LogFormat::Binary,
        "`#[serde(flatten)]`",
    );
    assert_refused(Game::new(1, vec![f32::NAN]), LogFormat::Jsonl, "would not read back from a JSONL log");
    assert_refused(
        Game::new(1, vec![BTreeMap::from([((1, 2), 3)])]),
        LogFormat::Jsonl,
        "key must be a string",
    );
    let endless = log_of(&Game::<Echo<u8>>::new(65_536, vec![0]), LogFormat::Binary).unwrap_err();
    assert!(endless.to_string().contains("more than 65536 events share that instant"), "{endless}");
    let fullest = log_of(&Game::<Echo<u8>>::new(65_535, vec![0]), LogFormat::Binary).unwrap();
    assert_eq!(read::<Echo<u8>>(&fullest).unwrap().0, Said::Word(0));

    let tagged =
        log_of(&Game::<Echo<Tagged>>::new(1, vec![Tagged::Moved { to: 1 }]), LogFormat::Jsonl).unwrap();
    assert_eq!(read::<Echo<Tagged>>(&tagged).unwrap().0, Said::Word(Tagged::Moved { to: 1 }));
}

#[test]
fn notes_past_the_limit_of_a_replay_are_refused() {
    let mut game = Game::<Echo<u8>>::new(1, vec![0]);
    game.notes = "x".repeat(65 << 20);
    assert_refused(game, LogFormat::Binary, "past the limit of 64 MiB");
}

#[test]
fn rules_with_stable_types_are_held_to_the_limits_too() {
    let refusal =
        |game: Game<Echo<String, STABLE>>| log_of(&game, LogFormat::Binary).unwrap_err().to_string();
    assert!(
        refusal(Game::new(65_536, vec![String::new()])).contains("more than 65536 events share that instant")
    );
    assert!(refusal(Game::new(1, vec!["x".repeat(65 << 20)])).contains("past the limit of 64 MiB"));
}
