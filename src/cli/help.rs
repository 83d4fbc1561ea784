//! The list of commands in `--help`, by the user's job.

use clap::Command;

use crate::text::words::put_line;

const JOBS: [(&str, &[&str]); 6] = [
    ("Record a game", &["record", "play", "match"]),
    ("Replay and diff logs", &["replay", "diff", "view", "info", "verify", "recover"]),
    ("Test rules", &["test", "shrink", "fuzz", "coverage", "perft"]),
    ("Solve, set or grade a contest problem", &["judge", "gen", "stress"]),
    ("Keep an archive", &["check", "find", "stats"]),
    ("Get help", &["rules", "man", "completions"]),
];

/// Each job, with the commands for it that `program` shows.
pub(super) fn jobs(program: &Command) -> impl Iterator<Item = (&'static str, Vec<&Command>)> {
    JOBS.into_iter().map(|(job, names)| {
        let commands = names.iter().filter_map(|name| program.find_subcommand(name));
        (job, commands.filter(|command| !command.is_hide_set()).collect())
    })
}

/// Lists the commands under their jobs in `--help`. clap has headings for flags, but not for commands.
pub(super) fn grouped(program: Command) -> Command {
    let (mut list, heading, name) =
        (String::new(), *program.get_styles().get_header(), *program.get_styles().get_literal());
    for (job, commands) in jobs(&program) {
        put_line!(&mut list, "{heading}{job}:{heading:#}");
        for command in commands {
            let about = command.get_about().cloned().unwrap_or_default();
            // Plain `Display` looks for colours to strip, which would double the work of every start.
            put_line!(&mut list, "  {name}{:12}{name:#} {}", command.get_name(), about.ansi());
        }
        list.push('\n');
    }
    program.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_has_a_job() {
        for command in crate::cli::CommandLine::command().get_subcommands() {
            let name = command.get_name();
            assert!(super::JOBS.iter().any(|(_, names)| names.contains(&name)), "{name}");
        }
    }

    /// clap would break a longer line, and a man page indents it by five more columns.
    #[test]
    fn examples_fit_80_columns() {
        let mut program = crate::cli::CommandLine::command();
        program.build();
        for command in program.get_subcommands().chain([&program]) {
            let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let long = text.lines().find(|line| line.starts_with("  ") && line.len() > 75);
            assert_eq!(long, None);
        }
    }
}
