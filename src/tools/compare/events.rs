//! Showing events of any rules, and how two of them differ.

use serde::Serialize;
use serde_json::Value;

use crate::kernel::{Rules, Time};
use crate::text::json::{kind_of, to_json};
use crate::text::words::clipped;

/// An event and its time.
pub(super) type Timed<R> = (Time, <R as Rules>::Event);

/// An event's fields, by name.
fn fields_of(event: &Value) -> Vec<(&str, &Value)> {
    match event.as_object().and_then(|object| object.values().next()) {
        Some(Value::Object(fields)) => fields.iter().map(|(name, value)| (name.as_str(), value)).collect(),
        Some(value) => vec![("value", value)],
        None => Vec::new(),
    }
}

/// JSON without its quotes, cut if it is long.
pub(super) fn show(value: &Value) -> String {
    clipped(&value.to_string().replace('"', ""), 200)
}

/// An event on one line, such as `500 ms  action_started robot=A action=draw card=S2`.
pub(super) fn event_line<R: Rules>((time, event): &Timed<R>) -> String {
    format!("{:<8} {}", R::CLOCK.label(*time), event_fields(&to_json(event)))
}

/// An event's kind, and then each field with its value.
pub(super) fn event_fields(event: &Value) -> String {
    let fields = fields_of(event).into_iter().map(|(name, value)| format!(" {name}={}", show(value)));
    kind_of(event).to_owned() + &fields.collect::<String>()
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

/// How two events differ: in time, in kind, and in their fields if they have the same ones.
pub(super) fn event_changes((time_a, a): (Time, &Value), (time_b, b): (Time, &Value)) -> Vec<Change> {
    let mut found = changes("time", time_a.ticks().into(), time_b.ticks().into());
    found.extend(changes("event", kind_of(a).into(), kind_of(b).into()));
    let (a, b) = (fields_of(a), fields_of(b));
    if a.iter().map(|field| field.0).eq(b.iter().map(|field| field.0)) {
        let differing = a.into_iter().zip(b).filter(|(a, b)| a.1 != b.1);
        found.extend(differing.map(|((field, a), (_, b))| Change {
            field: field.to_owned(),
            a: a.clone(),
            b: b.clone(),
        }));
    }
    found
}
