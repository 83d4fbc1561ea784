//! Values as the JSON that a log has for them.

use serde::Serialize;
use serde_json::Value;

/// A value that JSON cannot hold gives `null`.
pub(crate) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// The name of an event, given its JSON.
pub(crate) fn kind_of(event: &Value) -> &str {
    event.as_str().or_else(|| Some(event.as_object()?.keys().next()?)).unwrap_or("event")
}
