//! Putting the page's source files and its data into one file.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::Stage;

const MARKUP: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// They share one scope in the page, so each comes after those that it imports, and no name is used twice.
const MODULES: [&str; 11] = [
    include_str!("page/address.js"),
    include_str!("page/dom.js"),
    include_str!("page/film.js"),
    include_str!("page/steps.js"),
    include_str!("page/player.js"),
    include_str!("page/listbox.js"),
    include_str!("page/events.js"),
    include_str!("page/games.js"),
    include_str!("page/scene.js"),
    include_str!("page/controls.js"),
    include_str!("page/app.js"),
];

/// `data` is JSON, and the only place where users' text goes.
pub(super) fn page(stage: &Stage, data: &str) -> String {
    let style = joined([STYLE, stage.style]);
    let script = joined(MODULES.into_iter().chain([stage.script]));
    let policy = format!(
        "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        hash_source(&script),
        hash_source(&style)
    );
    // Without a `<`, nothing in the data can end its element. It goes in last, so it is never searched.
    joined([MARKUP])
        .replacen("{{policy}}", &policy, 1)
        .replacen("{{style}}", &style, 1)
        .replacen("{{script}}", &script, 1)
        .replacen("{{data}}", &data.replace('<', "\\u003c"), 1)
}

/// Modules in one script need no imports. Lines end as a browser's parser has them, or no hash would match.
fn joined<'a>(sources: impl IntoIterator<Item = &'a str>) -> String {
    let (mut text, mut is_import) = (String::new(), false);
    for line in sources.into_iter().flat_map(str::lines) {
        is_import |= line.starts_with("import ");
        if !is_import {
            text.extend([line, "\n"]);
        }
        is_import &= !line.ends_with(';');
    }
    text
}

fn hash_source(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}
