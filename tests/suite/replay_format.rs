//! The binary replay, against files that are built here from docs/formats.md and not by the program.

use crate::support::{Sandbox, pipe};

pub(crate) const FRAME_HEAD: usize = 37;
const FOOTER: usize = 12;
const HEADER: &str = r#"{"rules":"pile","rules_version":1,"settings":{}}"#;

/// A pile game of one move, in which A plays its only card and wins. B holds a 7.
fn game(card: u8) -> Vec<u8> {
    let setup = [1, 1, card, 1, 7];
    let card_played = [2, 0, 0, card];
    let ended = [1, 2, 1, 0];
    let no_more_events_or_inputs = [0, 0];
    [&setup[..], &card_played, &ended, &no_more_events_or_inputs].concat()
}

/// What `judge` prints for the games with these cards.
fn verdicts(cards: &[u8]) -> String {
    cards.iter().map(|card| format!("A\n7\n{card}\n")).collect()
}

fn integer(value: usize) -> Vec<u8> {
    match value {
        0..251 => vec![value as u8],
        251..65_536 => [&[251][..], &(value as u16).to_le_bytes()].concat(),
        _ => [&[252][..], &(value as u32).to_le_bytes()].concat(),
    }
}

/// The fields of a frame's head that say what it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    kind: u8,
    first_game: u64,
    games: u32,
    part: u32,
}

pub(crate) fn label(kind: u8, first_game: u64, games: u32, part: u32) -> Label {
    Label { kind, first_game, games, part }
}

impl Label {
    /// A frame with the right checksums, whatever its payload and its stated size.
    pub(crate) fn frame_stating(self, raw_size: u32, payload: &[u8]) -> Vec<u8> {
        let fields = [self.games, self.part, raw_size, payload.len() as u32, crc32fast::hash(payload)]
            .map(u32::to_le_bytes);
        let head =
            [&b"\xf7TTF"[..], &[self.kind], &self.first_game.to_le_bytes(), fields.as_flattened()].concat();
        [&head, &crc32fast::hash(&head).to_le_bytes()[..], payload].concat()
    }

    pub(crate) fn frame(self, raw: &[u8]) -> Vec<u8> {
        self.frame_stating(raw.len() as u32, &zstd::bulk::compress(raw, 1).unwrap())
    }
}

/// A replay that is being built.
#[derive(Clone)]
struct Replay {
    bytes: Vec<u8>,
    index: Index,
}

#[derive(Clone)]
struct Index {
    header: String,
    games: usize,
    /// The first game and the offset of each chunk in which a game starts.
    chunks: Vec<(usize, usize)>,
}

fn preamble() -> Vec<u8> {
    let start = b"\x89TAPE\r\n\x1a\x01\x00";
    [&start[..], &crc32fast::hash(start).to_le_bytes()].concat()
}

impl Replay {
    fn with_header(header: &str) -> Replay {
        Replay {
            bytes: [preamble(), label(b'H', 0, 0, 0).frame(header.as_bytes())].concat(),
            index: Index { header: header.to_owned(), games: 0, chunks: Vec::new() },
        }
    }

    fn new() -> Replay {
        Replay::with_header(HEADER)
    }

    fn chunk(mut self, label: Label, raw: &[u8]) -> Replay {
        if label.part == 0 {
            self.index.chunks.push((label.first_game as usize, self.bytes.len()));
        }
        self.index.games += label.games as usize;
        self.bytes.extend(label.frame(raw));
        self
    }

    /// Adds a chunk with a whole game for each card.
    fn games(self, cards: &[u8]) -> Replay {
        let label = label(b'G', self.index.games as u64 + 1, cards.len() as u32, 0);
        self.chunk(label, &cards.iter().flat_map(|&card| game(card)).collect::<Vec<u8>>())
    }

    /// Adds one game as a chunk for each part.
    fn parts(mut self, parts: &[&[u8]]) -> Replay {
        let number = self.index.games as u64 + 1;
        for (place, part) in parts.iter().enumerate() {
            let kind = if place + 1 < parts.len() { b'P' } else { b'G' };
            self = self.chunk(label(kind, number, u32::from(place == 0), place as u32), part);
        }
        self
    }

    fn finish(&self) -> Vec<u8> {
        self.finish_with(|_| ())
    }

    /// Adds the index, after letting `change` falsify it, and the footer.
    fn finish_with(&self, change: impl FnOnce(&mut Index)) -> Vec<u8> {
        let mut index = self.index.clone();
        change(&mut index);
        let mut raw = [integer(index.header.len()), index.header.into_bytes()].concat();
        raw.extend([integer(index.games), integer(index.chunks.len())].concat());
        raw.extend(index.chunks.iter().flat_map(|&(game, offset)| [integer(game), integer(offset)].concat()));
        self.finish_with_raw_index(&raw)
    }

