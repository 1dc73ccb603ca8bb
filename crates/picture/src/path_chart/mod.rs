//! The way to one target: a row for each code on it, and a column for each wheel.

mod rows;
mod wheel_column;

use ninja_safe_core::{
    Blockage, Code, Explanation, Lock, Progress, Route, Router, Safe, Selection,
};

use self::rows::{Row, rows};
use self::wheel_column::{CULPRIT, PATH, WRAP, WheelColumn, cross, dashed};
use crate::Error;
use crate::scene::{Picture, Style};
use crate::words::{self, counted};

const MARGIN: f64 = 20.0;
const TOP: f64 = 132.0;
const LINE: f64 = 20.0;
/// The characters of a line in a list, and the lines after which a list is cut short.
const LIST_WIDTH: usize = 100;
const LIST_LINES: usize = 40;
/// The characters that the lock may take under the title.
const LOCK_ROOM: usize = 48;
/// The most codes of a second path that a reader would compare with the first.
const COMPARED_CODES: usize = 40;

/// A path, large enough to read, with the culprits that force it.
///
/// ```
/// use ninja_safe_core::{Lock, Safe};
/// use ninja_safe_picture::PathChart;
///
/// let lock = Lock::default();
/// let safe = Safe::parse(&lock, ["0001"])?;
/// let svg = PathChart::search(&safe, lock.code("0002")?)?.draw().svg()?;
/// assert!(svg.contains(">1002<") && svg.contains(">0001<"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PathChart {
    name: Option<String>,
    lock: Lock,
    /// `None` where there are several and no way.
    start: Option<Code>,
    target: Option<Code>,
    /// Empty if there is no way.
    path: Vec<Code>,
    /// The path that other commands print, if it is another, so that neither is taken for wrong.
    usual_path: Vec<Code>,
    headline: String,
    /// What follows the lock under the title, and what stands below the key.
    remark: String,
    note: Option<String>,
    culprits: Vec<Blockage>,
    lifted: Vec<Blockage>,
}

impl PathChart {
    /// The chart of the way that an explanation's steps take, with its culprits if it has them.
    pub fn new(explanation: Explanation) -> Self {
        let why = &explanation;
        let remark = match why.free_turns {
            u32::MAX => "There is no way even with nothing blocked.".into(),
            _ if !why.has_blockages => "Nothing is blocked.".into(),
            turns => format!("With nothing blocked it takes {}.", counted(turns as usize, "turn")),
        };
        let path = why.path_of_steps();
        let is_listed = path != why.path && path.len() <= COMPARED_CODES;
        Self {
            name: None,
            start: Some(why.start),
            target: Some(why.target),
            path,
            usual_path: if is_listed { why.path.clone() } else { Vec::new() },
            headline: why.headline().trim_end_matches('.').into(),
            remark,
            note: note_on_culprits(why),
            lifted: why.lifted().collect(),
            culprits: explanation.culprits.unwrap_or_default(),
            lock: explanation.lock,
        }
    }

    /// The chart of the best way from any of the starts to any of the targets. It has no culprits.
    ///
    /// # Errors
    ///
    /// As [`Router::route`].
    pub fn search_routes(
        router: &Router,
        starts: &Selection,
        targets: &Selection,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        let (lock, route) = (router.safe().lock(), router.route(starts, targets, Some(progress))?);
        let start = route.as_ref().map(Route::start).or(starts.single());
        let target = route.as_ref().map(Route::target).or(targets.single());
        let to = target.map_or("The targets".into(), |target| lock.spell(target));
        let headline = route.as_ref().map_or(format!("{to} cannot be reached"), |route| {
            let cost = router.costs().map(|_| route.cost());
            format!("{to} {}", words::length(route.turns() as usize, "turn", cost))
        });
        let [from, to] = [(starts, "start"), (targets, "target")]
            .map(|(all, noun)| counted(all.codes().count(), noun));
        let (name, usual_path, note, culprits, lifted) = Default::default();
        let (remark, path) =
            (format!("From {from} to {to}."), route.map_or(Vec::new(), Route::into_path));
        Ok(Self {
            name,
            lock: lock.clone(),
            start,
            target,
            path,
            usual_path,
            headline,
            remark,
            note,
            culprits,
            lifted,
        })
    }

    /// Searches a safe for the path to `target`, and for the culprits.
    ///
    /// # Errors
    ///
    /// As [`Safe::explain`].
    pub fn search(safe: &Safe, target: Code) -> Result<Self, Error> {
        let mut why = safe.search().outline(target)?;
        why.culprits = safe.search().culprits(target)?;
        Ok(Self::new(why))
    }

    /// Puts the safe's name in the title.
    pub fn name(self, name: Option<&str>) -> Self {
        Self { name: name.map(String::from), ..self }
    }

