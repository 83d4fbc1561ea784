//! Showing events of any rules, and how two of them differ.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::kernel::{Rules, Time};
use crate::text::words::clipped;

/// An event and its time.
pub(super) type Timed<R> = (Time, <R as Rules>::Event);

pub(super) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// The name of an event in a JSONL log.
pub(super) fn kind_of(event: &Value) -> String {
    event.as_object().and_then(|object| object.keys().next().cloned()).unwrap_or_else(|| show(event))
}

/// An event's kind and its fields.
fn parts(event: &impl Serialize) -> (String, Map<String, Value>) {
    match to_json(event) {
        Value::Object(object) => match object.into_iter().next() {
            Some((kind, Value::Object(fields))) => (kind, fields),
            Some((kind, value)) => (kind, Map::from_iter([("value".to_owned(), value)])),
            None => Default::default(),
        },
        other => (show(&other), Map::new()),
    }
}

/// JSON without its quotes, cut if it is long.
pub(super) fn show(value: &Value) -> String {
    clipped(&value.to_string().replace('"', ""), 200)
}

/// An event on one line, such as `500 ms  action_started robot=A action=draw card=S2`.
pub(super) fn event_line<R: Rules>((time, event): &Timed<R>) -> String {
    let (kind, fields) = parts(event);
    let fields: String = fields.iter().map(|(name, value)| format!(" {name}={}", show(value))).collect();
    format!("{:<8} {kind}{fields}", R::CLOCK.label(*time))
}

/// A named value that is not the same on the two sides.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Change {
    pub(super) field: String,
    pub(super) a: Value,
    pub(super) b: Value,
}

impl Change {
    /// The change on one line, such as `card: S3 -> S5`.
    pub(super) fn describe(&self) -> String {
        let [place, a, b] = self.parts();
        format!("{place}: {a} -> {b}")
    }

    /// The field's name and its two values. Long lists are shown from the item at which they part.
    pub(super) fn parts(&self) -> [String; 3] {
        if let (Value::Array(a), Value::Array(b)) = (&self.a, &self.b)
            && a.len().max(b.len()) > 16
        {
            let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            let rest = |items: &[Value]| {
                format!("{} of {}", show(&items.iter().skip(same).take(8).cloned().collect()), items.len())
            };
            return [format!("{}, from item {}", self.field, same + 1), rest(a), rest(b)];
        }
        [self.field.clone(), show(&self.a), show(&self.b)]
    }
}

/// The fields that differ between two objects; anything else is one value called `name`.
pub(super) fn changes(name: &str, a: Value, b: Value) -> Vec<Change> {
    match (a, b) {
        (Value::Object(mut a), Value::Object(b)) => {
            for field in b.keys() {
                a.entry(field).or_insert(Value::Null);
            }
            let paired = a.into_iter().map(|(field, a)| Change {
                b: b.get(&field).cloned().unwrap_or_default(),
                field,
                a,
            });
            paired.filter(|change| change.a != change.b).collect()
        }
        (a, b) if a == b => Vec::new(),
        (a, b) => vec![Change { field: name.to_owned(), a, b }],
    }
}

pub(super) fn event_changes<R: Rules>(a: &Timed<R>, b: &Timed<R>) -> Vec<Change> {
    let ((kind_a, fields_a), (kind_b, fields_b)) = (parts(&a.1), parts(&b.1));
    let mut found = changes("time", to_json(&a.0), to_json(&b.0));
    let shares_fields = fields_a.keys().eq(fields_b.keys());
    found.extend(changes("event", kind_a.into(), kind_b.into()));
    if shares_fields {
        found.extend(changes("fields", fields_a.into(), fields_b.into()));
    }
    found
}
