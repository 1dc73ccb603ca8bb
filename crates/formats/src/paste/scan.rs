//! Goes through a paste, and keeps track of its brackets, its headings and the names of its values.

use std::collections::VecDeque;
use std::ops::Range;

use ninja_safe_core::SafeBuilder;

use super::cases::{Cases, List, REMEMBERED, Target};
use super::syntax;
use super::token::{Kind, Token};
use super::words::{EXAMPLE, MAKES_STRING, REMARKS, Role, SOLVES, Word};
use crate::context::Context;
use crate::error::Result;

/// How many lines may lie between a heading and its example.
pub(super) const EXAMPLE_LINES: u64 = 5;
const MAX_DEPTH: usize = 256;

/// What an open bracket holds.
#[derive(Clone)]
pub(super) enum Bracket {
    /// The arguments of this function.
    Call(Word),
    /// A longer string, or an aside in round brackets.
    Prose,
    Other,
}

impl Bracket {
    pub(super) fn callee(&self) -> Option<&Word> {
        if let Self::Call(callee) = self { Some(callee) } else { None }
    }
}

/// A name that is being given a value, which is the next list or code.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) name: Token<'a>,
    pub(super) role: Role,
    /// Whether nothing stands between it and its value that could change a code.
    pub(super) is_direct: bool,
}

#[derive(Clone)]
pub(super) enum Value {
    List(List),
    Target(Target),
}

