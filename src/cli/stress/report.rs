//! A failing input, in words.

use super::quoting::{put_answers, put_end_of, quote, quote_both};
use crate::batch::{Options, Selection, Source};
use crate::cli::{Tabletop, wrapping};
use crate::text::error::Result;
use crate::text::settings;
use crate::text::words::{printable_lines, put_line};
use crate::tools::compare::{Comparison, ComparisonFlags, EventOrder};
use crate::tools::report::Story;
use crate::tools::workbench::{Answer, Contest, Finding, Sample, Shrunk, open_log};

pub(super) fn describe<R: Tabletop>(
    contest: &Contest<R>,
    shrunk: &Shrunk<R>,
    answer: Answer,
) -> Result<String> {
    let Shrunk { failure, is_minimal } = shrunk;
    let (input, games) = (Sample::file(&failure.samples), failure.samples.len());
    let failing_game = failure.wrong.first().map_or(games, |place| place + 1) as u64;
    let name = failure.finding().name();
    // The input and the program's output keep their lines, so that they can be copied.
    let (mut text, width) = (String::new(), wrapping::width_of(&std::io::stdout()));
    let fitted = |prose: String| width.map(|width| wrapping::wrapped(&prose, width)).unwrap_or(prose);
    match &failure.run.run_failure {
        Some((_, details)) => put_line!(&mut text, "{name}: the program {details}."),
        None if games > 1 => put_line!(&mut text, "{name} in game {failing_game}."),
        None => put_line!(&mut text, "{name}."),
    }
    if !is_minimal {
        text.push_str("A smaller input may fail too: shrinking was cut short.\n");
    } else if games > 1 && failure.finding() == Finding::Timeout {
        text.push_str("It takes more than one game to show this, so the program may only be slow.\n");
    } else if games > 1 {
        text.push_str("It takes more than one game to show this. Is some state not reset between games?\n");
    }
    put_line!(&mut text, "\nInput:\n{}", input.trim_end());
    let options = Options { selection: Selection::only(failing_game), ..Options::default() };
    match (answer, &failure.run.run_failure) {
        (Answer::Verdicts, None) => {
            put_answers(&Sample::answers(&failure.samples), &failure.run.output, &mut text)
        }
        (Answer::Verdicts, Some(_)) => {
            quote_both(&Sample::answers(&failure.samples), &failure.run.output, &mut text)
        }
        (Answer::Log(_), Some(_)) => quote("The program's log", &failure.run.output, &mut text),
        (Answer::Log(order), None) => {
            let compared = compare_logs(contest, &input, &failure.run.output, &options, order);
            let told = compared.unwrap_or_else(|error| format!("The program's log cannot be read: {error}"));
            put_line!(&mut text, "\n{}", fitted(printable_lines(told.trim_end())));
        }
    }
    if !failure.run.errors.trim().is_empty() {
        put_end_of("The end of its standard error", &failure.run.errors, &mut text);
    }
    Source::from_bytes("the failing input", input)?.run::<R, _>(
        &contest.settings,
        &options,
        || Story::new(R::narrator).fitted_to(width),
        |part| {
            text.push_str(&fitted(part.output));
            Ok(())
        },
    )?;
    Ok(text)
}

/// What `diff` says of the selected game or, if that is right, of whatever else the log holds.
fn compare_logs<R: Tabletop>(
    contest: &Contest<R>,
    input: &str,
    output: &str,
    options: &Options,
    order: EventOrder,
) -> Result<String> {
    let set = settings::as_assignments::<R>(&contest.settings);
    for options in [options.clone(), Options::default()] {
        let logs = [Source::from_bytes("the input", input)?, open_log(output)?];
        let comparison = Comparison::<R>::read_quietly(
            logs,
            &ComparisonFlags { set: &set, options, order, ..Default::default() },
        )?;
        let mut text = comparison.describe_games(1)?;
        if !text.is_empty() {
            text.insert_str(0, "The right log (A, -) against the program's (B, +):\n");
        }
        for error in comparison.errors() {
            text.insert_str(0, &format!("The log cannot be read past this fault:\n{error}\n\n"));
        }
        if !text.is_empty() {
            return Ok(text);
        }
    }
    Ok("The log does not hold just these games, in this order.".to_owned())
}
