//! Two players return a ball after a delay. Prints the events a second of the simulator that is named:
//! `tabletape`, `heap` or `nexosim`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use nexosim::model::{self, Model, schedulable};
use nexosim::ports::{EventSource, Output};
use nexosim::simulation::{Mailbox, SimInit};
use nexosim::time::MonotonicTime;
use serde::{Deserialize, Serialize};
use tabletape::{Context, Game, Misfit, Never, Priority, Reducer, Rules, Stamp, Time, simulate};

const DELAYS: [u64; 2] = [500, 700];

/// The whole kernel: a wake-up, an event, `apply` and a reducer for each hit.
struct PingPong;

impl Rules for PingPong {
    const NAME: &'static str = "ping-pong";
    type Settings = ();
    type Setup = u64;
    type Notes = ();
    type Input = Never;
    /// Who hits.
    type Event = usize;
    /// How many hits are left.
    type State = u64;
    type Wakeup = usize;

    fn initial_state(hits: &u64, (): &()) -> u64 {
        *hits
    }

    fn apply(left: &mut u64, _time: Time, _player: &usize) -> Result<(), Misfit> {
        *left = left.checked_sub(1).ok_or_else(|| Misfit::new("no hits are left"))?;
        Ok(())
    }

    fn is_end(_player: &usize) -> bool {
        false
    }

    fn start(context: &mut Context<'_, PingPong, impl Reducer<PingPong>>) {
        context.schedule(Time::ZERO, Priority(0), 0);
    }

    fn wake(context: &mut Context<'_, PingPong, impl Reducer<PingPong>>, player: usize) {
        context.emit(player);
        if *context.state() > 0 {
            context.schedule(Time::new(DELAYS[player]), Priority(0), black_box(1 - player));
        }
    }
}

struct Spectator;

impl Reducer<PingPong> for Spectator {
    fn event(&mut self, stamp: Stamp, player: &usize, _left: &u64) {
        black_box((stamp.time, *player));
    }
}

fn tabletape(hits: u64) {
    assert_eq!(simulate(&Game::<PingPong>::new(hits, Vec::new()), &(), &mut Spectator), 0);
}

fn heap(hits: u64) {
    let mut queue = BinaryHeap::from([Reverse((0_u64, 0_u64, 0_usize))]);
    while let Some(Reverse((time, hit, player))) = queue.pop() {
        black_box((time, player));
        if hit + 1 < hits {
            queue.push(Reverse((time + DELAYS[player], hit + 1, black_box(1 - player))));
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Paddle {
    delay: Duration,
    ball: Output<u64>,
}

#[Model]
impl Paddle {
    fn receive(&mut self, left: u64, context: &model::Context<Self>) {
        if left > 0 {
            context.schedule_event(self.delay, schedulable!(Self::hit), left - 1).unwrap();
        }
    }

    #[nexosim(schedulable)]
    async fn hit(&mut self, left: u64) {
        self.ball.send(left).await;
    }
}

fn nexosim(hits: u64) {
    let [mut ping, mut pong] =
        DELAYS.map(|delay| Paddle { delay: Duration::from_millis(delay), ball: Output::default() });
    let (ping_box, pong_box) = (Mailbox::new(), Mailbox::new());
    ping.ball.connect(Paddle::receive, &pong_box);
    pong.ball.connect(Paddle::receive, &ping_box);
    let mut bench = SimInit::with_num_threads(1);
    let serve = EventSource::new().connect(Paddle::receive, &ping_box).register(&mut bench);
    let bench = bench.add_model(ping, ping_box, "ping").add_model(pong, pong_box, "pong");
    let mut simulation = bench.init(MonotonicTime::EPOCH).unwrap();
    simulation.process_event(&serve, hits).unwrap();
    simulation.run().unwrap();
    assert_eq!(
        simulation.time(),
        MonotonicTime::EPOCH + Duration::from_millis(hits / 2 * (DELAYS[0] + DELAYS[1]))
    );
}

fn main() {
    let (play, hits): (fn(u64), u64) = match std::env::args().nth(1).as_deref() {
        Some("tabletape") => (tabletape, 100_000_000),
        Some("heap") => (heap, 100_000_000),
        Some("nexosim") => (nexosim, 2_000_000),
        _ => return eprintln!("usage: ping-pong tabletape|heap|nexosim"),
    };
    let started = Instant::now();
    play(black_box(hits));
    println!("{:.0}", hits as f64 / started.elapsed().as_secs_f64());
}
