//! One safe as a user gives it. Each front fills a description in, and only here does text become
//! a safe.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use ninja_safe_core::{Blockage, Budget, Code, CostRule, Lock, Rules, SafeBuilder, Selection};
use ninja_safe_formats::{self as formats, Format, GridOptions, Options, Purpose, Subject};

use crate::corners::Corners;
use crate::{Case, Error, Field, Goal, Input, Limit, LoadedSafe, Remedy, Result, Tables, guarded};

/// What holds for every safe of a request, however each is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The lock. If `None`, a safe may name its own, and otherwise has `10^4`.
    pub lock: Option<Lock>,
    /// The start, as it was typed. If `None`, a safe may name its own, and otherwise has all zeros.
    pub start: Option<String>,
    /// The format of the inputs. If `None`, each is recognised from its first lines.
    pub format: Option<Format>,
    /// Whether there may be several starts or targets, as lists or patterns. Work that has no
    /// meaning for those leaves this off, and they are refused.
    pub routes: bool,
    /// Whether a move of several wheels is blocked wherever making only some of its terms would
    /// land on a blocked code.
    pub no_corner_cutting: bool,
    /// As [`lock`](Self::lock), for one of over 2^30 codes. Most work refuses that.
    pub huge_lock: Option<Rules>,
    /// What each search of a huge lock may spend.
    pub budget: Budget,
    /// How a maze, a map, a picture or an array is read.
    pub grid: GridOptions,
    /// The map of every scenario. If `None`, each has the file beside it that its lines name.
    pub map: Option<Input>,
    /// Whether all codes are written as numbers joined by dashes, as a grid's always are.
    pub dashed: bool,
    /// Whether rows have been begun without a column for costs, so that a scenario's cases are refused.
    pub hides_costs: bool,
    /// Is told the name of each grid that has no start: none is marked, and its first cell is a wall.
    pub on_missing_start: Option<fn(&str)>,
    /// Is told each file that is read because an input names it, and may refuse it.
    pub on_named_file: Option<fn(&Path) -> io::Result<()>>,
}

impl Reading {
    /// The same for a reader of one input.
    pub fn options(&self, purpose: Purpose) -> Options {
        let mut options = Options::new(purpose);
        options.format = self.format;
        options.lock = self.lock.clone();
        options.huge_lock = self.huge_lock.clone();
        (options.routes, options.hides_costs) = (self.routes, self.hides_costs);
        (options.grid, options.maps) = (self.grid.clone(), Some(Input::maps(self)));
        options.start = self.typed_start().map(Cow::into_owned);
        options
    }

    /// The start's text. On a board of lights, its rows may have been typed apart.
    pub(crate) fn typed_start(&self) -> Option<Cow<'_, str>> {
        let text = self.start.as_deref()?.trim();
        let joined = text.replace(|gap: char| gap.is_whitespace() || ",;/".contains(gap), "");
        let is_board =
            |rules: &Rules| joined.len() == rules.wheel_count() && rules.board().is_some();
        Some(if self.rules().is_some_and(is_board) { joined.into() } else { text.into() })
    }

    /// The start as a code of `lock`, if one was given.
    ///
    /// # Errors
    ///
    /// If it is no code of that lock.
    pub fn start(&self, lock: &Lock) -> Result<Option<Code>> {
        self.typed_start().map(|start| code(lock, &start, Field::Start)).transpose()
    }

    fn starts(&self, lock: &Lock) -> Result<Option<Selection>> {
        self.typed_start().map(|starts| self.ends(lock, &starts, Field::Start)).transpose()
    }

    /// Reads starts or targets as they were typed.
    fn ends(&self, lock: &Lock, text: &str, field: Field) -> Result<Selection> {
        let ends = formats::parse_selection(text, lock);
        match ends.map_err(|error| Error::typed(field, &error))? {
            ends if self.routes || ends.single().is_some() => Ok(ends),
            _ => {
                Err(Error::request("found several codes, but this work takes only one")
                    .in_field(field))
            }
        }
    }

    /// The starts that were given for a stored safe, whose lock must not contradict the given one.
    pub(crate) fn starts_of_stored(&self, name: &str, lock: &Lock) -> Result<Option<Selection>> {
        match self.rules() {
            Some(given) if given != lock.rules() => {
                let given = given.in_brief();
                let reason = format!("the safe {name:?} has the lock {lock}, and not {given}");
                Err(Error::request(reason).with(Remedy::Input(formats::Remedy::SetLock)))
            }
            _ => self.starts(lock),
        }
    }
}

/// One safe, and perhaps a target. The default is `10^4` with nothing blocked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Description {
    /// The lock, the start, and how to read `inputs`.
    pub reading: Reading,
    /// Codes, patterns and blocked turns, between commas or spaces.
    pub blocked: String,
    /// Inputs that each hold one safe. All that they and `blocked` have is blocked together.
    pub inputs: Vec<Input>,
    /// The safe's name in the table file, in place of both.
    pub set: Option<String>,
    /// The target, as it was typed. It takes the place of any that `inputs` have.
    pub target: Option<String>,
    /// What each move costs. If `None`, the input's format may say, and otherwise each costs one.
    pub costs: Option<CostRule>,
    /// The most codes that the lock may have. A lock that is given is checked before anything is read.
    pub limit: Option<Limit>,
}

