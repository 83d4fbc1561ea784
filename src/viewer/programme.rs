//! What one page shows: the games of an input, or the paired games of two.

use serde_json::{Value, json};

use super::film::Camera;
use super::{Draw, html, limits};
use crate::compare::{Difference, Pair, Sides, Spool, pair_games};
use crate::error::Result;
use crate::input::Problem;
use crate::kernel::{Clock, Rules, settings};
use crate::words::{count, printable};

/// An input that has been read.
pub(crate) struct Input<R: Rules> {
    /// As messages have it.
    pub(crate) path: String,
    /// As the page has it.
    pub(crate) name: String,
    pub(crate) settings: R::Settings,
    pub(crate) spool: Spool,
    /// The games that could not be read.
    pub(crate) unreadable: Vec<Problem>,
}

pub(crate) struct Programme<R: Draw> {
    camera: Camera<R>,
    /// The rows of the list of games.
    entries: Vec<Value>,
    /// The name and the settings of each input.
    inputs: Vec<Value>,
    /// What the page says above everything else.
    notices: Vec<String>,
    /// How many equal pairs there was no room for.
    equal_left_out: usize,
}

impl<R: Draw> Programme<R> {
    pub(crate) fn of_one(input: &mut Input<R>) -> Result<Programme<R>> {
        limits::check_games(input.spool.games.len() + input.unreadable.len())?;
        let mut programme = Programme::new(&[input]);
        for index in 0..input.spool.games.len() {
            let game = programme.game(input, index)?;
            programme.entries.push(json!({ "games": [game] }));
        }
        programme.list_unreadable(&[input]);
        programme.entries.sort_by_key(|entry| entry["games"][0]["number"].as_u64());
        Ok(programme)
    }

    pub(crate) fn of_two(a: &mut Input<R>, b: &mut Input<R>) -> Result<Programme<R>> {
        let mut programme = Programme::new(&[a, b]);
        let sides = Sides::<R> { names: [&a.name, &b.name], settings: [&a.settings, &b.settings] };
        programme.notices.extend(sides.settings_line());
        for pair in programme.pairs_with_room(a, b)? {
            let (in_a, in_b) = pair.indices();
            let games = [
                in_a.map(|index| programme.game(a, index)).transpose()?,
                in_b.map(|index| programme.game(b, index)).transpose()?,
            ];
            let mut entry = json!({ "games": games });
            if !matches!(pair, Pair::Equal(..)) {
                let difference =
                    Difference::<R>::of(pair, [&mut a.spool, &mut b.spool], [&a.settings, &b.settings])?;
                let (facts, details) = (difference.to_json(), difference.details());
                let number = facts["game_a"].as_u64().or(facts["game_b"].as_u64()).unwrap_or_default();
                programme.camera.spend(number, details.len())?;
                entry["difference"] = json!({
                    "change": facts["change"],
                    "seq": facts["seq"],
                    "headline": difference.headline().trim_end(),
                    "details": details,
                });
            }
            programme.entries.push(entry);
        }
        programme.list_unreadable(&[a, b]);
        Ok(programme)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn to_html(&self) -> String {
        let stage = self.camera.drawing.stage;
        let about = json!({
            "rules": R::NAME,
            "clock": if R::CLOCK == Clock::Milliseconds { "ms" } else { "ply" },
            "parts": stage.parts,
            "inputs": self.inputs,
            "notices": self.notices,
        });
        // A line each, so that two pages can be compared as text.
        let entries: Vec<String> = self.entries.iter().map(Value::to_string).collect();
        let [entries, phrases, films] =
            [&entries, &self.camera.phrases, &self.camera.films].map(|lines| lines.join(",\n"));
        let data = format!(
            "{{\"about\":{about},\n\"entries\":[\n{entries}],\n\"phrases\":[\n{phrases}],\n\"films\":[\n{films}]}}"
        );
        html::page(stage, &data)
    }

    fn new(inputs: &[&Input<R>]) -> Programme<R> {
        let describe = |input: &&Input<R>| {
            let values = settings::to_values::<R>(&input.settings);
            json!({ "name": input.name, "settings": (!values.is_empty()).then(|| settings::describe(&values)) })
        };
        Programme {
            camera: Camera::new(),
            entries: Vec::new(),
            inputs: inputs.iter().map(describe).collect(),
            notices: inputs.iter().flat_map(|input| shortcomings(input)).collect(),
            equal_left_out: 0,
        }
    }

    fn game(&mut self, input: &mut Input<R>, index: usize) -> Result<Value> {
        let film = self.camera.film(&mut input.spool, index, &input.settings)?;
        Ok(json!({ "number": input.spool.games[index].number, "film": film }))
    }

    /// Every pair, or only those that differ if there are too many.
    fn pairs_with_room(&mut self, a: &mut Input<R>, b: &mut Input<R>) -> Result<Vec<Pair>> {
        let mut pairs = pair_games::<R>(&mut a.spool, &mut b.spool)?;
        // What comes after the place where reading stopped is not known to be missing.
        pairs.retain(|pair| match pair {
            Pair::Added(_) => a.spool.error.is_none(),
            Pair::Removed(_) => b.spool.error.is_none(),
            _ => true,
        });
        let unreadable = a.unreadable.len() + b.unreadable.len();
        let is_equal = |pair: &Pair| matches!(pair, Pair::Equal(..));
        if pairs.len() + unreadable > limits::MOST_GAMES && !pairs.iter().all(is_equal) {
            self.equal_left_out = pairs.extract_if(.., |pair| is_equal(pair)).count();
            self.notices.extend(self.left_out_notice());
        }
        limits::check_games(pairs.len() + unreadable).map(|()| pairs)
    }

    /// Says so if games are left out.
    pub(crate) fn left_out_notice(&self) -> Option<String> {
        (self.equal_left_out > 0).then(|| {
            format!(
                "A page holds at most {} games, so it leaves out the {}; --game shows any of them.",
                limits::MOST_GAMES,
                count(self.equal_left_out as u64, "equal game")
            )
        })
    }

    fn list_unreadable(&mut self, inputs: &[&Input<R>]) {
        for (side, input) in inputs.iter().enumerate() {
            for problem in &input.unreadable {
                let mut games = vec![Value::Null; inputs.len()];
                let line = problem.line().map(|line| format!(" (line {line})")).unwrap_or_default();
                games[side] = json!({
                    "number": problem.game.unwrap_or_default(),
                    "title": problem.title.as_deref().map(printable),
                    "problem": format!("Not judged: {}{line}", printable(&problem.message)),
                });
                self.entries.push(json!({ "games": games }));
            }
        }
    }
}

/// What of an input the page cannot play.
fn shortcomings<R: Rules>(input: &Input<R>) -> impl Iterator<Item = String> {
    let Input { path, name, unreadable, spool, .. } = input;
    let games = count(unreadable.len() as u64, "game");
    let listed =
        (!unreadable.is_empty()).then(|| format!("{games} of {name} could not be read; the list says why."));
    let stopped = spool.error.as_ref().map(|error| {
        format!(
            "{name} could not be read to its end: {}",
            error.to_string().replacen(path, name, 1).lines().next().unwrap_or_default()
        )
    });
    listed.into_iter().chain(stopped)
}