#[derive(Default)]
pub(super) struct Scan<'a> {
    pub(super) cases: Cases,
    pub(super) brackets: Vec<Bracket>,
    pub(super) label: Option<Label<'a>>,
    pub(super) names: VecDeque<(&'a [u8], Value)>,
    /// The lines of the example that a heading introduced, and whether that was in another script.
    pub(super) example: Range<u64>,
    pub(super) is_translation: bool,
    /// Whether an explanation or a note is under way.
    pub(super) in_remarks: bool,
    /// The last list that may be either data or a solution's own.
    pub(super) doubtful_list: Option<List>,
    /// The line of a `deadends =` that no list has followed.
    pub(super) missing_list: Option<u64>,
    /// The last function that was called with a case.
    pub(super) solver: Option<Word>,
    /// The line and the indent of a function that has a value's name among its parameters.
    pub(super) function: Option<(u64, usize)>,
    /// The last line that tests something else.
    pub(super) other_test: u64,
    /// Codes in prose, each of which must turn out to be some case's target.
    pub(super) mentions: Vec<Token<'a>>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(context: &Context) -> Self {
        let mut scan = Self::default();
        scan.cases.needs_targets = context.wants_targets();
        scan
    }

    /// Reads a list, a name, a code or any one token, and gives the token after it.
    pub(super) fn step(&mut self, token: Token<'a>) -> Result<Token<'a>> {
        self.brackets.resize(token.depth, Bracket::Other);
        self.label = self.label.and_then(|label| label.reaching(token));
        self.track_function(token);
        // C++'s `string target{"0202"}`.
        let is_initialiser = token.kind == Kind::Open('{') && self.role() == Role::Target;
        if let Some(after) = syntax::empty_list(token) {
            return self.list(SafeBuilder::new(&token.source.context.lock), token, after);
        } else if !is_initialiser && syntax::opens_list(token, self.role() == Role::List) {
            let (codes, after) = syntax::list(token)?;
            return self.list(codes, token, after);
        }
        let bracket = match token.kind {
            Kind::Word | Kind::String => return self.word(token),
            Kind::OpenComment => return Err(token.refusal("found a comment that is never closed")),
            Kind::Other('\0') => return Err(token.refusal("found binary data, expected text")),
            Kind::Open(_) if token.depth >= MAX_DEPTH => {
                return Err(token.refusal("found brackets nested past the limit of 256"));
            }
            Kind::Open('(') if token.is_attached && token.last_text.is_ascii() => {
                Bracket::Call(Word::new(token.last_text))
            }
            Kind::Open('(' | '"') => Bracket::Prose,
            _ => Bracket::Other,
        };
        self.brackets.push(bracket);
        Ok(token.next())
    }

    /// Reads a heading, a binding, the name of a value, or else a word that may be a code.
    fn word(&mut self, name: Token<'a>) -> Result<Token<'a>> {
        let (word, next) = (name.word(), name.next());
        let is_title = next.kind == Kind::Colon || next.is_first || next.is_number();
        if word.is(EXAMPLE) && (is_title || name.is(">>> given")) {
            self.example = name.line..name.line + EXAMPLE_LINES;
            self.in_remarks &= !name.is_first && !next.is_number();
            self.is_translation = !name.text.is_ascii();
        } else if word.is(REMARKS) && is_title {
            (self.example, self.in_remarks) = (0..0, true);
        }
        if is_title && (word.is(EXAMPLE) || word.is(REMARKS)) && self.in_prose(name) {
            self.label = None;
            return Ok(next);
        }
        // `if code == target:` binds nothing.
        let is_operand = name.last == Kind::Compare || name.follows("in") && !name.is_first;
        // Nor does `deadends[0] = code`, though C declares an array so.
        let is_item = name.is_first && next.kind == Kind::Open('[');
        let Some(mut value) = syntax::binding(name).filter(|_| !is_operand && !is_item) else {
            return match self.value_of(name).cloned() {
                Some(value) => self.variable(name, value),
                None => self.code(name),
            };
        };
        let role = word.role();
        if next.kind == Kind::Equals {
            if role == Role::List && name.is_name() {
                self.missing_list = Some(name.line);
            }
            match self.value_of(name).map(|old| (old, self.is_set_to_itself(name, value))) {
                Some((old, Some(is_same))) => old.check_use(name, is_same)?,
                _ => self.names.retain(|(known, _)| *known != name.text),
            }
        }
        // In `deadends = string{"0201"}` the first name is the one that counts.
        if role != Role::Unknown || self.label.is_none() || value.at != next.at {
            self.label = Some(Label::new(name));
        }
        // The value comes next even if the line ends, or the name stands right before it.
        value.last = Kind::Equals;
        Ok(value)
    }

    pub(super) fn value_of(&self, name: Token<'_>) -> Option<&Value> {
        let found = self.names.iter().find(|(known, _)| name.is_name() && *known == name.text);
        found.map(|(_, value)| value)
    }

    pub(super) fn bind(&mut self, name: &'a [u8], value: Value) {
        self.names.retain(|(known, _)| *known != name);
        self.names.truncate(REMEMBERED - 1);
        self.names.push_front((name, value));
    }

    pub(super) fn role(&self) -> Role {
        self.label.map_or(Role::Unknown, |label| label.role)
    }

    /// The function among whose arguments a token stands.
    pub(super) fn callee(&self, token: Token<'_>) -> Option<&Word> {
        self.brackets.get(token.depth.checked_sub(1)?)?.callee()
    }

    pub(super) fn is_solver(&self, callee: &Word) -> bool {
        callee.has(SOLVES) || Some(callee) == self.solver.as_ref()
    }

    /// Whether a token is outside the brackets that programs use.
    pub(super) fn in_prose(&self, token: Token<'_>) -> bool {
        token.depth == 0 || matches!(self.brackets.get(token.depth - 1), Some(Bracket::Prose))
    }
}

impl Value {
    /// Refuses a use that is not harmless, unless the value may be a solution's own.
    pub(super) fn check_use(&self, name: Token<'_>, is_harmless: bool) -> Result<()> {
        let (Self::List(List { is_data, line, .. })
        | Self::Target(Target { is_labelled: is_data, line, .. })) = self;
        let message = || format!("found a use of {{}} that may change the value from line {line}");
        if is_harmless || !is_data { Ok(()) } else { Err(name.refusal(&message())) }
    }
}

impl<'a> Label<'a> {
    pub(super) fn new(name: Token<'a>) -> Self {
        Self { name, role: name.word().role(), is_direct: true }
    }

    /// The label as it stands at this token, if it reaches that far. It passes over types and
    /// constructors, but not over prose or operators.
    fn reaching(self, token: Token<'_>) -> Option<Self> {
        let is_inside = token.depth > self.name.depth;
        let goes_on = is_inside || token.last == Kind::Equals || token.kind == Kind::Open('{');
        let reaches = match token.kind {
            _ if token.depth < self.name.depth || token.is_first && !goes_on => false,
            Kind::Word => token.last != Kind::Word || token.follows("new"),
            Kind::Comma => is_inside && matches!(self.role, Role::Start | Role::Lock),
            Kind::Open('"') => false,
            Kind::String | Kind::Open(_) | Kind::Close(_) | Kind::Dot => true,
            kind => matches!(kind, Kind::Other('<' | '>' | '!' | '%')),
        };
        let is_call = token.last == Kind::Word && matches!(token.kind, Kind::Open('(' | '['));
        let is_direct = self.is_direct && (!is_call || Word::new(token.last_text).is(MAKES_STRING));
        reaches.then_some(Self { is_direct, ..self })
    }
}
