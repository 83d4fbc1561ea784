//! Climb, a card game in real time with hidden hands.
//!
//! Two players must lay all their cards in rising order, and may not talk. Either may lay their lowest card at
//! any moment. Both lose if the other holds a lower one, or if nobody plays for five seconds.
//!
//! ```text
//! cargo run --example climb -- bots game.replay
//! cargo run --example climb -- replay game.replay --as A
//! cargo run --example climb -- play climb --setup "12 40 71 55 |" --as A --against random -o mine.replay
//! ```

use std::path::Path;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use tabletape::games::Player;
use tabletape::{
    Clock, Context, Draw, Entry, Error, Fault, Game, LiveGame, LiveRecorder, Misfit, Narrate, Notated,
};
use tabletape::{
    Notation, Priority, Random, Reducer, Rules, Scanner, SeatView, Secret, Secrets, Time, Timed,
};
use tabletape::{Timing, Workbench, shorter_lists};

struct Climb;

type Card = Secret<u8>;

const PATIENCE: Time = Time::new(5000);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Dealt { player: Player, card: Card },
    Laid { player: Player, card: Card },
    Refused { player: Player },
    Shown { player: Player, lower: Card },
    TimedOut {},
    Ended { won: bool },
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    deck: Vec<Card>,
    hands: [Vec<Card>; 2],
    laid: Vec<Card>,
    won: bool,
}

impl State {
    fn lowest(&self, player: Player) -> Option<Card> {
        self.hands[player as usize].iter().min().copied()
    }
}

fn take(cards: &mut Vec<Card>, card: Card) -> Result<Card, Misfit> {
    let place = cards.iter().position(|&held| held == card);
    place.map(|place| cards.remove(place)).ok_or_else(|| Misfit::new(format_args!("{card} is not there")))
}

impl Rules for Climb {
    const NAME: &'static str = "climb";
    const CLOCK: Clock = Clock::Milliseconds;
    const TIMING: Option<Timing<Timed<Player>>> = Some(Timing::OPEN);
    const SECRETS: Option<&'static dyn Secrets<Climb>> = Some(&Climb);

    type Settings = ();
    type Setup = Vec<Card>;
    type Notes = ();
    type Input = Timed<Player>;
    type Event = Event;
    type State = State;
    type Wakeup = ();

    fn initial_state(deck: &Vec<Card>, (): &()) -> State {
        State { deck: deck.clone(), hands: Default::default(), laid: Vec::new(), won: false }
    }

    fn apply(state: &mut State, _time: Time, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::Dealt { player, card } => state.hands[player as usize].push(take(&mut state.deck, card)?),
            Event::Laid { player, card } => state.laid.push(take(&mut state.hands[player as usize], card)?),
            Event::Ended { won } => state.won = won,
            _ => {}
        }
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended { .. })
    }

    fn start(context: &mut Context<'_, Climb, impl Reducer<Climb>>) {
        for (card, player) in context.state().deck.clone().into_iter().zip(Player::BOTH.into_iter().cycle()) {
            context.emit(Event::Dealt { player, card });
        }
        context.schedule(PATIENCE, Priority(0), ());
    }

    fn wake(context: &mut Context<'_, Climb, impl Reducer<Climb>>, (): ()) {
        context.emit(Event::TimedOut {});
        context.emit(Event::Ended { won: false });
    }

    fn play(
        context: &mut Context<'_, Climb, impl Reducer<Climb>>,
        &Timed { input: player, .. }: &Timed<Player>,
    ) {
        let Some(card) = context.state().lowest(player) else {
            return context.emit(Event::Refused { player });
        };
        context.emit(Event::Laid { player, card });
        context.cancel(|()| true);
        if let Some(lower) = context.state().lowest(player.other()).filter(|&other| other < card) {
            context.emit(Event::Shown { player: player.other(), lower });
            context.emit(Event::Ended { won: false });
        } else if context.state().hands.iter().all(Vec::is_empty) {
            context.emit(Event::Ended { won: true });
        } else {
            context.schedule(PATIENCE, Priority(0), ());
        }
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<Timed<Player>>) {
        inputs.extend(instant.iter().filter_map(|event| match *event {
            Event::Laid { player, .. } | Event::Refused { player } => Some(Timed::now(player)),
            _ => None,
        }));
    }

    fn legal_inputs(state: &State) -> Option<Vec<Timed<Player>>> {
        Some(
            Player::BOTH
                .into_iter()
                .filter(|&player| state.lowest(player).is_some())
                .map(Timed::now)
                .collect(),
        )
    }

    fn seats(_deck: &Vec<Card>) -> Vec<String> {
        vec!["A".to_owned(), "B".to_owned()]
    }

    fn giver(_state: &State, timed: &Timed<Player>) -> Option<String> {
        Some(timed.input.to_string())
    }

    fn invariant(deck: &Vec<Card>, state: &State) -> Result<(), String> {
        let is_whole = state.deck.len() + state.hands.concat().len() + state.laid.len() == deck.len();
        if is_whole && state.laid.is_sorted() {
            Ok(())
        } else {
            Err(format!("a card is astray in {state:?}"))
        }
    }
}

