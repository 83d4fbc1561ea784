//! Criterion benchmarks of the scheduler, the readers and the codec.

use std::hint::black_box;
use std::process::Command;

use criterion::{Criterion, Throughput};
use tabletape::games::{Checkers, Pile, Speed};
use tabletape::{LogFormat, Notated, Priority, Scheduler, Tape, Time, record};

const GAMES: &str = "2000";

fn scheduler(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scheduler");
    for pending in [1, 2, 1000] {
        let mut scheduler = Scheduler::new();
        (0..pending).for_each(|wakeup: u64| scheduler.schedule(Time::new(wakeup), Priority(0), wakeup));
        group.throughput(Throughput::Elements(1)).bench_function(format!("{pending} pending"), |bencher| {
            bencher.iter(|| {
                let wakeup = scheduler.pop().unwrap();
                scheduler.schedule(Time::new(500 + wakeup), Priority(0), black_box(wakeup));
            });
        });
    }
}

fn read<R: Notated>(criterion: &mut Criterion, format: &str, bytes: &[u8]) {
    criterion
        .benchmark_group(format!("read {format}"))
        .throughput(Throughput::Bytes(bytes.len() as u64))
        .bench_function(R::NAME, |bencher| {
            bencher.iter(|| Tape::from_bytes("bench", bytes).unwrap().reduce::<R>(&mut ()).unwrap());
        });
}

/// Reading includes simulating text and folding a log, and writing includes simulating.
fn formats<R: Notated>(criterion: &mut Criterion) {
    let generate = ["gen", R::NAME, "--uniform", "--seed", "1", "--count", GAMES];
    let text = Command::new(env!("CARGO_BIN_EXE_tabletape")).args(generate).output().unwrap().stdout;
    let games = Tape::from_bytes("bench", &*text).unwrap().games::<R>().unwrap();
    read::<R>(criterion, "contest text", &text);
    if let Some(archive) = R::ARCHIVE {
        let mut pdn = String::new();
        games.iter().for_each(|game| archive.write(game, &mut pdn).unwrap());
        read::<R>(criterion, "PDN", pdn.as_bytes());
    }
    for format in [LogFormat::Binary, LogFormat::Jsonl] {
        let write = || {
            let mut log = Vec::new();
            record(&games, &Default::default(), format, &mut log).unwrap();
            log
        };
        read::<R>(criterion, &format!("{format:?}"), &write());
        let mut group = criterion.benchmark_group(format!("write {format:?}"));
        group
            .throughput(Throughput::Elements(games.len() as u64))
            .bench_function(R::NAME, |bencher| bencher.iter(write));
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    scheduler(&mut criterion);
    formats::<Checkers>(&mut criterion);
    formats::<Speed>(&mut criterion);
    formats::<Pile>(&mut criterion);
    criterion.final_summary();
}
