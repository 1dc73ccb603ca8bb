//! The engine names no flags. This says which flag an error is about, and which would help.

use ninja_safe_engine::{Cause, Error, Field, Remedy};
use ninja_safe_formats::{self as formats, ErrorKind};

use crate::args::Usage;

const CHECK_GRID: &str = " (check --walls, --invert, --wrap and --moves)";

/// An error with its causes, and the flag that would help.
pub(crate) fn described(error: &anyhow::Error) -> String {
    if let Some(error) = error.downcast_ref() {
        return worded(error);
    }
    let advice = error.chain().find_map(|cause| cause.downcast_ref()).map_or("", for_input);
    format!("{error:#}{advice}")
}

/// Whether an error is in the arguments, and not in the data or the system.
pub(crate) fn is_usage(error: &anyhow::Error) -> bool {
    error.is::<Usage>()
        || error.downcast_ref().and_then(Error::field).is_some()
        || error.downcast_ref().map(formats::Error::kind) == Some(ErrorKind::Start)
}

/// As [`described`], for an error of the engine.
pub(crate) fn worded(error: &Error) -> String {
    let flag = match (error.cause(), error.field()) {
        (Cause::Input(input), Some(_)) => return format!("{error}{}", for_input(input)),
        (_, Some(Field::Grid)) => return format!("{error}{CHECK_GRID}"),
        (_, Some(Field::Start)) => "--start: ",
        (_, Some(Field::Blocked)) => "--blocked: ",
        (_, Some(Field::Costs)) => "--costs: ",
        (_, Some(Field::Slice)) => "--slice: ",
        _ => "",
    };
    format!("{flag}{error}{}", advice(error.remedy()))
}

/// As [`described`], for codes in an argument, which have no file and no line.
pub(crate) fn in_argument(argument: &str, error: &formats::Error) -> String {
    format!("{argument}: {}{}", error.message(), for_input(error))
}

fn for_input(error: &formats::Error) -> &'static str {
    match error.kind() {
        ErrorKind::Start => " (check --start)",
        ErrorKind::Grid => CHECK_GRID,
        _ => advice(error.remedy().map(Remedy::Input)),
    }
}

fn advice(remedy: Option<Remedy>) -> &'static str {
    use formats::Remedy::*;
    match remedy {
        Some(Remedy::Input(SetLock)) => " (--lock sets the lock)",
        Some(Remedy::Input(SetStart)) => " (--start sets the start)",
        Some(Remedy::Input(SetFormat)) => " (--input-format names the format)",
        Some(Remedy::Input(SetSafe)) => {
            " (`solve` takes one safe for all rows as --blocked, --blocked-file or --set)"
        }
        Some(Remedy::Input(ReadAsCodes)) => {
            " (--input-format names one; `query --blocked-file` reads bare codes)"
        }
        Some(Remedy::Input(GiveTarget)) => " (`query --blocked-file FILE TARGET` takes one)",
        Some(Remedy::Input(SetWalls)) => " (--walls names the walls, and makes all else open)",
        Some(Remedy::Input(GiveMap)) => " (--blocked-file gives the map)",
        Some(Remedy::GiveOneSafe) => " in --blocked-file; `solve` and `build` take several",
        Some(Remedy::GiveTables) => "; give --tables FILE, or make one with `ninja-safe build`",
        Some(Remedy::UseAsTables) => "; give it as --tables",
        Some(Remedy::BuildTables) => "; check the path, or make the file with `ninja-safe build`",
        Some(Remedy::ListNames) => "; `ninja-safe list` shows the names",
        Some(Remedy::Replace) => "; --replace gives it this one",
        Some(Remedy::SetAmount) => " (--blockages sets how many, and is 500 by default)",
        Some(Remedy::StudyFromStart) => "; `analyze` describes it from a start",
        Some(Remedy::Slice) => " (--slice A=0 draws one slice of it)",
        Some(Remedy::RaiseWork) => " (--max-work raises the budget)",
        Some(Remedy::RaiseMemory) => " (--max-memory raises the budget)",
        Some(Remedy::OneThread) => "; --threads 1 needs none",
        _ => "",
    }
}