impl Secrets<Climb> for Climb {
    fn setup(&self, _seat: usize, deck: &Vec<Card>) -> Vec<Card> {
        vec![Secret::Hidden; deck.len()]
    }

    fn event(&self, seat: usize, event: &Event, _state: &State) -> Option<Event> {
        Some(match *event {
            Event::Dealt { player, card } => {
                Event::Dealt { player, card: card.seen_if(player as usize == seat) }
            }
            ref public => public.clone(),
        })
    }

    fn state(&self, seat: usize, state: &State) -> Option<State> {
        let mut seen = state.clone();
        seen.deck.fill(Secret::Hidden);
        seen.hands[1 - seat].fill(Secret::Hidden);
        Some(seen)
    }
}

impl Workbench for Climb {
    fn uniform_game(random: &mut Random) -> Option<Game<Climb>> {
        let deck = (0..random.within(2..=8)).map(|_| Secret::Known(random.within(1..=99) as u8)).collect();
        Some(Game::new(deck, Vec::new()))
    }

    fn deal_again(seat: usize, deck: &Vec<Card>, events: &[Event], random: &mut Random) -> Option<Vec<Card>> {
        let last = events.iter().rfind(|event| matches!(event, Event::Laid { .. } | Event::Shown { .. }));
        let top = match last {
            Some(Event::Laid { card, .. }) => card.known()?,
            Some(_) => return None,
            None => 0,
        };
        // The other's cards stay on their side of the last one laid, so that the same ones are laid.
        let mut other = |card: Card| {
            if card.known() > Some(top) {
                Secret::Known(random.within(usize::from(top) + 1..=99) as u8)
            } else {
                card
            }
        };
        Some(
            deck.iter()
                .enumerate()
                .map(|(place, &card)| if place % 2 == seat { card } else { other(card) })
                .collect(),
        )
    }

    fn simpler_games(game: &Game<Climb>) -> Vec<Game<Climb>> {
        let decks = shorter_lists(&game.setup).map(|deck| Game::new(deck, game.inputs.clone()));
        decks.chain(shorter_lists(&game.inputs).map(|inputs| Game::new(game.setup.clone(), inputs))).collect()
    }
}

impl Narrate for Climb {
    fn verdict(state: &State, out: &mut String) {
        out.push_str(&format!(
            "{} with {} laid\n",
            if state.won { "Won" } else { "Not won" },
            state.laid.len()
        ));
    }

    fn describe_state(state: &State, out: &mut String) {
        let [a, b, laid] = [&state.hands[0], &state.hands[1], &state.laid].map(|cards| listed(cards));
        out.push_str(&format!("  A: {a}| B: {b}| laid: {laid}|\n"));
    }

