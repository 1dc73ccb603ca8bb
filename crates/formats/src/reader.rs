//! Streams the cases of one input.

use std::io::Read;
use std::mem;
use std::sync::Arc;

use ninja_safe_core::{Code, Lock, SafeBuilder};

use crate::begin::{begin, begin_binary};
use crate::case::{Naming, Origin, Parsed, Subject};
use crate::codes::{Codes, Padding};
use crate::context::{Context, only_one};
use crate::error::{Error, Fault, NO_LINE, Remedy, Result};
use crate::fields::{MAX_NAME, Sets};
use crate::grid::scenario;
#[cfg(feature = "parquet")]
use crate::parquet;
use crate::text::Text;
use crate::{Binary, Case, Ends, Options, csv, huge, jsonl, ninja, paste, uva};

/// The cases of one input, as [`Draft`]s. It ends after an error.
///
/// Memory follows the largest case, not the input.
pub struct Reader {
    pub(crate) context: Arc<Context>,
    pub(crate) text: Text,
    pub(crate) state: State,
    pub(crate) count: u64,
}

pub(crate) enum State {
    Ninja(ninja::Cases),
    Uva(uva::Cases),
    Paste(paste::Cases),
    Jsonl(jsonl::Objects),
    Csv(csv::Rows),
    Scenario(scenario::Lines),
    #[cfg(feature = "parquet")]
    Parquet(parquet::Rows),
    Codes,
    Huge(huge::Cases),
    /// The input's one case, read whole.
    Whole(Box<Parsed>),
    Done,
}

/// A case that has been found but perhaps not yet read in full.
pub struct Draft {
    pub(crate) context: Arc<Context>,
    pub(crate) number: u64,
    pub(crate) line: u64,
    pub(crate) body: Body,
}

pub(crate) enum Body {
    Parsed(Parsed),
    Ninja(ninja::Unparsed),
    Json(Vec<u8>),
    Csv(csv::Row),
    Scenario(Box<scenario::Line>),
    Broken(Fault),
}

impl Reader {
    /// Begins to read `source`. `input` is its file name, which messages and unnamed cases use,
    /// and whose extension tells where a spreadsheet may have stripped leading zeros.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is empty, or its format cannot be told. A grid is read at once.
    pub fn new(
        input: &str,
        source: impl Read + Send + 'static,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut context = Context::new(input, options);
        let mut text = Text::default();
        let state = match Binary::peek(source) {
            Ok((None, source)) => Text::decode(source).and_then(|decoded| {
                text = decoded;
                begin(&mut text, &context)
            }),
            Ok((Some(kind), source)) => {
                context.has_rows = kind == Binary::Parquet;
                begin_binary(kind, source, &context)
            }
            Err(error) => Err(Fault::io(1, &error)),
        };
        let state = state.map_err(|fault| fault.within(&context))?;
        Ok(Self { context: context.into(), text, state, count: 0 })
    }

    /// Begins to read a Parquet file, a row group at a time. [`new`](Self::new) would hold it whole.
    ///
    /// # Errors
    ///
    /// If it is damaged, or lacks the columns.
    #[cfg(feature = "parquet")]
    pub fn parquet(input: &str, file: std::fs::File, options: &Options) -> Result<Self, Error> {
        let context = Context { has_rows: true, ..Context::new(input, options) };
        let state =
            crate::begin::check_no_grid(&context).and_then(|()| parquet::open(file, &context));
        let state = state.map_err(|fault| fault.within(&context))?;
        Ok(Self { context: context.into(), text: Text::default(), state, count: 0 })
    }

    /// Whether the input is a grid that marks no start, none is given, and its first cell is a wall.
    pub fn lacks_start(&self) -> bool {
        let State::Whole(case) = &self.state else { return false };
        let is_walled =
            matches!(&case.subject, Subject::Given(safe) if safe.is_blocked(safe.start()));
        is_walled && case.origin != Origin::List && self.context.options.start.is_none()
    }

    /// Whether the next case may have to wait for the source. Show the answers so far first.
    pub fn is_drained(&self) -> bool {
        self.text.is_drained()
    }

    fn next_body(&mut self) -> Result<Option<(Body, u64)>> {
        fn wrap<T>(next: Option<(T, u64)>, body: impl Fn(T) -> Body) -> Option<(Body, u64)> {
            next.map(|(next, line)| (body(next), line))
        }
        let (text, context) = (&mut self.text, &*self.context);
        Ok(match &mut self.state {
            State::Ninja(cases) => wrap(cases.next(text, &context.lock)?, Body::Ninja),
            State::Uva(cases) => wrap(cases.next(text, context)?, Body::Parsed),
            State::Paste(cases) => wrap(cases.next(text, context)?, Body::Parsed),
            State::Jsonl(objects) => {
                text.reuse(&context.spare);
                wrap(objects.next(text, context.options.keep_going)?, Body::Json)
            }
            State::Csv(rows) => {
                wrap(rows.next(text, context)?, |row| row.map_or_else(Body::Broken, Body::Csv))
            }
            State::Codes => {
                self.state = State::Done;
                Some((Body::Parsed(read_codes(text, context)?), 1))
            }
            State::Huge(cases) => wrap(cases.next(text, context)?, Body::Broken),
            State::Scenario(lines) => wrap(lines.next(text, context)?, |line| {
                line.map(Box::new).map_or_else(Body::Broken, Body::Scenario)
            }),
            #[cfg(feature = "parquet")]
            State::Parquet(rows) => wrap(rows.next()?, Body::Json),
            State::Whole(_) | State::Done => match mem::replace(&mut self.state, State::Done) {
                State::Whole(case) => Some((Body::Parsed(*case), NO_LINE)),
                _ => None,
            },
        })
    }
}

