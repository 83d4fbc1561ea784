//! What one page shows: the games of an input, or the paired games of two.

use std::path::Path;

use serde_json::{Value, json};

use super::frames::DrawnGames;
use super::reading::{ReadingReport, with_line};
use super::{html, limits};
use crate::kernel::{Clock, Rules};
use crate::text::error::Result;
use crate::text::settings;
use crate::text::words::{count, printable};
use crate::tools::compare::{Comparison, Depth, GameStore, Pair};
use crate::traits::Draw;

pub(crate) struct PageData<R: Draw> {
    drawn: DrawnGames<R>,
    /// The rows of the list of games.
    entries: Vec<Value>,
    /// The name and the settings of each input.
    inputs: Vec<Value>,
    /// What the page says above everything else.
    notices: Vec<String>,
    /// How many equal pairs there was no room for.
    equal_left_out: usize,
}

impl<R: Draw> PageData<R> {
    /// The page of one input, or of what `seat` saw of it.
    pub(crate) fn of_one(
        store: &GameStore<R>,
        report: &ReadingReport<R>,
        seat: Option<&str>,
    ) -> Result<PageData<R>> {
        limits::check_games(store.games.len() + report.unreadable.len())?;
        let mut page = PageData::new(&[store], &[report], seat);
        page.notices
            .extend(seat.map(|name| format!("This page shows only what {} could see.", printable(name))));
        for index in 0..store.games.len() {
            let game = page.game(store, report, index)?;
            page.entries.push(json!({ "games": [game] }));
        }
        page.list_unreadable(&[report]);
        sort_by_number(&mut page.entries);
        Ok(page)
    }