    fn describe_event(event: &Event, _state: &State) -> String {
        match event {
            Event::Dealt { player, card } => format!("{player} is dealt {card}"),
            Event::Laid { player, card } => format!("{player} lays {card}"),
            Event::Refused { player } => format!("{player} has no card to lay"),
            Event::Shown { player, lower } => format!("{player} still holds {lower}"),
            Event::TimedOut {} => "time is up".to_owned(),
            Event::Ended { .. } => "the game ends".to_owned(),
        }
    }
}

fn listed(cards: &[Card]) -> String {
    cards.iter().map(|card| format!("{card} ")).collect()
}

/// A game is one line: the deck, `|`, and then the millisecond and the player of each input.
impl Notation<Climb> for Climb {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Climb>, Fault> {
        let mut game = Game::<Climb>::new(Vec::new(), Vec::new());
        while scanner.byte_at(scanner.after_blanks(scanner.offset(), true)) != Some(b'|') {
            game.setup.push(Secret::Known(scanner.number("a card", 1..=99)? as u8));
        }
        scanner.word();
        while !scanner.at_line_end() {
            let time = Time::new(scanner.number("a time", 0..=u64::MAX)?);
            let (offset, name) = (scanner.skip_blanks(), scanner.word());
            let player = Player::BOTH.into_iter().find(|player| player.to_string() == name);
            game.inputs.push(Timed::at(
                time,
                player.ok_or_else(|| Fault::new(offset, "bad_player", "expected A or B"))?,
            ));
        }
        Ok(Entry::Game(game))
    }

    fn write(&self, game: &Game<Climb>, out: &mut String) -> Result<(), String> {
        let inputs: String =
            game.inputs.iter().map(|Timed { time, input }| format!("  {time} {input}")).collect();
        out.push_str(&format!("{}|{inputs}\n", listed(&game.setup)));
        Ok(())
    }
}

impl Notated for Climb {
    const CONTEST: &'static dyn Notation<Climb> = &Climb;
    const EXAMPLE: &'static str = "12 40 71 55 |  600 A  2000 B  2750 B  3550 A";
}

impl Draw for Climb {}

/// A bot knows only what its seat does. It waits 50 ms for each step from the last card laid to its lowest.
fn next_input(live: &LiveGame<Climb>, player: Player) -> Option<Timed<Player>> {
    let mut view = SeatView::new(live, &player.to_string()).ok()?;
    let state = view.catch_up(live).and_then(|_| view.state()).ok()?;
    let steps = state.lowest(player)?.known()? - state.laid.last().map_or(Some(0), |card| card.known())?;
    Some(Timed::at(live.now() + Time::new(50 * u64::from(steps)), player))
}

fn let_bots_play(path: &Path) -> Result<LiveGame<Climb>, Error> {
    let deck = Climb::uniform_game(&mut Random::new(1, 0)).map_or(Vec::new(), |game| game.setup);
    let mut recorder = LiveRecorder::create(path, LiveGame::new(deck, ()))?;
    while let Some(first) = Player::BOTH
        .into_iter()
        .filter_map(|bot| next_input(recorder.live(), bot))
        .min_by_key(|timed| timed.time)
    {
        recorder.play(first)?;
    }
    recorder.finish()
}

fn main() -> Result<ExitCode, Error> {
    match &std::env::args().collect::<Vec<String>>()[..] {
        [_, command, path] if command == "bots" => let_bots_play(Path::new(path)).map(|_| ExitCode::SUCCESS),
        _ => Ok(tabletape::cli::main::<(Climb,)>("climb")),
    }
}

#[test]
fn the_rules_are_sound_and_keep_their_secrets() {
    tabletape::testing::assert_no_bugs::<Climb>();
    tabletape::testing::assert_scenarios::<Climb>("examples/climb-scenarios");
}