    fn finish_with_raw_index(&self, raw: &[u8]) -> Vec<u8> {
        let offset = (self.bytes.len() as u64).to_le_bytes();
        [&self.bytes[..], &label(b'I', 0, 0, 0).frame(raw), &offset, b"TEND"].concat()
    }
}

fn flipped(bytes: &[u8], offset: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[offset] ^= 1;
    bytes
}

#[track_caller]
fn assert_damaged(bytes: &[u8], cause: &str) {
    pipe("judge", bytes).expect_error(&format!("<stdin> is damaged: {cause}"));
}

#[test]
fn a_file_built_from_the_specification_is_read() {
    let replay = Replay::new().games(&[1, 2]).games(&[3]).finish();
    assert_eq!(pipe("judge", &replay).expect(0), verdicts(&[1, 2, 3]));
    assert_eq!(pipe("verify", &replay).expect(0), "ok: <stdin>: 3 games, 6 events\n");
}

#[test]
fn a_game_may_be_cut_into_parts_at_any_byte() {
    let long = game(2);
    let mut cuts: Vec<Vec<&[u8]>> = (1..long.len()).map(|cut| vec![&long[..cut], &long[cut..]]).collect();
    cuts.push(long.chunks(1).collect());
    for parts in cuts {
        let replay = Replay::new().games(&[1]).parts(&parts).games(&[3]).finish();
        assert_eq!(pipe("judge --threads 3", &replay).expect(0), verdicts(&[1, 2, 3]), "{parts:?}");
        assert_eq!(pipe("judge --game 3", &replay).expect(0), verdicts(&[3]), "{parts:?}");
    }
}

#[test]
fn damage_to_the_preamble_and_the_header_is_named() {
    let sound = Replay::new().games(&[1]).finish();
    assert_damaged(&sound[..9], "it is cut short at byte 9, before its header");
    assert_damaged(&sound[..14], "it is cut short before its header");
    assert_damaged(&flipped(&sound, 1), "its first 14 bytes, the magic and the format version, are wrong");
    assert_damaged(
        &flipped(&sound, 9),
        "it claims the newer format version 257, but that fails its checksum",
    );
    assert_damaged(&flipped(&sound, 14 + FRAME_HEAD), "the header at byte 14 fails its checksum");
    assert_damaged(&Replay::with_header("{}").finish(), "the header at byte 14 does not decode");
    assert_damaged(
        &[preamble(), label(b'G', 1, 1, 0).frame(HEADER.as_bytes())].concat(),
        "a chunk of game 1 at byte 14 stands where the header should",
    );
}

#[test]
fn damage_to_a_frame_is_named_with_its_offset() {
    let start = Replay::new().bytes;
    let (at, open) = (start.len(), Replay::new().games(&[1, 2]));
    let sound = open.finish();
    assert_damaged(&sound[..at + 5], &format!("it is cut short in the frame at byte {at}"));
    assert_damaged(
        &flipped(&sound, at + 5),
        &format!("the head of the frame at byte {at} fails its checksum"),
    );
    let chunk = format!("the chunk of games 1-2 at byte {at}");
    assert_damaged(&sound[..at + FRAME_HEAD + 1], &format!("{chunk} is cut short"));
    assert_damaged(&flipped(&sound, at + FRAME_HEAD), &format!("{chunk} fails its checksum"));
    assert_damaged(&open.bytes, &format!("it is cut short at byte {}, before its index", open.bytes.len()));

    let payload = zstd::bulk::compress(&[game(1), game(2)].concat(), 1).unwrap();
    let stating = |size| [&start[..], &label(b'G', 1, 2, 0).frame_stating(size, &payload)].concat();
    assert_damaged(&stating(1 << 20), &format!("{chunk} does not decompress to its stated size"));
    assert_damaged(&stating((1 << 20) + 1), &format!("{chunk} claims more than the limit of 1 MiB"));
    assert_damaged(
        &[&start[..], &label(b'G', 1, 2, 0).frame_stating(1, &vec![0; 2 << 20])].concat(),
        &format!("{chunk} claims more than the limit of 1 MiB"),
    );
    assert_damaged(
        &[&start[..], &label(b'I', 0, 0, 0).frame_stating((32 << 20) + 1, &payload)].concat(),
        &format!("the index at byte {at} claims more than the limit of 32 MiB"),
    );
}

