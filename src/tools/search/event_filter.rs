//! `--event`, which works on an event's JSON and so under any rules.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::kernel::Rules;
use crate::log::{Member, Shape, shape_of};
use crate::text::json::{kind_of, to_json};
use crate::text::words::{clipped, join};

pub(super) struct EventFilter {
    /// The name of the kind of event, and its aliases.
    kind: Vec<String>,
    fields: Vec<FieldFilter>,
}

struct FieldFilter {
    /// The names and aliases of a field, and of any fields inside it.
    path: Vec<Vec<String>>,
    /// The spellings of the value.
    values: Vec<String>,
}

impl EventFilter {
    /// Parses `KIND` or `KIND:FIELD=VALUE,…`.
    pub(super) fn new<R: Rules>(text: &str) -> Result<EventFilter, String> {
        let (name, fields) = text.split_once(':').unwrap_or((text, ""));
        let events = shape_of::<R::Event>();
        let (kind, shape) = member(&events, name.trim(), &format!("{} has no event", R::NAME))?;
        let fields = fields
            .split(',')
            .filter(|field| !field.trim().is_empty())
            .map(|field| FieldFilter::new(field, shape, name));
        Ok(EventFilter { kind, fields: fields.collect::<Result<_, _>>()? })
    }

    pub(super) fn passes(&self, kind: &str, event: &impl Serialize) -> bool {
        if !is_among(kind, &self.kind) {
            return false;
        }
        self.fields.is_empty() || {
            let json = to_json(event);
            self.fields.iter().all(|field| field.passes(&json[kind]))
        }
    }
}

impl FieldFilter {
    fn new(text: &str, mut shape: &Shape, kind: &str) -> Result<FieldFilter, String> {
        let (name, value) = text
            .split_once('=')
            .ok_or_else(|| format!("expected FIELD=VALUE, found `{}`", clipped(text, 40)))?;
        let mut path = Vec::new();
        for part in name.trim().split('.') {
            let (names, inner) = member(shape, part, &format!("{kind} has no field"))?;
            path.push(names);
            shape = inner;
        }
        while let Shape::Option(inner) | Shape::List(inner) = shape {
            shape = inner;
        }
        let values = match (shape, value.trim()) {
            (Shape::Enum(_), value) if value != "null" => {
                member(shape, value, &format!("{name} has no value"))?.0
            }
            (_, value) => vec![value.to_owned()],
        };
        Ok(FieldFilter { path, values })
    }

    fn passes(&self, fields: &Value) -> bool {
        let field = self.path.iter().try_fold(fields, |outer, names| {
            outer.as_object()?.iter().find(|(name, _)| is_among(name, names)).map(|(_, inner)| inner)
        });
        field.is_some_and(|field| self.is_value_of(field))
    }

    /// Whether a field has the wanted value. A list matches by any item, and an enum with fields by its
    /// variant.
    fn is_value_of(&self, field: &Value) -> bool {
        match field {
            Value::String(text) => is_among(text, &self.values),
            Value::Array(items) => items.iter().any(|item| self.is_value_of(item)),
            Value::Object(variant) => variant.keys().any(|name| is_among(name, &self.values)),
            other => is_among(&other.to_string(), &self.values),
        }
    }
}

fn is_among(name: &str, names: &[String]) -> bool {
    names.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// The names and the shape of a field or a variant. A type that could not be traced may have any.
fn member<'a>(shape: &'a Shape, name: &str, lacks: &str) -> Result<(Vec<String>, &'a Shape), String> {
    let members: &[Member] = match shape {
        Shape::Option(inner) => return member(inner, name, lacks),
        Shape::Struct(members) | Shape::Enum(members) => members,
        Shape::Unknown | Shape::Outer(_) => return Ok((vec![name.to_owned()], shape)),
        _ => &[],
    };
    let found = members.iter().find(|member| is_among(name, &member.names));
    found.map(|member| (member.names.clone(), &member.shape)).ok_or_else(|| {
        let known = join(members.iter().map(|member| member.names.join(" or ")), ", ");
        format!("{lacks} `{}`; it has {}", clipped(name, 40), if known.is_empty() { "none" } else { &known })
    })
}

/// The kinds of event met so far, and how often each occurs in the game under way.
pub(super) struct Kinds<R: Rules>(Vec<(Discriminant<R::Event>, Arc<str>, u64)>);

impl<R: Rules> Kinds<R> {
    pub(super) fn new() -> Kinds<R> {
        Kinds(Vec::new())
    }

    /// Counts an event, and returns its kind. Only the first of a kind is turned into JSON.
    #[inline]
    pub(super) fn count(&mut self, event: &R::Event) -> &str {
        let index =
            self.0.iter().position(|(known, ..)| *known == discriminant(event)).unwrap_or_else(|| {
                self.0.push((discriminant(event), kind_of(&to_json(event)).into(), 0));
                self.0.len() - 1
            });
        self.0[index].2 += 1;
        &self.0[index].1
    }

    pub(super) fn take_counts(&mut self) -> Vec<(Arc<str>, u64)> {
        let met = self.0.iter_mut().filter(|(.., count)| *count > 0);
        met.map(|(_, name, count)| (Arc::clone(name), std::mem::take(count))).collect()
    }
}
