//! Rows that are kept column by column, as Parquet and data frames want them.

use std::mem;

use ninja_safe_core::Blockage;

use crate::{Cell, Column, Footprint, Rows};

/// Rows, kept by column.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// The values of each column.
    pub columns: Vec<Values>,
    /// For each row, the bytes that it and the rows before it hold.
    bytes: Vec<usize>,
}

/// The values of one column, one after another in the list that suits its type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Values {
    /// Its name and its type.
    pub column: Column,
    /// How many values each row has: 0 if it is missing, else 1 or the length of its list.
    pub counts: Vec<usize>,
    /// The whole numbers.
    pub integers: Vec<i64>,
    /// The other numbers.
    pub reals: Vec<f64>,
    /// The names, locks and codes.
    pub texts: Vec<String>,
}

impl Frame {
    /// A frame with no rows.
    pub fn new(columns: &[Column]) -> Self {
        let values = |column: &Column| {
            let (counts, integers, reals, texts) = Default::default();
            Values { column: column.clone(), counts, integers, reals, texts }
        };
        Self { columns: columns.iter().map(values).collect(), bytes: Vec::new() }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Adds a row, with a cell for each column.
    pub fn push_cells<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        let cells = self.columns.iter_mut().zip(cells);
        let bytes: usize = cells.map(|(values, cell)| values.push(cell)).sum();
        self.bytes.push(self.footprint() + bytes);
    }

    /// Adds the rows of a frame with the same columns.
    pub fn append(&mut self, other: Self) {
        let before = self.footprint();
        self.bytes.extend(other.bytes.iter().map(|bytes| before + bytes));
        for (ours, theirs) in self.columns.iter_mut().zip(other.columns) {
            ours.counts.extend(theirs.counts);
            ours.integers.extend(theirs.integers);
            ours.reals.extend(theirs.reals);
            ours.texts.extend(theirs.texts);
        }
    }

    /// Takes out the fewest first rows that hold at least `bytes`, if all of them do.
    pub fn take_front(&mut self, bytes: usize) -> Option<Self> {
        let last = self.bytes.partition_point(|&held| held < bytes);
        let taken = *self.bytes.get(last)?;
        let columns = self.columns.iter_mut().map(|values| values.take_front(last + 1)).collect();
        let bytes = take_front(&mut self.bytes, last + 1);
        self.bytes.iter_mut().for_each(|held| *held -= taken);
        Some(Self { columns, bytes })
    }
}

impl Values {
    fn len(&self) -> usize {
        self.integers.len() + self.reals.len() + self.texts.len()
    }

    /// Returns the bytes that the cell takes.
    fn push(&mut self, cell: Cell<'_>) -> usize {
        let (before, texts_before) = (self.len(), self.texts.len());
        match cell {
            Cell::Missing => {}
            Cell::Integer(number) => self.integers.push(number),
            Cell::Real(number) | Cell::Cost(number) => self.reals.push(number),
            Cell::Name(text) | Cell::Word(text) => self.texts.push(text.into()),
            Cell::Words(words) => self.texts.extend_from_slice(words),
            Cell::Lock(lock) => self.texts.push(lock.to_string()),
            Cell::Code(lock, code) => self.texts.push(lock.spell(code)),
            Cell::Codes(lock, codes) => {
                self.texts.extend(codes.iter().map(|&code| lock.spell(code)))
            }
            Cell::Turns(lock, turns) => {
                let spell = |&(a, b): &_| lock.spell_blockage(Blockage::Turn(a, b));
                self.texts.extend(turns.iter().map(spell))
            }
            Cell::Counts(counts) => self.integers.extend(counts.iter().copied().map(i64::from)),
            Cell::WideCounts(counts) => {
                self.integers.extend(counts.iter().map(|&count| count as i64))
            }
        }
        let count = self.len() - before;
        self.counts.push(count);
        16 * (1 + count)
            + self.texts[texts_before..].iter().map(|text| 32 + text.len()).sum::<usize>()
    }

    fn take_front(&mut self, rows: usize) -> Self {
        let counts = take_front(&mut self.counts, rows);
        let values = counts.iter().sum();
        Self {
            column: self.column.clone(),
            counts,
            integers: take_front(&mut self.integers, values),
            reals: take_front(&mut self.reals, values),
            texts: take_front(&mut self.texts, values),
        }
    }
}

fn take_front<T>(items: &mut Vec<T>, most: usize) -> Vec<T> {
    let rest = items.split_off(most.min(items.len()));
    mem::replace(items, rest)
}

impl Footprint for Frame {
    fn footprint(&self) -> usize {
        self.bytes.last().copied().unwrap_or(0)
    }
}

impl Rows for Frame {
    fn push(&mut self, cells: &[Cell<'_>]) {
        self.push_cells(cells.iter().copied());
    }
}

#[test]
fn rows_leave_the_front_whole_however_they_came_in() {
    use crate::Type;
    let empty =
        Frame::new(&[Column::new("name", Type::Text), Column::new("sizes", Type::Integers)]);
    let (mut all, mut more) = (empty.clone(), empty);
    all.push(&[Cell::Name("a"), Cell::Counts(&[1, 2])]);
    more.push(&[Cell::Missing, Cell::Counts(&[])]);
    more.push(&[Cell::Name("c"), Cell::Counts(&[3])]);
    let first_row = all.footprint();
    all.append(more);
    assert!(all.take_front(all.footprint() + 1).is_none());
    let front = all.take_front(first_row + 1).unwrap();
    assert_eq!((&front.columns[0].counts, &front.columns[1].integers), (&vec![1, 0], &vec![1, 2]));
    assert_eq!((&all.columns[0].texts, &all.columns[1].integers), (&vec!["c".into()], &vec![3]));
}