    /// Lays the picture out.
    pub fn draw(&self) -> Picture {
        let (lock, (rows, others)) = (&self.lock, rows(self));
        let name = self.name.as_ref().map_or(String::new(), |name| words::name(name) + ": ");
        let subtitle = format!("Lock {}. {}", words::lock(lock, LOCK_ROOM), self.remark);
        let mut picture = Picture::new(&(name + &self.headline), &subtitle, 0, 0);
        let height = if rows.len() > 40 { LINE } else { 1.6 * LINE };
        let y = |row: usize| TOP + height * row as f64;

        let mut left = MARGIN;
        let mut column = |picture: &mut Picture, heading: &str, cell: &dyn Fn(&Row) -> String| {
            let cells = (0..).zip(&rows).map(|(at, row)| (y(at), cell(row)));
            left = column(picture, left, heading, cells);
        };
        column(&mut picture, "turn", &|row| row.turn.map_or(String::new(), |at| at.to_string()));
        column(&mut picture, "code", &|row| row.code.map_or("...".into(), |at| lock.spell(at)));
        column(&mut picture, "move", &|row| row.how.clone());

        for wheel in 0..lock.wheel_count() {
            let slots = WheelColumn::new(lock, wheel, &rows, left);
            slots.draw(&mut picture, &rows, y);
            left = slots.right() + 16.0;
        }
        picture.width = picture.width.max(left as u32);
        let has_culprits = rows.iter().any(|row| !row.culprits.is_empty());
        if has_culprits {
            let cells =
                (0..).zip(&rows).map(|(at, row)| (y(at), spell(lock, &row.culprits).join(" ")));
            self::column(&mut picture, left, "culprits in the way", cells);
        }

        let mut bottom = y(rows.len() - 1) + 2.0 * LINE;
        let has_wraps = rows.iter().any(|row| row.wraps);
        legend(&mut picture, &mut bottom, has_wraps, has_culprits);
        self.note.iter().for_each(|note| line(&mut picture, &mut bottom, note));
        let lead = if has_culprits { "Other culprits:" } else { "Culprits:" };
        list(&mut picture, &mut bottom, lead, &spell(lock, &others));
        list(&mut picture, &mut bottom, "The fewest to lift:", &spell(lock, &self.lifted));
        let usual = Vec::from_iter(self.usual_path.iter().map(|&code| lock.spell(code)));
        list(&mut picture, &mut bottom, "The usual path is another way, just as short:", &usual);
        picture.height = bottom as u32;
        picture
    }
}

fn note_on_culprits(why: &Explanation) -> Option<String> {
    match why.culprits.as_ref().map(Vec::len) {
        None if why.turns.unwrap_or(u32::MAX) != why.free_turns => {
            let limit = counted(Explanation::MAX_CULPRITS_SIZE as usize, "code");
            (why.lock.size() > Explanation::MAX_CULPRITS_SIZE)
                .then(|| format!("Culprits are worked out on locks of up to {limit}."))
        }
        None | Some(0) => None,
        Some(1) => Some("The culprit is a blockage that alone gives this answer.".into()),
        Some(count) => Some(format!(
            "The {} are blockages that alone give this answer.",
            counted(count, "culprit")
        )),
    }
}

fn spell(lock: &Lock, blockages: &[Blockage]) -> Vec<String> {
    blockages.iter().map(|&blockage| lock.spell_blockage(blockage)).collect()
}

/// Writes a column of text, and returns where the next may begin.
fn column(
    picture: &mut Picture,
    left: f64,
    heading: &str,
    cells: impl Iterator<Item = (f64, String)>,
) -> f64 {
    let mut widest = 0;
    for (y, text) in
        cells.chain([(TOP - 2.2 * LINE, heading.into())]).filter(|cell| !cell.1.is_empty())
    {
        widest = widest.max(text.len());
        picture.text((left, y), Style::Start, text);
    }
    left + Style::Start.pitch() * widest as f64 + MARGIN
}

fn legend(picture: &mut Picture, y: &mut f64, has_wraps: bool, has_culprits: bool) {
    let mut entry = |picture: &mut Picture, text: &str| {
        picture.text((MARGIN + 34.0, *y), Style::Start, text);
        *y += LINE;
        (MARGIN + 12.0, *y - LINE)
    };
    let at = entry(picture, "the slot that a wheel shows");
    picture.dot(at, 4.5, PATH);
    if has_wraps {
        let (x, y) = entry(picture, "a turn that wraps round, between the last slot and 0");
        dashed(picture, (x - 12.0, y), (x + 12.0, y), WRAP);
    }
    if has_culprits {
        let at = entry(picture, "where a turn from that row's code would meet a culprit");
        cross(picture, at, CULPRIT);
    }
}

fn line(picture: &mut Picture, y: &mut f64, text: &str) {
    picture.text((MARGIN, *y), Style::Start, text);
    *y += LINE;
}

fn list(picture: &mut Picture, y: &mut f64, lead: &str, items: &[String]) {
    let Some(widest) = items.iter().map(String::len).max() else { return };
    let each = (LIST_WIDTH / (widest + 1)).max(1);
    if items.len() <= each / 2 + 1 {
        return line(picture, y, &format!("{lead} {}", items.join(" ")));
    }
    line(picture, y, lead);
    items.chunks(each).take(LIST_LINES).for_each(|items| line(picture, y, &items.join(" ")));
    if let Some(more @ 1..) = items.len().checked_sub(each * LIST_LINES) {
        line(picture, y, &format!("and {}", counted(more, "other")));
    }
}