    pub(crate) fn of_two(comparison: &Comparison<R>, reports: [&ReadingReport<R>; 2]) -> Result<PageData<R>> {
        let mut page = PageData::new(&[&comparison.a, &comparison.b], &reports, None);
        let names = [0, 1].map(|side| page.inputs[side]["name"].as_str().unwrap_or_default());
        let uncompared = comparison.uncompared_line(names);
        page.notices.extend(comparison.settings_line().into_iter().chain(uncompared));
        let unreadable = reports.iter().map(|report| report.unreadable.len()).sum();
        for pair in page.pairs_with_room(comparison.pairs.clone(), unreadable)? {
            let (in_a, in_b) = pair.indices();
            let games = [
                in_a.map(|index| page.game(&comparison.a, reports[0], index)).transpose()?,
                in_b.map(|index| page.game(&comparison.b, reports[1], index)).transpose()?,
            ];
            let mut entry = json!({ "games": games });
            if !matches!(pair, Pair::Equal(..)) {
                let difference = comparison.difference(pair, Depth::Brief)?;
                let (facts, rows) = (json!(difference.json_line()), difference.rows());
                let number = facts["game_a"].as_u64().or(facts["game_b"].as_u64()).unwrap_or_default();
                entry["difference"] = json!({"change": facts["change"], "seq": facts["seq"], "rows": rows});
                entry["difference"]["verdictChanged"] = facts["verdict_changed"].clone();
                page.drawn.count_bytes(number, entry["difference"].to_string().len())?;
            }
            page.entries.push(entry);
        }
        page.list_unreadable(&reports);
        Ok(page)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn to_html(&self) -> String {
        let stage = self.drawn.drawing.stage.unwrap_or(html::PLAIN_STAGE);
        let about = json!({
            "rules": R::NAME,
            "clock": if R::CLOCK == Clock::Milliseconds { "ms" } else { "ply" },
            "parts": stage.parts,
            "inputs": self.inputs,
            "notices": self.notices,
        });
        // Each item gets a line of its own, so that two pages can be compared as text.
        let entries: Vec<String> = self.entries.iter().map(Value::to_string).collect();
        let [entries, phrases, games] =
            [&entries, &self.drawn.phrases, &self.drawn.games].map(|lines| lines.join(",\n"));
        let data = format!(
            "{{\"about\":{about},\n\"entries\":[\n{entries}],\n\"phrases\":[\n{phrases}],\n\"films\":[\n{games}]}}"
        );
        html::page(stage, &data)
    }

    /// The notice that equal games are left out, if any are.
    pub(crate) fn left_out_notice(&self) -> Option<String> {
        (self.equal_left_out > 0).then(|| {
            format!(
                "A page holds at most {} games, so it leaves out the {}; --game shows any of them.",
                limits::MOST_GAMES,
                count(self.equal_left_out as u64, "equal game")
            )
        })
    }

    fn new(stores: &[&GameStore<R>], reports: &[&ReadingReport<R>], seat: Option<&str>) -> PageData<R> {
        let names = page_names(&stores.iter().map(|store| store.name.as_str()).collect::<Vec<_>>());
        let describe = |side: usize| {
            let values = settings::to_values::<R>(&stores[side].settings);
            json!({
                "name": names[side],
                "settings": (!values.is_empty()).then(|| settings::describe(&values)),
                "hasGuess": reports[side].has_guessed_variant,
            })
        };
        PageData {
            drawn: DrawnGames::new(seat),
            entries: Vec::new(),
            inputs: (0..stores.len()).map(describe).collect(),
            notices: (0..stores.len())
                .flat_map(|side| input_notices(stores[side], reports[side], &names[side]))
                .collect(),
            equal_left_out: 0,
        }
    }

    fn game(&mut self, store: &GameStore<R>, report: &ReadingReport<R>, index: usize) -> Result<Value> {
        let number = store.games[index].number;
        let mut game = json!({ "number": number, "film": self.drawn.add(store, index, report.text_notes.get(&number))? });
        let warnings = report.warnings(Some(number));
        if !warnings.is_empty() {
            self.drawn.count_bytes(number, warnings.iter().map(String::len).sum())?;
            game["warnings"] = warnings.into();
        }
        Ok(game)
    }

    /// Every pair, or only those that differ if there are too many.
    fn pairs_with_room(&mut self, mut pairs: Vec<Pair>, unreadable: usize) -> Result<Vec<Pair>> {
        let is_equal = |pair: &Pair| matches!(pair, Pair::Equal(..));
        if pairs.len() + unreadable > limits::MOST_GAMES && !pairs.iter().all(is_equal) {
            self.equal_left_out = pairs.extract_if(.., |pair| is_equal(pair)).count();
            self.notices.extend(self.left_out_notice());
        }
        limits::check_games(pairs.len() + unreadable).map(|()| pairs)
    }

    fn list_unreadable(&mut self, sides: &[&ReadingReport<R>]) {
        for (side, report) in sides.iter().enumerate() {
            for problem in &report.unreadable {
                let mut games = vec![Value::Null; sides.len()];
                games[side] = json!({
                    "number": problem.game.unwrap_or_default(),
                    "title": problem.title.as_deref().map(printable),
                    "problem": format!("Not judged: {}", with_line(&problem.cause, problem)),
                });
                self.entries.push(json!({ "games": games }));
            }
        }
    }
}

#[inline(never)]
fn sort_by_number(entries: &mut [Value]) {
    entries.sort_unstable_by_key(|entry| entry["games"][0]["number"].as_u64());
}

/// Pages get shared, so they name files without their folders, unless only those tell two files apart.
fn page_names(paths: &[&str]) -> Vec<String> {
    let file_name = |path: &&str| {
        Path::new(path).file_name().map_or((*path).into(), |name| name.to_string_lossy()).into_owned()
    };
    let names: Vec<String> = paths.iter().map(file_name).collect();
    match paths {
        [a, b] if a != b && names[0] == names[1] => vec![(*a).to_owned(), (*b).to_owned()],
        _ => names,
    }
}

/// The notices about an input: its unreadable games, any fault that stopped its reading, and the warnings that
/// belong to no game.
fn input_notices<R: Rules>(store: &GameStore<R>, report: &ReadingReport<R>, name: &str) -> Vec<String> {
    let unreadable = report.unreadable.len();
    let games = count(unreadable as u64, "game");
    let listed = (unreadable > 0).then(|| format!("{games} of {name} could not be read; the list says why."));
    let stopped = store
        .error
        .as_ref()
        .map(|error| format!("{name} could not be read to its end: {}", error.fault_in(name)));
    let warnings = report.warnings(None).into_iter().map(|warning| format!("{name}: {warning}"));
    listed.into_iter().chain(stopped).chain(warnings).collect()
}