fn read_codes(text: &mut Text, context: &Context) -> Result<Parsed> {
    let mut codes = Codes::new(Padding::for_input(&context.input));
    let mut blockages = SafeBuilder::new(&context.lock);
    codes.skip_heading(text, &context.lock)?;
    codes.block_all(text, &mut blockages)?;
    let safe = context.safe(blockages, Code::ZERO, 1)?;
    Ok(Parsed { name: Naming::Stem, ..Parsed::numbered(safe, None) })
}

impl Iterator for Reader {
    type Item = Result<Draft, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_body().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.state = State::Done;
        }
        self.count += 1;
        // Threads that share a reference count slow each other down, so few drafts share one.
        if self.count.is_multiple_of(64) {
            self.context = Arc::new(self.context.unshared());
        }
        let (context, number) = (self.context.clone(), self.count);
        Some(match next? {
            Ok((body, line)) => Ok(Draft { context, number, line, body }),
            Err(fault) => Err(fault.within(&context)),
        })
    }
}

impl Draft {
    /// Roughly the bytes of memory that this holds.
    pub fn footprint(&self) -> usize {
        size_of::<Self>()
            + match &self.body {
                Body::Parsed(Parsed { subject: Subject::Given(safe), ends, .. }) => {
                    safe.footprint() + ends.footprint()
                }
                Body::Parsed(_) | Body::Broken(_) => 0,
                Body::Ninja(unparsed) => unparsed.footprint(),
                Body::Json(object) => object.len(),
                Body::Csv(row) => row.footprint(),
                // Its map is shared, but searching it is far more work than its text.
                Body::Scenario(_) => 4096,
            }
    }

    /// The fields of [`Options::carry`], exactly as they were typed, even if the case is wrong.
    /// One is `None` if a JSON object lacks it, or the text is too broken to tell.
    #[inline]
    pub fn carried(&self) -> Vec<Option<String>> {
        match (&self.body, &self.context.options.carry[..]) {
            (_, []) => Vec::new(),
            (Body::Json(object), names) => jsonl::fields(object, names),
            (Body::Csv(row), _) => row.carried(),
            (Body::Scenario(line), names) => line.carried(names),
            (_, names) => vec![None; names.len()],
        }
    }

    fn own_name(&self) -> Option<String> {
        let name = match &self.body {
            Body::Json(object) => jsonl::fields(object, &["name".into()]).pop()?,
            Body::Csv(row) => row.name(),
            _ => None,
        };
        name.filter(|name| !name.trim().is_empty() && name.len() <= MAX_NAME)
    }

    /// Reads the case, which must not name a stored safe.
    ///
    /// # Errors
    ///
    /// If its text is wrong.
    pub fn parse(self) -> Result<Case, Error> {
        self.parse_with(|_| {
            Err("found the name of a stored safe, but there is no table file".into())
        })
    }

    /// Reads the case. If it names a stored safe, `lock_of` gives that safe's lock or a message.
    ///
    /// # Errors
    ///
    /// If its text is wrong, or `lock_of` fails.
    pub fn parse_with(
        self,
        mut lock_of: impl FnMut(&str) -> Result<Lock, String>,
    ) -> Result<Case, Error> {
        let parsed = match self.body {
            Body::Parsed(parsed) => Ok(parsed),
            Body::Ninja(unparsed) => unparsed.parse(&self.context, self.line),
            Body::Json(ref object) => {
                let parsed = jsonl::parse(object, self.line, &self.context, &mut lock_of)
                    .map_err(|fault| Fault { case: self.own_name().map(Box::from), ..fault });
                if let Body::Json(object) = self.body {
                    self.context.spare.keep(object);
                }
                parsed
            }
            Body::Csv(ref row) => row
                .parse(self.line, &self.context, &mut lock_of)
                .map_err(|fault| Fault { case: self.own_name().map(Box::from), ..fault }),
            Body::Scenario(line) => line.parse(self.line, &self.context, &mut lock_of),
            Body::Broken(fault) => Err(fault),
        };
        let Self { context, number, line, .. } = self;
        let parsed = parsed.and_then(|parsed| settle_ends(parsed, &context, line, &mut lock_of));
        let Parsed { name, subject, target, ends, origin } = parsed.map_err(|mut fault| {
            fault.case.get_or_insert_with(|| context.numbered(number).into());
            fault.within(&context)
        })?;
        let name = match name {
            Naming::Own(name) => name,
            Naming::Numbered => context.numbered(number),
            Naming::Stem => context.stem.clone(),
        };
        let (is_grid, cuts_corners) = (origin != Origin::List, origin != Origin::Map);
        let input = context.input.clone();
        Ok(Case { name, subject, target, ends, input, line, is_grid, cuts_corners })
    }
}

/// Gives a case the starts that the caller imposes, and drops the targets that it has no use for.
#[inline]
fn settle_ends(mut parsed: Parsed, context: &Context, line: u64, sets: Sets<'_>) -> Result<Parsed> {
    let Parsed { subject, target, ends, .. } = &mut parsed;
    if !context.keeps_targets() {
        (*target, ends.targets) = (None, None);
    }
    if context.options.start.is_some() {
        ends.starts = context.imposed_starts(&subject.lock(sets, line)?, line)?;
    }
    ends.starts.take_if(|starts| starts.single().is_some());
    match ends {
        _ if context.options.routes => Ok(parsed),
        Ends { starts: Some(_), .. } => {
            Err(Fault::new(line, only_one("start")).with(Remedy::SetStart))
        }
        Ends { targets: Some(targets), .. } if targets.single().is_none() => {
            Err(Fault::new(line, only_one("target")))
        }
        _ => Ok(parsed),
    }
}
