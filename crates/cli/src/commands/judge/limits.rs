//! The limits of a run, as `judge` and `grade` take them.

use std::time::Duration;

use ninja_safe_judge::{Judge, Program};

#[derive(clap::Args)]
pub(crate) struct Limits {
    /// The time for one call of a LeetCode solution, or for a program's input of up to five cases [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The memory for one run, such as 256MiB [default: 1GiB for a source file]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub(super) memory: Option<u64>,
}

impl Limits {
    pub(crate) fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Judge::TIMEOUT)
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory.unwrap_or(Program::MEMORY)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

/// As in other judging systems and in Docker, `M` and `MB` stand for `MiB`. No program runs in less
/// than one, so a smaller number has most likely lost its unit.
fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale = match unit.trim() {
        "" | "b" => Some(1_u64),
        "k" | "kb" | "kib" => Some(1 << 10),
        "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(scale)
        .map(|(number, scale)| (number * scale as f64) as u64);
    bytes
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or("expected a size of at least 1MiB, such as 256MiB or 2GiB")
}

#[test]
fn sizes_are_read_as_people_write_them() {
    for text in ["512MiB", "512m", "512 MB", "0.5G", "524288k", "536870912"] {
        assert_eq!(bytes(text), Ok(512 << 20), "{text}");
    }
    for text in ["", "512", "-1G", "MiB", "1 lot", "inf"] {
        assert!(bytes(text).is_err(), "{text}");
    }
}
