//! The definition with its words.
//!
//! `snotra block add` is described by the message `help-block-add`, and its `--path` by `help-block-add--path`,
//! or failing that by `help--path`.

use catalogue::t;
use clap::builder::{Resettable, StyledStr};
use clap::{Arg, Command, CommandFactory};

use super::CommandLine;

/// The commands whose output is not Snotra's to shape.
const WITHOUT_JSON: [&str; 4] = ["demo", "exec", "acp", "completions"];

/// The whole definition, in the user's language.
pub fn described() -> Command {
    let mut command = CommandLine::command().max_term_width(110);
    command.build();
    describe(command, "help")
}

fn describe(command: Command, id: &str) -> Command {
    let layout =
        format!("{{about}}\n\n{} {{usage}}\n\n{{all-args}}{{after-help}}", heading(&t!("help-synopsis")));
    let takes_json = id != "help" && !WITHOUT_JSON.contains(&command.get_name());
    command
        .about(or_none(message(id)))
        .after_help(or_none(message(&format!("{id}-more"))))
        .help_template(layout)
        .subcommand_help_heading(t!("help-commands"))
        .mut_args(|argument| describe_argument(argument, id, takes_json))
        .mut_subcommands(|inner| {
            let id = format!("{id}-{}", inner.get_name());
            describe(inner, &id)
        })
}

fn describe_argument(argument: Arg, command: &str, takes_json: bool) -> Arg {
    let name = argument.get_id().as_str().replace('_', "-");
    let text = message(&format!("{command}--{name}")).or_else(|| message(&format!("help--{name}")));
    let values =
        Vec::from_iter(argument.get_possible_values().iter().map(|value| value.get_name().to_owned()));
    let takes_values = argument.get_action().takes_values();
    let text = text.map(|text| {
        if values.is_empty() || !takes_values { text } else { format!("{text}: {}", values.join(", ")) }
    });
    let heading = if argument.is_positional() { t!("help-arguments") } else { t!("help-options") };
    let last = matches!(name.as_str(), "help" | "version").then_some(200);
    let order = last.unwrap_or(argument.get_display_order());
    let argument = argument.help(or_none(text)).long_help(None).help_heading(heading).display_order(order);
    argument.hide_possible_values(takes_values).hide(name == "json" && !takes_json)
}

fn or_none(text: Option<String>) -> Resettable<StyledStr> {
    text.map(StyledStr::from).into()
}

fn heading(text: &str) -> String {
    let style = anstyle::Style::new().bold().underline();
    format!("{style}{text}{style:#}")
}

fn message(id: &str) -> Option<String> {
    Some(catalogue::format(id, None)).filter(|text| text != id)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn undescribed(command: &Command) -> Vec<String> {
        let name = command.get_bin_name().unwrap_or_default();
        let own = command.get_about().is_none().then(|| name.to_owned());
        let arguments = command.get_arguments().filter(|argument| argument.get_help().is_none());
        let arguments = arguments.map(|argument| format!("{name} {}", argument.get_id()));
        own.into_iter().chain(arguments).chain(command.get_subcommands().flat_map(undescribed)).collect()
    }

    #[test]
    fn every_command_and_argument_has_its_words() {
        assert_eq!(undescribed(&described()), [""; 0]);
    }
}
