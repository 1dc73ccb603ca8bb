//! The formats, and what each can hold.

/// A text format of cases or safes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The judge's: T, then for each case N, N codes and the target.
    Ninja,
    /// UVa 10067: T, then for each case the start, the target, N and N codes, as spaced numbers.
    Uva,
    /// A list and a target, repeated, as on LeetCode or in a program.
    LeetCode,
    /// JSON objects, one a line or in one array.
    Jsonl,
    /// A header, then one case a row.
    Csv,
    /// The blockages of one safe, and nothing else.
    Codes,
    /// A maze drawn in text. PNG pictures and NumPy arrays count as this too.
    Grid,
    /// A map of the Moving AI benchmarks.
    Map,
    /// A scenario of those benchmarks: a start and a target on a map, on each line.
    Scenario,
    /// A CSV with a column for each wheel, and a blocked code or turn on each row.
    Coordinates,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Ninja,
        Self::Uva,
        Self::LeetCode,
        Self::Jsonl,
        Self::Csv,
        Self::Codes,
        Self::Grid,
        Self::Map,
        Self::Scenario,
        Self::Coordinates,
    ];

    /// The format's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ninja => "ninja",
            Self::Uva => "uva",
            Self::LeetCode => "leetcode",
            Self::Jsonl => "jsonl",
            Self::Csv => "csv",
            Self::Codes => "codes",
            Self::Grid => "grid",
            Self::Map => "map",
            Self::Scenario => "scen",
            Self::Coordinates => "coordinates",
        }
    }

    /// Whether a case in this format says what its lock is.
    pub fn records_lock(self) -> bool {
        matches!(self, Self::Jsonl | Self::Csv)
    }

    /// Whether a blockage in this format may be a pattern or a blocked turn.
    pub fn holds_any_blockage(self) -> bool {
        self.records_lock() || self == Self::Codes
    }

    /// Whether a case in this format says what its start is.
    pub fn records_start(self) -> bool {
        self.records_lock() || self == Self::Uva
    }
}
