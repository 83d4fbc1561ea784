//! Putting the page's source files and its data into one file.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::traits::Stage;

const MARKUP: &str = include_str!("page/page.html");
const STYLES: [&str; 3] =
    [include_str!("page/page.css"), include_str!("page/panels.css"), include_str!("page/scene.css")];
/// The scripts share one scope in the page, so each comes after those that it imports, and no name is used
/// twice.
const MODULES: [&str; 20] = [
    include_str!("page/address.js"),
    include_str!("page/dom.js"),
    include_str!("page/data.js"),
    include_str!("page/lines.js"),
    include_str!("page/match.js"),
    include_str!("page/graph.js"),
    include_str!("page/verdict.js"),
    include_str!("page/notices.js"),
    include_str!("page/steps.js"),
    include_str!("page/player.js"),
    include_str!("page/listbox.js"),
    include_str!("page/search.js"),
    include_str!("page/events.js"),
    include_str!("page/moves.js"),
    include_str!("page/tools.js"),
    include_str!("page/games.js"),
    include_str!("page/banner.js"),
    include_str!("page/scene.js"),
    include_str!("page/controls.js"),
    include_str!("page/app.js"),
];

/// The stage for rules that draw their state as text.
pub(super) const PLAIN_STAGE: Stage =
    Stage::new(&["text"], include_str!("page/plain.stage.js"), include_str!("page/plain.stage.css"));

/// Builds the page. `data` is JSON, and the only place where users' text goes.
pub(super) fn page(stage: Stage, data: &str) -> String {
    let style = joined(STYLES.into_iter().chain([stage.style]));
    // In a block of its own, the stage's names cannot clash with the page's.
    let script = joined(MODULES.into_iter().chain(["{", stage.script, "}"]));
    let policy = format!(
        "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        hash_source(&script),
        hash_source(&style)
    );
    // With `<` escaped, nothing in the data can close its element. The data goes in last, so that a
    // placeholder in a user's text is not replaced.
    joined([MARKUP])
        .replacen("{{policy}}", &policy, 1)
        .replacen("{{style}}", &style, 1)
        .replacen("{{script}}", &script, 1)
        .replacen("{{data}}", &data.replace('<', "\\u003c"), 1)
}

/// Joins source files, without their imports. Every line ends in `\n`, because a browser hashes a
/// script after it has changed line ends to that.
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
    format!("'sha256-{}'", BASE64_STANDARD.encode(hmac_sha256::Hash::hash(text.as_bytes())))
}
