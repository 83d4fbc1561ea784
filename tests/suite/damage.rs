//! Replays that are cut, changed or forged.

use tabletape::games::{Checkers, Speed};
use tabletape::{Error, LogFormat, Tape, record};

use crate::logs::samples;
use crate::replay_format::{FRAME_HEAD, label};
use crate::support::{Sandbox, pipe, snapshot};

fn recorded(format: LogFormat) -> Vec<u8> {
    let games = Tape::from_bytes("in", &*samples()[0]).unwrap().games::<Checkers>().unwrap();
    let mut bytes = Vec::new();
    record(&games, &(), format, &mut bytes).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Result<usize, Error> {
    Ok(Tape::from_bytes("in", bytes)?.games::<Checkers>()?.len())
}

/// Where each frame starts.
fn frames(replay: &[u8]) -> Vec<usize> {
    (0..replay.len()).filter(|&offset| replay[offset..].starts_with(b"\xf7TTF")).collect()
}

#[test]
fn every_cut_and_every_changed_byte_is_reported_as_damage() {
    let replay = recorded(LogFormat::Binary);
    assert_eq!(read(&replay).unwrap(), 2);
    for offset in 0..replay.len() {
        let mut damaged = [0x01, 0x80, 0xff]
            .map(|flip| [&replay[..offset], &[replay[offset] ^ flip], &replay[offset + 1..]].concat())
            .to_vec();
        damaged.extend((offset > 0).then(|| replay[..offset].to_vec()));
        for bytes in damaged {
            let error = read(&bytes).unwrap_err();
            assert!(
                matches!(error, Error::Damaged { .. }) && error.to_string().contains("recover"),
                "byte {offset}: {error}"
            );
        }
    }
    assert!(matches!(read(&[&replay[..], b"x"].concat()), Err(Error::Damaged { .. })));
}

#[test]
fn every_cut_of_a_jsonl_log_is_reported_with_a_line() {
    let log = recorded(LogFormat::Jsonl);
    for length in 1..log.len() - 1 {
        let error = read(&log[..length]).unwrap_err();
        assert!(
            matches!(&error, Error::Malformed(problem) if problem.line().is_some()),
            "{length} bytes: {error}"
        );
    }
}

#[test]
fn one_changed_byte_costs_games_only_inside_their_chunk() {
    let replay = recorded(LogFormat::Binary);
    let chunk = frames(&replay)[1]..frames(&replay)[2];
    for offset in 0..replay.len() {
        let sandbox = Sandbox::new();
        let mut damaged = replay.clone();
        damaged[offset] ^= 0x55;
        let report =
            sandbox.write("in", damaged).run("recover in -o out").expect(i32::from(chunk.contains(&offset)));
        match chunk.contains(&offset) {
            true => assert!(
                report.contains("Lost: games 1-2.") && read(&sandbox.read("out")).unwrap() == 0,
                "{report}"
            ),
            false => assert!(sandbox.read("out") == replay, "byte {offset}: {report}"),
        }
    }
}

#[test]
fn recover_saves_the_games_on_both_sides_of_the_damage() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "in",
        ["1 C2 1 D2\n".repeat(4096), "1 S2 1 D2\n".repeat(4096), "1 S3 1 D3\n".repeat(8)].concat(),
    );
    sandbox.run("record in -o whole").expect(0);
    let mut replay = sandbox.read("whole");
    let starts = frames(&replay);
    let cut = sandbox.write("cut", &replay[..starts[3] + FRAME_HEAD + 1]).run("recover cut -o out").expect(1);
    assert!(cut.contains("Saved 8192 games") && cut.contains("Lost: any games after game 8192."), "{cut}");

    replay.remove(starts[2] + FRAME_HEAD + 3);
    let judged = sandbox.write("hole", &replay).run("judge hole");
    assert_eq!((judged.code, judged.out), (2, "B wins.\n".repeat(4096)));
    assert!(sandbox.run("verify hole").expect(1).starts_with("damaged: hole: the chunk of games 4097-8192"));
    assert!(sandbox.run("recover hole -o out.jsonl").expect(1).contains("Lost: games 4097-8192."));
    sandbox.run("verify out.jsonl").expect(0);
    assert_eq!(sandbox.run("judge out.jsonl").expect(0), "B wins.\n".repeat(4096) + &"A wins.\n".repeat(8));
}

