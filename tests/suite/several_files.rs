//! Several files, folders, compressed files, and lists of games.

use std::io::Write;

use crate::support::{Sandbox, gzip, pipe};

const A_WINS: &str = "1\nD2\n1\nC2\n";
const B_WINS: &str = "1\nC2\n1\nD2\n";

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

/// Five games, which A, B, B, A and B win, in name order.
fn with_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("games/a.IN", format!("{A_WINS}0\n"))
        .write("games/a.out", "not a game")
        .write("games/b/deep.txt", B_WINS)
        .write("games/c.in.gz", gzip(B_WINS.as_bytes()))
        .write("games/notes.md", "not a game");
    sandbox.pipe("record -o games/d.replay", A_WINS).expect(0);
    sandbox.pipe("record -o games/e.jsonl", B_WINS).expect(0);
    sandbox
}

#[test]
fn every_command_that_takes_several_files_walks_folders() {
    let sandbox = with_folder();
    let verdicts = "A wins.\nB wins.\nB wins.\nA wins.\nB wins.\n";
    assert_eq!(sandbox.run("judge games").expect(0), verdicts);
    assert!(sandbox.run("check games").expect(0).starts_with("5 games"));
    assert!(sandbox.run("coverage games").expect(0).ends_with("in 5 games\n"));
    sandbox.run("record games -o all.replay").expect(0);
    assert_eq!(sandbox.run("judge all.replay").expect(0), verdicts);
    for format in ["json", "input"] {
        let joined = sandbox.run(&format!("replay games --format {format}")).expect(0);
        assert_eq!(joined, sandbox.run(&format!("replay all.replay --format {format}")).expect(0));
    }
    let story = sandbox.run("replay games/b games/a.IN").expect(0);
    assert!(
        story.starts_with("==> games") && story.contains("B wins.\n\n==> games/a.IN <==\nGame 1"),
        "{story}"
    );
}

#[test]
fn a_bad_file_does_not_stop_the_others_or_replace_the_output() {
    let sandbox = with_folder();
    sandbox.write("pile.in", "1 5 0 7 0").write("old", "mine");
    let run = sandbox.run("judge games/a.IN missing.in pile.in");
    assert_eq!(run.out, "A wins.\nA\n7\n5\n");
    run.expect_error("missing.in");
    sandbox.run("judge games/a.IN missing.in -o old").expect_error("old is left as it was");
    sandbox
        .run("replay games pile.in --format json -o old")
        .expect_error("cannot be joined to games of speed");
    assert_eq!(sandbox.text("old"), "mine");
    sandbox.run("record games -o games/d.replay").expect_error("also an input");
    sandbox.write("empty/a.md", "").run("judge empty").expect_error("empty holds no file named .in");
}

#[test]
fn compressed_files_read_as_their_content_and_damage_is_named() {
    let sandbox = Sandbox::new();
    let games = pipe("gen speed --uniform --count 3000", "").expect(0);
    let verdicts = pipe("judge", &games).expect(0);
    sandbox.pipe("record -o games.replay", &games).expect(0);
    for (format, pack) in [("gzip", gzip as fn(&[u8]) -> Vec<u8>), ("bzip2", bzip2), ("zstd", zstd)] {
        // As `cat a.gz b.gz` gives.
        let (first, second) = games.as_bytes().split_at(1001);
        let packed = [pack(first), pack(second)].concat();
        assert_eq!(pipe("judge", &packed).expect(0), verdicts);
        pipe("judge", &packed[..packed.len() - 3]).expect_error(&format!("its {format} data is damaged"));

        sandbox.write("packed", pack(&sandbox.read("games.replay")));
        let last = sandbox.run("judge packed --game 3000").expect(0);
        assert!(last.len() == 8 && verdicts.ends_with(&last));
        sandbox.run("recover packed -o saved.replay").expect(0);
        assert_eq!(sandbox.read("saved.replay"), sandbox.read("games.replay"));
    }
}

#[test]
fn a_list_selects_games_of_every_format() {
    let sandbox = Sandbox::new();
    // The verdict of game n shows n.
    let games: String = (1..=9000).map(|number| format!("0\n{number} 0\n1 0\n")).collect();
    sandbox.write("games.in", games).run("record games.in -o games.replay").expect(0);
    sandbox.run("record games.in -o games.jsonl").expect(0);
    for file in ["games.in", "games.replay", "games.jsonl"] {
        let verdicts = sandbox.run(&format!("judge {file} --game 8999-9999,3,1,2-4,4097")).expect(0);
        assert_eq!(Vec::from_iter(verdicts.lines().step_by(3)), ["1", "2", "3", "4", "4097", "8999", "9000"]);
        sandbox.run(&format!("judge {file} --game 2,9001")).expect_error("no game 9001: it holds 9000 games");
    }
    sandbox.run("replay games.in --format json --game 2,7 -o gaps.jsonl").expect(0);
    sandbox.run("judge gaps.jsonl --game 2,4-5,7").expect_error("no game 4: its next is game 7");
    sandbox.run("judge games.in --game 1,,2").expect_error("or a list of them");
}

#[test]
fn a_list_selects_the_games_of_a_in_a_diff() {
    let sandbox = Sandbox::new();
    sandbox.write("deals.in", "3 HK S3 S2  4 C3 DK HA S4\n".repeat(5));
    let diff = "diff deals.in deals.in --set-b return-ms=100 --format json --game";
    let lines = sandbox.run(&format!("{diff} 2,4-5")).expect(1);
    assert_eq!(Vec::from_iter(lines.lines().map(|line| &line[10..11])), ["2", "4", "5"]);
    sandbox.run(&format!("{diff} 2,6")).expect_error("no game 6");
}
