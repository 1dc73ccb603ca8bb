//! The mistakes that can be named, and how each is put to a student and to a teacher.

use std::fmt;

/// A mistake that the evidence points to. It displays as a few sentences for the author.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// The same input passes on one run and fails on another.
    Unsteady,
    /// It prints nothing, whatever the input.
    Silent,
    /// It crashes or never ends, whatever the input.
    NeverAnswers,
    /// The answers are there, but not alone on their lines.
    ExtraOutput,
    /// It prints the same for every case.
    Constant,
    /// Of several cases, it answers too few.
    StopsEarly,
    /// Cases that pass alone fail together.
    KeepsState,
    /// It does not end in time on several cases, and nearly not on one.
    Slow,
    /// The same blockages pass in another order.
    ListOrder,
    /// The same blockages pass without their repeats.
    Repeats,
    /// It fails on a list this long, whatever is in it.
    ListLength(usize),
    /// It loses the first or the last blockage.
    LosesBlockage,
    /// Codes with leading zeros are not recognised.
    LeadingZeros,
    /// The blockages make no difference to it.
    IgnoresBlockages,
    /// It does not notice, or cannot bear, a blocked start.
    BlockedStart,
    /// It fails when the target is the start.
    TargetIsStart,
    /// It crashes or never ends when there is no way.
    NoWay,
    /// It prints something other than -1 when there is no way.
    NotMinusOne,
    /// Its wheels do not pass between 9 and 0, one way or both.
    NoWrap,
    /// Its wheels turn one way only.
    OneDirection,
    /// It never turns this wheel, numbered from 1 on the left.
    StuckWheel(usize),
    /// A turn carries into the next wheel.
    Carries,
    /// It cannot reach 9999.
    HighestCode,
    /// Its answers are off by this much.
    OffBy(i64),
    /// Its answers wrap round in a byte.
    Overflow,
    /// It takes only turns that lead towards the target.
    NeverTurnsAway,
    /// It answers -1 beyond some depth. The most turns that it answered rightly.
    GivesUp(u32),
    /// It crashes or never ends when the search must visit many codes.
    FarTargets,
    /// Its paths are too long, even with nothing in the way.
    FirstWayFound,
    /// Its paths are too long, but only round blockages.
    NearlyShortest,
}