#[test]
fn one_game_is_found_by_the_index_without_reading_the_rest() {
    let games =
        Tape::from_bytes("in", "1 C2 1 D2\n".repeat(4096) + "1 S2 1 D2").unwrap().games::<Speed>().unwrap();
    let mut replay = Vec::new();
    record(&games, &Default::default(), LogFormat::Binary, &mut replay).unwrap();
    let first_chunk = frames(&replay)[1]..frames(&replay)[2];
    replay[first_chunk].fill(0);
    assert_eq!(Sandbox::new().write("in", replay).run("judge in --game 4097").expect(0), "A wins.\n");
}

#[test]
fn a_long_game_with_a_missing_part_is_lost_whole() {
    let sandbox = Sandbox::new();
    sandbox.pipe("record -o whole", "1 5 0 7 0  400000 1 1 1 0 1 2 1 0  1 6 0 8 0").expect(0);
    let replay = sandbox.read("whole");
    let starts = frames(&replay);
    sandbox.write("in", [&replay[..starts[3]], &replay[starts[4]..]].concat());
    assert!(sandbox.run("judge in").error().contains("is out of place"));
    assert!(sandbox.run("recover in -o out").expect(1).contains("Lost: game 2."));
    assert_eq!(sandbox.run("judge out").expect(0), "A\n7\n5\nA\n8\n6\n");
}

#[test]
fn recover_saves_the_whole_games_of_a_jsonl_log() {
    let log = pipe("replay --format json", "1 C2 1 D2  1 S3 1 D3  1 S4 1 D4").expect(0);
    let sandbox = Sandbox::new();
    sandbox.write("in", log.replacen("\"card\":\"S3\"", "\"card", 1));
    assert!(sandbox.run("recover in -o out").expect(1).contains("Lost: game 2."));
    assert_eq!(sandbox.run("judge out").expect(0), "B wins.\nA wins.\n");
}

#[test]
fn forged_files_are_refused() {
    let replay = recorded(LogFormat::Binary);
    let after_header = |frames_after: Vec<u8>| [&replay[..frames(&replay)[1]], &frames_after].concat();
    let mut newer = replay.clone();
    newer[8] = 2;
    let checksum = crc32fast::hash(&newer[..10]).to_le_bytes();
    newer[10..14].copy_from_slice(&checksum);
    let bomb = zstd::bulk::compress(&vec![0; 8 << 20], 1).unwrap();
    // An empty board with Red to move, then a list of tags.
    let with_tags = |tags: &[u8]| label(b'G', 1, 1, 0).frame(&[&[0, 0, 0], tags].concat());
    let forged = [
        newer,
        after_header(label(b'G', 1, 1, 0).frame_stating(u32::MAX, &bomb)),
        after_header(label(b'G', 1, 1, 0).frame_stating(1000, &bomb)),
        after_header(with_tags(&[253, 0, 0, 0, 0, 0, 0, 0, 1])),
        after_header(with_tags(&[1, 253, 0, 0, 0, 0, 0, 0, 0, 1])),
        after_header(with_tags(b"\x01\x03a]b\x00\x00")),
        after_header(label(b'G', 1, u32::MAX, 0).frame(&[])),
    ];
    let header_size = frames(&replay)[1].to_string();
    snapshot(
        "logs",
        "forged",
        &forged.map(|bytes| pipe("judge", bytes).error().replace(&header_size, "N")).join("\n"),
    );
}

#[test]
fn recover_does_not_hide_a_second_log_in_the_file() {
    for format in [LogFormat::Binary, LogFormat::Jsonl] {
        let report =
            Sandbox::new().write("in", recorded(format).repeat(2)).run("recover in -o out").expect(1);
        assert!(
            report.contains("Saved 2 games") && report.contains("Lost: any games after game 2."),
            "{report}"
        );
    }
}

#[test]
fn recovering_nothing_leaves_an_existing_file() {
    let (sandbox, replay) = (Sandbox::new(), recorded(LogFormat::Binary));
    sandbox
        .write("in", &replay[..frames(&replay)[1] + 5])
        .write("out", "precious")
        .run("recover in -o out")
        .expect(1);
    assert_eq!(sandbox.text("out"), "precious");
}
