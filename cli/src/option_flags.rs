//! A flag for each row of the table of options.

use std::marker::PhantomData;

use broadside_node::options::{GameOption, OPTIONS, OptionError, Values};
use broadside_proto::v1::GameOptions;
use clap::{
    Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser, error::ErrorKind, parser::ValueSource,
};

/// Which options a command takes.
pub(crate) trait Selection {
    fn has(option: &GameOption) -> bool;
}

/// Only the options that were typed are set.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct OptionFlags<S>(GameOptions, PhantomData<S>);

impl<S: Selection> OptionFlags<S> {
    /// Stricter than a room, which takes 0 for "the usual": here one leaves the flag out.
    pub(crate) fn checked(&self) -> Result<GameOptions, OptionError> {
        for option in OPTIONS {
            option.get(&self.0).map(|value| option.check(&value)).transpose()?;
        }
        Ok(self.0.clone())
    }

    fn rows() -> impl Iterator<Item = (&'static GameOption, &'static str)> {
        OPTIONS.iter().filter(|option| S::has(option)).filter_map(|option| Some((option, option.flag_help?)))
    }
}

fn flag((option, help): (&GameOption, &'static str)) -> Arg {
    let flag = Arg::new(option.name).long(option.name);
    let default = option.default_value();
    let default = option.meaning(&default).unwrap_or(&default);
    match &option.values {
        Values::Words(_, words) => flag
            .value_name(&*option.name.to_uppercase().leak())
            .value_parser(PossibleValuesParser::new(*words))
            .ignore_case(true)
            .help(format!("{help} [default: {default}]")),
        Values::Number(numbers) => flag
            .value_name(if option.is_time() { "S" } else { "N" })
            .value_parser(clap::value_parser!(u32))
            .help(format!(
                "{help} [{} to {}] [default: {default}]",
                numbers.range.start(),
                numbers.range.end()
            )),
        Values::Switch(_) => flag.action(ArgAction::SetTrue).help(help),
    }
}

impl<S: Selection> clap::Args for OptionFlags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::rows().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Selection> clap::FromArgMatches for OptionFlags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(GameOptions::default(), PhantomData);
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let is_typed = |name| matches.value_source(name) == Some(ValueSource::CommandLine);
        for (option, _) in Self::rows().filter(|(option, _)| is_typed(option.name)) {
            for typed in matches.get_raw(option.name).into_iter().flatten() {
                let read = option.set(&mut self.0, &typed.to_string_lossy());
                read.map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
    }
}
