//! The calls of the library that the page does not make. `.ci/playground` runs this as WebAssembly.

use tabletape::games::speed::Settings;
use tabletape::games::{Checkers, Speed};
use tabletape::{EventLog, LiveGame, LogFormat, Tape, diff, record, simulate, verify};

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

const DEAL: &str = "10 H7 CJ C5 CA C6 S2 D8 DA S6 HK\n10 C2 D6 D4 H5 DJ CX S8 S9 D3 D5\n";

fn main() {
    stepping_gives_the_events_of_a_simulation().unwrap();
    a_recording_verifies_in_both_formats().unwrap();
    a_diff_holds_more_than_the_native_one_keeps_in_memory().unwrap();
}

fn stepping_gives_the_events_of_a_simulation() -> Result {
    let mut live = LiveGame::<Checkers>::new("B:W14,22,30:B9,12".parse()?, ());
    live.play("9-18-25".parse()?)?;
    live.play("30-21".parse()?)?;
    live.finish();
    let mut log = EventLog::default();
    simulate(live.game(), &(), &mut log);
    assert_eq!(live.game().inputs.len(), 2);
    assert_eq!(live.events(), log.events);
    Ok(())
}

fn a_recording_verifies_in_both_formats() -> Result {
    let games = Tape::from_bytes("deal", DEAL.repeat(3))?.games::<Speed>()?;
    for format in [LogFormat::Binary, LogFormat::Jsonl] {
        let mut log = Vec::new();
        record(&games, &Settings::default(), format, &mut log)?;
        let found = verify::<Speed>(Tape::from_bytes("log", log)?)?;
        assert!(found.is_ok() && found.games == 3);
    }
    Ok(())
}

fn a_diff_holds_more_than_the_native_one_keeps_in_memory() -> Result {
    // Stored, these take more than the 16 MiB past which the native library uses a temporary file.
    let deals = DEAL.repeat(50_000);
    let found =
        diff::<Speed>(Tape::from_bytes("a", deals.as_str())?, Tape::from_bytes("b", deals + "1 C2 1 D2")?)?;
    assert_eq!(found.games.iter().map(|game| game.game_b).collect::<Vec<_>>(), [Some(50_001)]);
    Ok(())
}
