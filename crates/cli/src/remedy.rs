//! The libraries name no flags. This says which flag would help with one of their errors.

use ninja_safe_formats::{Error, ErrorKind, Remedy};

/// An error with its causes, and the flag that would help.
pub(crate) fn described(error: &anyhow::Error) -> String {
    let advice = error.chain().find_map(|cause| cause.downcast_ref()).map_or("", advice);
    format!("{error:#}{advice}")
}

/// The same for codes in an argument, which have no file and no line.
pub(crate) fn in_argument(argument: &str, error: &Error) -> String {
    format!("{argument}: {}{}", error.message(), advice(error))
}

fn advice(error: &Error) -> &'static str {
    match error.remedy() {
        _ if error.kind() == ErrorKind::Start => " (check --start)",
        Some(Remedy::SetLock) => " (--lock sets the lock)",
        Some(Remedy::SetStart) => " (--start sets the start)",
        Some(Remedy::SetFormat) => " (--input-format names the format)",
        Some(Remedy::SetSafe) => {
            " (`solve` takes one safe for all rows as --blocked, --blocked-file or --set)"
        }
        Some(Remedy::ReadAsCodes) => {
            " (--input-format names one; `query --blocked-file` reads bare codes)"
        }
        _ => "",
    }
}
