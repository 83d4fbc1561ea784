// The types are only traced, so their fields are never read.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::shape_of;

fn change<Old: DeserializeOwned, New: DeserializeOwned>() -> Option<String> {
    shape_of::<Old>().fits(&shape_of::<New>(), "event").err()
}

/// Declares a module for each version of a type called `T`.
macro_rules! versions {
    ($($name:ident: $item:item)*) => {$(
        mod $name {
            #[derive(serde::Deserialize)]
            $item
        }
    )*};
}

versions! {
    first: pub(super) enum T { Moved { from: u16, to: u16 }, Ended }
    appended: pub(super) enum T { Moved { from: u16, to: u16 }, Ended, Passed }
    widened: pub(super) enum T { Moved { from: u16, to: u64 }, Ended }
    aliased: pub(super) enum T { #[serde(alias = "Moved")] Went { from: u16, #[serde(alias = "to")] onto: u16 }, Ended }
    inserted: pub(super) enum T { Moved { from: u16, to: u16 }, Passed, Ended }
    swapped: pub(super) enum T { Moved { to: u16, from: u16 }, Ended }
    added: pub(super) enum T { Moved { from: u16, to: u16, #[serde(default)] speed: u8 }, Ended }
    retyped: pub(super) enum T { Moved { from: u16, to: i16 }, Ended }
}

#[test]
fn a_change_that_keeps_old_bytes_readable_fits() {
    assert_eq!(change::<first::T, appended::T>(), None);
    assert_eq!(change::<first::T, widened::T>(), None);
    assert_eq!(change::<first::T, aliased::T>(), None);
    assert_eq!(change::<Vec<(u8, String)>, BTreeMap<u8, String>>(), None);
}

#[test]
fn any_other_change_is_named() {
    let changes = [
        change::<first::T, inserted::T>(),
        change::<appended::T, first::T>(),
        change::<first::T, swapped::T>(),
        change::<first::T, added::T>(),
        change::<first::T, retyped::T>(),
        change::<widened::T, first::T>(),
        change::<Vec<u8>, Vec<u16>>(),
    ];
    assert_eq!(
        changes.map(Option::unwrap),
        [
            "`event` has the variants (Moved, Ended) in the file, and (Moved, Passed, Ended) in these rules",
            "`event` has the variants (Moved, Ended, Passed) in the file, and (Moved, Ended) in these rules",
            "`event.Moved` has the fields (from, to) in the file, and (to, from) in these rules",
            "`event.Moved` has the fields (from, to) in the file, and (from, to, speed) in these rules",
            "`event.Moved.to` is u16 in the file, and i16 in these rules",
            "`event.Moved.to` is u64 in the file, and u16 in these rules",
            "`event[]` is u8 in the file, and u16 in these rules",
        ]
    );
}

#[test]
fn fields_are_traced_past_a_type_that_refuses_every_value() {
    #[derive(Deserialize)]
    #[serde(try_from = "u32")]
    struct Picky;

    impl TryFrom<u32> for Picky {
        type Error = u32;

        fn try_from(number: u32) -> Result<Picky, u32> {
            Err(number)
        }
    }

    #[derive(Deserialize)]
    struct Setup {
        picky: Picky,
        after: (NonZeroU8, Option<char>, Picky, bool),
    }

    let after = json!({ "tuple": [{ "value": "u8" }, { "option": { "value": "char" } }, { "value": "u32" }, "unknown"] });
    assert_eq!(
        json!(shape_of::<Setup>()),
        json!({ "struct": [{ "names": ["picky"], "shape": { "value": "u32" } }, { "names": ["after"], "shape": after }] })
    );
}

#[test]
fn a_type_may_hold_itself() {
    #[derive(Deserialize)]
    enum Tree {
        Fork(Box<Tree>, Box<Tree>),
        Leaf,
    }

    let fork = json!({ "names": ["Fork"], "shape": { "tuple": [{ "outer": 2 }, "unknown"] } });
    assert_eq!(
        json!(shape_of::<Tree>()),
        json!({ "enum": [fork, { "names": ["Leaf"], "shape": { "tuple": [] } }] })
    );
}