impl Mistake {
    /// A few words, for a teacher's table.
    pub fn summary(&self) -> &'static str {
        match self {
            Self::Unsteady => "fails at random",
            Self::Silent => "prints nothing",
            Self::NeverAnswers => "fails on the simplest input",
            Self::ExtraOutput => "prints more than the answer",
            Self::Constant => "always gives the same answer",
            Self::StopsEarly => "stops before the last case",
            Self::KeepsState => "keeps state between cases",
            Self::Slow => "too slow",
            Self::ListOrder => "depends on the order of the blockages",
            Self::Repeats => "fails on a repeated blockage",
            Self::ListLength(_) => "fails on a long list",
            Self::LosesBlockage => "loses the first or last blockage",
            Self::LeadingZeros => "loses leading zeros",
            Self::IgnoresBlockages => "ignores the blockages",
            Self::BlockedStart => "misses a blocked start",
            Self::TargetIsStart => "misses a target at the start",
            Self::NoWay => "fails when there is no way",
            Self::NotMinusOne => "does not give -1 for no way",
            Self::NoWrap => "does not wrap round",
            Self::OneDirection => "turns one way only",
            Self::StuckWheel(_) => "never turns one wheel",
            Self::Carries => "carries into the next wheel",
            Self::HighestCode => "cannot reach 9999",
            Self::OffBy(_) => "off by one",
            Self::Overflow => "its count overflows",
            Self::NeverTurnsAway => "never turns away from the target",
            Self::GivesUp(_) => "gives up at some depth",
            Self::FarTargets => "fails on a large search",
            Self::FirstWayFound => "takes the first way that it finds",
            Self::NearlyShortest => "not always the shortest way",
        }
    }

    /// As it displays, but for the author of a LeetCode solution, which reads and prints nothing.
    pub fn for_a_function(&self) -> String {
        let text = match self {
            Self::Silent => "It ends the program. It must return its answer.",
            Self::NeverAnswers => "It fails even on the simplest case.",
            Self::ExtraOutput => {
                "The right answer is there, but it must be returned as an integer."
            }
            Self::Constant => {
                "It returns the same for every case. An answer that is only printed does not count."
            }
            Self::StopsEarly => {
                "It answers each case alone, but ends the program when it is called again."
            }
            Self::KeepsState => {
                "Each case passes alone, so something is left over from the call before. LeetCode \
                 too makes all its calls in one process. Look for a global or static variable, a \
                 cache or a default argument."
            }
            Self::NotMinusOne => "Where there is no way, it must return -1.",
            _ => return self.to_string(),
        };
        text.into()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Unsteady => {
                "The same input passed on another run. Look for memory that is never set, the order \
                 of a hash table, or a file that copies of the program share."
            }
            Self::Silent => {
                "It prints nothing. A program must read standard input and print each answer. A \
                 LeetCode solution is judged from its source file, with its function's own name."
            }
            Self::NeverAnswers => {
                "It fails even on the simplest input, so check that it runs, and that it reads \
                 this format from standard input."
            }
            Self::ExtraOutput => {
                "The right answer is there, but each must stand alone on its line. Send prompts \
                 and debugging to standard error."
            }
            Self::Constant => "It prints the same for every case. Check how it reads the input.",
            Self::StopsEarly => {
                "It answers each case alone, but not all of several. Check the loop over the \
                 cases, and any return, break or exit inside it."
            }
            Self::KeepsState => {
                "Each case passes alone, so something is left over from the one before: its \
                 blockages, the codes seen, the queue, or input that was not read."
            }
            Self::Slow => "Each case passes alone, but together they take too long.",
            Self::ListOrder => {
                "The same blockages pass in another order. It may take the list to be sorted, or \
                 lose a part of it."
            }
            Self::Repeats => "It passes once the repeated blockage is listed only once.",
            Self::ListLength(length) => &format!(
                "It fails on {length} blockages even if they are others. An array or a line \
                 buffer may be too small for the 500 that a case can have."
            ),
            Self::LosesBlockage => {
                "It answers as if the first or the last blockage were not there. Check the bounds \
                 of the loop over them, and any line ending left on the last."
            }
            Self::LeadingZeros => {
                "Codes that begin with 0 are not recognised. A code that becomes a number and then \
                 text again needs its leading zeros back."
            }
            Self::IgnoresBlockages => {
                "It answers as if nothing stood in the way. Check that it looks each code up, and \
                 as the same type (text or number) as the blockages."
            }
            Self::BlockedStart => {
                "It does not handle a blocked start. If 0000 is blocked, the answer is -1."
            }
            Self::TargetIsStart => {
                "It does not handle a target that is the start. That takes 0 turns, so compare \
                 before the first turn too."
            }
            Self::NoWay => {
                "It fails only when there is no way. The search must stop when its queue is \
                 empty, and answer -1."
            }
            Self::NotMinusOne => "Where there is no way, the answer must be printed as -1.",
            Self::NoWrap => {
                "Its wheels do not wrap round. One turn leads from 0 down to 9, and from 9 up to \
                 0. In many languages -1 % 10 is -1, so add 9 instead."
            }
            Self::OneDirection => "It turns the wheels one way only. Each goes both up and down.",
            Self::StuckWheel(wheel) => {
                &format!("It never turns wheel {wheel}, counting from 1 on the left.")
            }
            Self::Carries => {
                "It adds to the code as one number, so a turn carries into the next wheel. Up \
                 from 0009 is 0000, not 0010."
            }
            Self::HighestCode => "It cannot reach 9999. There are 10,000 codes, from 0 to 9999.",
            Self::OffBy(1) => "Its answers are one too many. Count the turns, not the codes.",
            Self::OffBy(_) => "Its answers are one too few. Count the turn onto the target too.",
            Self::Overflow => "Its count of turns overflows. A way can be too long for a byte.",
            Self::NeverTurnsAway => {
                "It takes only turns that lead towards the target. A way round blockages must \
                 sometimes lead away first."
            }
            Self::GivesUp(most) => &format!(
                "The longest way that it found takes {most} turns, and it gave up on all the \
                 longer ones. Remove any limit on the depth: a way can take over 150 turns."
            ),
            Self::FarTargets => {
                "It copes only while the search is small. Mark each code as seen when it is \
                 queued, in a set or an array, and check the room in the queue and the depth of \
                 any recursion."
            }
            Self::FirstWayFound => {
                "Its answers are never too small, but too large even with nothing in the way. A \
                 depth-first search does that: codes must leave the queue oldest first."
            }
            Self::NearlyShortest => {
                "It finds a way round the blockages, but not always the shortest. A greedy search \
                 does that, and so does an A* that overestimates, or that closes a code when it is \
                 first seen and not when it leaves the queue."
            }
        };
        f.write_str(text)
    }
}
