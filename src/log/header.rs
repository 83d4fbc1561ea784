//! What a log says about itself.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::layout::Layout;
use crate::kernel::Rules;
use crate::text::error::Error;
use crate::text::settings::{self, SettingValues};

/// The version of both log formats that this release writes, and the newest that it reads.
pub(crate) const FORMAT_VERSION: u16 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) rules: String,
    pub(crate) rules_version: u32,
    /// Another program's log may leave out some or all settings, which then take their defaults.
    #[serde(default)]
    pub(crate) settings: SettingValues,
    /// Whether the log was written move by move, so that every chunk ends with a whole move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) live: bool,
    /// Whether the games have only their setups and inputs, so that every reader must play them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) scenario: bool,
    /// The seat whose view this is, if the log does not hold the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seen_by: Option<String>,
    /// The [`Layout`] of the rules' types. JSONL logs and the first release's replays have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) layout: Option<Value>,
}

impl Header {
    pub(crate) fn new<R: Rules>(settings: &R::Settings) -> Header {
        let settings = settings::to_values::<R>(settings);
        let layout = Some(json!(Layout::of::<R>()));
        Header {
            rules: R::NAME.to_owned(),
            rules_version: R::VERSION,
            settings,
            live: false,
            scenario: false,
            seen_by: None,
            layout,
        }
    }

    /// As [`new`](Header::new), but refuses settings that would not read back.
    pub(crate) fn checked<R: Rules>(settings: &R::Settings) -> io::Result<Header> {
        let header = Header::new::<R>(settings);
        if header.settings::<R>().as_ref() == Ok(settings) {
            return Ok(header);
        }
        let cause =
            "the settings would not read back: they must be a struct with named fields that JSON can hold";
        Err(io::Error::new(io::ErrorKind::InvalidData, Error::Unstorable { cause: cause.to_owned() }))
    }

    pub(crate) fn settings<R: Rules>(&self) -> Result<R::Settings, String> {
        settings::changed::<R>(&R::Settings::default(), &mut self.settings.iter())
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a header is strings and numbers")
    }
}
