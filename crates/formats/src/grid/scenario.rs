//! A scenario of the Moving AI benchmarks. Each line names a map, and gives a start and a target
//! on it as x (the column) and y (the row).

use std::fmt;
use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use ninja_safe_core::{CostRule, excerpt};

use crate::case::{Origin, Parsed, Subject};
use crate::characters::is_space;
use crate::context::Context;
use crate::error::{Fault, Remedy, Result};
use crate::fields::{Sets, is_same_name};
use crate::text::Text;
use crate::word::count;
use crate::{Options, Purpose, Reader};

/// The fields of a line, by the names under which they can be carried.
const FIELDS: [&str; 9] =
    ["bucket", "map", "width", "height", "start_x", "start_y", "goal_x", "goal_y", "length"];

/// `Options` holds one, and was released as safe to unwind.
type Open = dyn Fn(&str, &str) -> io::Result<Box<dyn Read + Send>> + Send + Sync + RefUnwindSafe;

/// Opens the maps that scenarios name, since this crate knows nothing of files.
#[derive(Clone)]
pub struct Maps(Arc<Open>);

impl Maps {
    /// `open` is given the scenario's name, and the map's without its folders.
    pub fn new(
        open: impl Fn(&str, &str) -> io::Result<Box<dyn Read + Send>>
        + Send
        + Sync
        + RefUnwindSafe
        + 'static,
    ) -> Self {
        Self(Arc::new(open))
    }
}

impl fmt::Debug for Maps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Maps")
    }
}

pub(crate) struct Lines {
    /// The name and the safe of the last line's map.
    map: Option<(String, Subject)>,
    costs: Arc<CostRule>,
}

/// One line, and its map.
pub(crate) struct Line {
    fields: Vec<String>,
    map: Subject,
    costs: Arc<CostRule>,
}

impl Lines {
    pub(crate) fn new(text: &mut Text, context: &Context) -> Result<Self> {
        if context.wants_targets() && (!context.options.routes || context.options.hides_costs) {
            let message = match context.options.routes {
                true => "found a scenario in a pipe, where its format, scen, must be named",
                false => "found a scenario, whose cases have costs that this work would not show",
            };
            let remedy = context.options.routes.then_some(Remedy::SetFormat);
            return Err(Fault::new(text.line(), message).with(remedy));
        }
        if let Some(name) = context.options.carry.iter().find(|name| field(name).is_none()) {
            let expected = format!("a field of a scenario to carry: {}", FIELDS.join(", "));
            return Err(Fault::found(text.line(), name.as_bytes(), expected));
        }
        text.skip(is_space)?;
        if text.want(8)?.starts_with(b"version") {
            text.next_line()?;
        }
        Ok(Self { map: None, costs: Arc::new(CostRule::Length) })
    }

    /// The next line and its number. The inner error is that of a line which could be passed over.
    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Result<Line>, u64)>> {
        text.progress();
        while let Some((bytes, line)) = text.next_line()? {
            let words = String::from_utf8_lossy(bytes);
            let words = words.split(is_space).filter(|word| !word.is_empty());
            let mut fields: Vec<_> = words.map(String::from).collect();
            match fields.len() {
                0 => continue,
                // Files that were joined each bring their first line.
                2 if fields[0] == "version" => continue,
                1..9 => {
                    let expected = format!("the nine fields {}", FIELDS.join(", "));
                    return Ok(Some((Err(Fault::found(line, bytes, expected)), line)));
                }
                // The map's name may have spaces.
                len => {
                    let name = fields[1..len - 7].join(" ");
                    fields.splice(1..len - 7, [name]);
                }
            }
            let map = self.map(&fields[1], line, context)?;
            return Ok(Some((Ok(Line { fields, map, costs: self.costs.clone() }), line)));
        }
        Ok(None)
    }

    fn map(&mut self, path: &str, line: u64, context: &Context) -> Result<Subject> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let last = self.map.as_ref().filter(|(last, _)| last == name).map(|(_, map)| map);
        if let Some(map) = context.options.safe.as_ref().or(last) {
            return Ok(map.clone());
        }
        let maps = context.options.maps.as_ref().ok_or(io::ErrorKind::NotFound.into());
        let source = maps.and_then(|maps| maps.0(&context.input, name)).map_err(|error| {
            let message = format!("cannot read the map {} beside it: {error}", excerpt(name));
            Fault::new(line, message).with(Remedy::GiveMap)
        })?;
        let Options { lock, grid, .. } = context.options.clone();
        let options = Options { lock, grid, routes: true, ..Options::new(Purpose::Blockages) };
        let case = Reader::new(name, source, &options)
            .and_then(|mut reader| reader.next().map(|draft| draft?.parse()).transpose());
        let case = case.map_err(|error| Fault {
            kind: error.kind(),
            ..Fault::new(line, format!("its map {error}")).with(error.remedy())
        })?;
        let case = case.filter(|case| case.is_grid);
        let case = case.ok_or_else(|| Fault::new(line, format!("{} is no map", excerpt(name))))?;
        Ok(self.map.insert((name.into(), case.subject)).1.clone())
    }
}

fn field(name: &str) -> Option<usize> {
    FIELDS.iter().position(|field| is_same_name(field, name))
}

impl Line {
    pub(crate) fn carried(&self, names: &[String]) -> Vec<Option<String>> {
        names.iter().map(|name| Some(self.fields[field(name)?].clone())).collect()
    }

    pub(crate) fn parse(&self, line: u64, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
        let lock = self.map.lock(sets, line)?;
        let number = |at: usize| {
            let text = self.fields[at].as_bytes();
            count(text)
                .ok_or_else(|| Fault::found(line, text, format!("a number as {}", FIELDS[at])))
        };
        let (width, height) = (number(2)?, number(3)?);
        if !lock.slots().map(u64::from).eq([height, width].into_iter().filter(|&len| len != 1)) {
            let found = format!("a case for a map of {height} rows and {width} columns");
            let message = format!("found {found}, but the map has the lock {lock}");
            return Err(Fault::new(line, message).with(Remedy::GiveMap));
        }
        let cell = |x: u64, y: u64| {
            // An axis of one cell has no wheel.
            let axes = [(y, height), (x, width)].into_iter().filter(|&(_, len)| len != 1);
            let code = lock.code_at(axes.map(|(slot, _)| slot as u32));
            let outside = || format!("found x {x} and y {y}, which is outside the map");
            code.filter(|_| x < width && y < height).ok_or_else(|| Fault::new(line, outside()))
        };
        let start = cell(number(4)?, number(5)?)?;
        let start = context.imposed_start(&lock, line)?.unwrap_or(start);
        let target = Some(cell(number(6)?, number(7)?)?);
        let subject =
            self.map.clone().with_start(start).map_err(|error| Fault::new(line, error))?;
        let mut case = Parsed { origin: Origin::Grid, ..Parsed::of(subject, target) };
        case.ends.costs = context.keeps_targets().then(|| self.costs.clone());
        Ok(case)
    }
}
