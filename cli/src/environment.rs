//! Flags that can also be set in the environment: `--max-rooms` as BROADSIDE_MAX_ROOMS, and so on.

use std::{env, ffi::OsString};

use anyhow::anyhow;
use clap::{
    Arg, Command,
    builder::{BoolishValueParser, TypedValueParser},
    error::{ContextKind, ContextValue},
};

pub(crate) const PREFIX: &str = "BROADSIDE_";

fn variable_for(flag: &str) -> String {
    format!("{PREFIX}{}", flag.replace('-', "_").to_uppercase())
}

/// A blank variable is as good as none: that is what a template makes of a setting that is left out.
pub(crate) fn value_for(flag: &str) -> Option<OsString> {
    env::var_os(variable_for(flag)).filter(|value| !value.to_string_lossy().trim().is_empty())
}

pub(crate) fn is_on(flag: &str) -> anyhow::Result<bool> {
    let Some(value) = value_for(flag) else { return Ok(false) };
    let parsed = BoolishValueParser::new().parse_ref(&Command::default(), None, &value);
    parsed.map_err(|_| anyhow!("{} must be true or false", variable_for(flag)))
}

/// Has the flag take its variable's value, unless it is typed.
pub(crate) fn with_variable(flag: Arg) -> Arg {
    let variable = variable_for(flag.get_id().as_str());
    if env::var_os(&variable).is_some() && value_for(flag.get_id().as_str()).is_none() {
        return flag;
    }
    let flag = flag.env(&*variable.leak());
    if flag.get_action().takes_values() { flag } else { flag.value_parser(BoolishValueParser::new()) }
}

/// Has an error name the variable that its bad value came from, in place of a flag that nobody typed.
pub(crate) fn blame_variable(error: &mut clap::Error) {
    let (Some(ContextValue::String(usage)), Some(ContextValue::String(value))) =
        (error.get(ContextKind::InvalidArg), error.get(ContextKind::InvalidValue))
    else {
        return;
    };
    let flag = usage.trim_start_matches('-').split(' ').next().unwrap_or_default();
    let is_typed = env::args_os().any(|word| word.to_string_lossy().starts_with(&format!("--{flag}")));
    if !is_typed && value_for(flag).is_some_and(|set| set.to_string_lossy().contains(value)) {
        let variable = ContextValue::String(variable_for(flag));
        error.insert(ContextKind::InvalidArg, variable);
    }
}