impl Description {
    /// Reads [`blocked`](Self::blocked).
    ///
    /// # Errors
    ///
    /// If any of it is no blockage of `lock`.
    pub fn blockages(&self, lock: &Lock) -> Result<Vec<Blockage>> {
        let blockages = formats::parse_blockages(&self.blocked, lock);
        blockages.map_err(|error| Error::typed(Field::Blocked, &error))
    }

    /// The safe, ready for questions, with its target if it has one.
    ///
    /// # Errors
    ///
    /// If any part is wrong, or the input does not hold exactly one safe.
    pub fn load(&self, tables: &mut Tables) -> Result<Case<LoadedSafe>> {
        self.load_for(Purpose::BlockagesAndTarget, tables)
    }

    /// As [`load`](Self::load), for work that needs a target.
    ///
    /// # Errors
    ///
    /// As `load`, or if there is no target.
    pub fn load_with_target(&self, tables: &mut Tables) -> Result<(Case<LoadedSafe>, Goal)> {
        let case = self.load_for(Purpose::Cases, tables).map_err(|error| {
            use formats::Remedy::{GiveTarget, ReadAsCodes};
            // A case that lacks its target is a fault of the input, and not of the request.
            let has_only_codes =
                matches!(error.remedy(), Some(Remedy::Input(ReadAsCodes | GiveTarget)));
            if has_only_codes && error.case_name().is_none() { no_target() } else { error }
        })?;
        let goal = case.goal().ok_or_else(no_target)?;
        Ok((case, goal))
    }

    /// As [`load`](Self::load), for work that has no use for the input's target, even a wrong one.
    ///
    /// # Errors
    ///
    /// As `load`.
    pub fn load_safe(&self, tables: &mut Tables) -> Result<Case<LoadedSafe>> {
        self.load_for(Purpose::Blockages, tables)
    }

    fn load_for(&self, purpose: Purpose, tables: &mut Tables) -> Result<Case<LoadedSafe>> {
        let purpose = if self.target.is_some() { Purpose::Blockages } else { purpose };
        let check = |lock: &Lock| self.limit.map_or(Ok(()), |limit| limit.check(lock));
        let given = self.reading.lock.as_ref().map_or(Ok(()), check);
        given.map_err(|error| error.in_field(Field::Lock))?;
        let mut case = self.find(purpose, tables)?.try_map(|subject| tables.load(&subject))?;
        if self.reading.dashed {
            case.safe = case.safe.dashed();
        }
        check(case.safe.lock())?;
        if let Some(text) = &self.target {
            let targets = self.reading.ends(case.safe.lock(), text, Field::Target)?;
            case.target = targets.first();
            case.ends.targets = Some(targets).filter(|targets| targets.single().is_none());
        }
        case.with_routes(self.costs.as_ref())
    }

    /// The safe in full, or by its name.
    pub(crate) fn find(&self, purpose: Purpose, tables: &mut Tables) -> Result<Case<Subject>> {
        guarded(|| {
            if self.reading.grid.is_set() && self.inputs.is_empty() {
                return Err(no_grid());
            }
            if let Some(set) = &self.set {
                let starts = self.reading.starts_of_stored(set, &tables.lock_of(set)?)?;
                let mut subject = Subject::Stored { set: set.clone(), start: None };
                Corners::of(&self.reading).apply(&mut subject, tables)?;
                return Case::new(Some(set.clone()), subject).with_starts(starts);
            }
            if !self.inputs.is_empty() {
                return self.join_inputs(purpose, tables);
            }
            if let Some(rules) = &self.reading.huge_lock {
                return Err(Error::too_large(self.typed_huge(rules)?));
            }
            let lock = self.reading.lock.clone().unwrap_or_default();
            let mut builder = SafeBuilder::new(&lock);
            self.blockages(&lock)?.into_iter().try_for_each(|blockage| builder.add(blockage))?;
            let mut subject = Subject::Given(builder.finish(Code::ZERO)?);
            Corners::of(&self.reading).apply(&mut subject, tables)?;
            Case::new(None, subject).with_starts(self.reading.starts(&lock)?)
        })
    }
}

pub(crate) fn no_grid() -> Error {
    Error::request("found no maze, map, picture or array, but options for one")
        .in_field(Field::Grid)
}

pub(crate) fn no_target() -> Error {
    Error::request("no target is given").in_field(Field::Target).with(Remedy::GiveTarget)
}

fn code(lock: &Lock, text: &str, field: Field) -> Result<Code> {
    lock.code(text.trim()).map_err(|error| {
        let remedy = formats::Remedy::for_bad_code(lock).map(Remedy::Input);
        Error::from(error).in_field(field).with(remedy)
    })
}