#[test]
fn a_live_recording_without_an_index_was_never_closed() {
    let live = Replay::with_header(r#"{"rules":"pile","rules_version":1,"live":true}"#).games(&[1]);
    assert_damaged(&live.bytes, "its recording was never closed");
}

#[test]
fn a_chunk_out_of_place_is_refused() {
    let after_game_1 = [
        ("a repeated game", label(b'G', 1, 1, 0)),
        ("a skipped game", label(b'G', 3, 1, 0)),
        ("a game number that is right only in its low half", label(b'G', 2 + (1 << 32), 1, 0)),
        ("no games", label(b'G', 2, 0, 0)),
        ("two games in a part", label(b'P', 2, 2, 0)),
        ("a second part without a first", label(b'G', 2, 0, 1)),
        ("a second header", label(b'H', 2, 1, 0)),
    ];
    let inside_game_2 = [
        ("a skipped part", label(b'G', 2, 0, 2)),
        ("a game that starts in a later part", label(b'G', 2, 1, 1)),
        ("the next game", label(b'G', 3, 1, 0)),
        ("the index", label(b'I', 0, 0, 0)),
    ];
    let whole = Replay::new().games(&[1]);
    let open = whole.clone().chunk(label(b'P', 2, 1, 0), &game(2)[..3]);
    for (before, cases) in [(whole, &after_game_1[..]), (open, &inside_game_2[..])] {
        let message = format!("at byte {} is out of place: game 2 should be there", before.bytes.len());
        for &(name, label) in cases {
            let run = pipe("judge", before.clone().chunk(label, &game(2)).finish());
            assert_eq!(run.out, verdicts(&[1]), "{name}");
            assert!(run.error().contains(&message), "{name}");
        }
    }
}

#[test]
fn the_index_must_agree_with_the_rest_of_the_file() {
    let replay = Replay::new().games(&[1, 2]).games(&[3]);
    let index = format!("the index at byte {}", replay.bytes.len());
    let lies: [fn(&mut Index); 6] = [
        |index| index.header = HEADER.replace("pile", "speed"),
        |index| index.header.clear(),
        |index| index.games += 1,
        |index| index.chunks[1].0 -= 1,
        |index| index.chunks[1].1 += 1,
        |index| index.chunks.truncate(1),
    ];
    for lie in lies {
        assert_damaged(&replay.finish_with(lie), &format!("{index} does not match the rest of the file"));
    }
    assert_damaged(&replay.finish_with_raw_index(&[5]), &format!("{index} does not decode"));
}

#[test]
fn the_footer_must_point_to_the_index_and_end_the_file() {
    let sound = Replay::new().games(&[1]).finish();
    let at = sound.len() - FOOTER;
    assert_damaged(&sound[..sound.len() - 1], &format!("the footer at byte {at} is cut short"));
    assert_damaged(&flipped(&sound, at), &format!("the footer at byte {at} is wrong"));
    assert_damaged(&flipped(&sound, sound.len() - 1), &format!("the footer at byte {at} is wrong"));
    assert_damaged(&[&sound[..], b"x"].concat(), &format!("the footer at byte {at} has more bytes after it"));
}

#[test]
fn a_chunk_must_hold_exactly_its_games() {
    let one_game = |parts: &[&[u8]]| Replay::new().parts(parts).finish();
    let sound = game(1);
    assert_damaged(&one_game(&[&[&sound[..], &[0]].concat()]), "stray bytes follow game 1");
    assert_damaged(&one_game(&[&sound, &[0]]), "stray bytes follow game 1");
    assert_damaged(
        &Replay::new().chunk(label(b'G', 1, 2, 0), &sound).finish(),
        "game 2 does not decode: its chunk ends too soon",
    );
}

#[test]
fn bytes_left_over_in_a_file_of_another_version_stop_every_command() {
    let header = HEADER.replace("\"rules_version\":1", "\"rules_version\":2");
    let replay = Replay::with_header(&header).parts(&[&[&game(1)[..], &[0]].concat()]).finish();
    let cause = "(2; this is version 1): its checksums are right, but stray bytes follow game 1";
    for (command, code) in [("judge", 2), ("check", 2), ("recover -o out", 2), ("verify", 1)] {
        let run = pipe(command, &replay);
        assert!(run.transcript().contains(cause), "{}", run.transcript());
        run.expect(code);
    }
}

#[test]
fn an_impossible_event_is_an_edit_and_not_damage() {
    let judged = |raw: &[u8]| pipe("judge", Replay::new().games(&[1]).parts(&[raw]).finish());
    let sound = game(2);
    let (setup, card_played, ended) = (&sound[..5], &sound[5..9], &sound[9..13]);
    let wrong_card = [setup, &game(3)[5..]].concat();
    judged(&wrong_card).expect_error("game 2: event 0 cannot happen: A does not hold 3");
    judged(&[setup, card_played, ended, ended, &[0, 0]].concat())
        .expect_error("game 2: event 2 cannot happen: the game has already ended");

    let report = pipe("verify", Replay::new().parts(&[&wrong_card]).finish()).expect(1);
    assert!(report.starts_with("edited: ") && report.contains("card_played player=A card=2"), "{report}");
}

#[test]
fn a_list_of_unplayed_inputs_may_be_as_long_as_the_limit_on_moves() {
    let claiming = |inputs: usize| {
        // An empty board with Red to move, no tags, no remarks and no events.
        let raw = [&[0; 6][..], &integer(inputs)].concat();
        Replay::with_header(&HEADER.replace("pile", "checkers")).parts(&[&raw]).finish()
    };
    assert_damaged(&claiming(4_200_000), "game 1 does not decode: its chunk ends too soon");
    assert_damaged(&claiming(4_200_001), "game 1 does not decode: invalid length 4200001");
}

#[test]
fn game_reads_only_the_chunks_that_hold_the_selection() {
    let long = game(5);
    let replay = Replay::new().games(&[1, 2]).games(&[3, 4]).parts(&[&long[..4], &long[4..]]).games(&[6, 8]);
    let starts: Vec<usize> =
        replay.index.chunks.iter().map(|&(_, offset)| offset).chain([replay.bytes.len()]).collect();
    let cases: [(&str, std::ops::Range<usize>, &[u8]); 7] = [
        ("2", 0..1, &[2]),
        ("3", 1..2, &[3]),
        ("4", 1..2, &[4]),
        ("5", 2..3, &[5]),
        ("4-6", 1..4, &[4, 5, 6]),
        ("7", 3..4, &[8]),
        // This range reads on to the index, which must still be found to match.
        ("6-99", 3..4, &[6, 8]),
    ];
    for (selection, needed_chunks, cards) in cases {
        let mut bytes = replay.finish();
        bytes[starts[0]..starts[needed_chunks.start]].fill(0);
        bytes[starts[needed_chunks.end]..starts[4]].fill(0);
        let run = Sandbox::new().write("in", bytes).run(&format!("judge in --game {selection}"));
        assert_eq!(run.expect(0), verdicts(cards), "{selection}");
    }
    Sandbox::new().write("in", replay.finish()).run("judge in --game 8").expect_error("game 8");
}

#[test]
fn game_scans_the_file_if_the_index_is_lost() {
    let replay = Replay::new().games(&[1, 2]).games(&[3, 4]);
    let sound = replay.finish();
    let bad_index = flipped(&sound, replay.bytes.len() + FRAME_HEAD);
    for bytes in [bad_index, flipped(&sound, sound.len() - FOOTER), replay.bytes] {
        assert_eq!(Sandbox::new().write("in", bytes).run("judge in --game 3").expect(0), verdicts(&[3]));
    }
}

#[test]
fn a_false_index_cannot_make_game_show_another_game() {
    let replay = Replay::new().games(&[1]).games(&[2]).games(&[3]);
    let bytes = replay.finish_with(|index| index.chunks[1].1 = index.chunks[2].1);
    let run = Sandbox::new().write("in", bytes).run("judge in --game 2");
    assert_eq!(run.out, "");
    run.expect_error("is out of place: game 2 should be there");
}

#[test]
fn record_keeps_to_the_limits_of_a_chunk() {
    // At three bytes a card, the hands of the long game take more than one chunk and less than two.
    let long_game = format!("1 {0} 0 {0} 0\n", "300 ".repeat(180_000));
    let sandbox = Sandbox::new();
    sandbox.pipe("record -o log", "1 5 0 7 0\n".repeat(4097) + &long_game + "1 5 0 7 0").expect(0);
    let bytes = sandbox.read("log");
    assert_eq!(bytes[..14], preamble());

    let (mut labels, mut offset) = (Vec::new(), 14);
    while offset < bytes.len() - FOOTER {
        let field = |at: usize| u32::from_le_bytes(*bytes[offset + at..].first_chunk().unwrap());
        assert!(field(21) <= 1 << 20);
        labels.push(label(bytes[offset + 4], field(5).into(), field(13), field(17)));
        offset += FRAME_HEAD + field(25) as usize;
    }
    let expected = [
        label(b'H', 0, 0, 0),
        label(b'G', 1, 4096, 0),
        label(b'G', 4097, 1, 0),
        label(b'P', 4098, 1, 0),
        label(b'G', 4098, 0, 1),
        label(b'G', 4099, 1, 0),
        label(b'I', 0, 0, 0),
    ];
    assert_eq!(labels, expected);
}
