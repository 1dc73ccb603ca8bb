//! Opens the inputs one after another, and cuts them into items (cases that are not yet parsed).

use std::path::Path;
use std::sync::Arc;
use std::vec;

use ninja_safe_formats::{Options, Purpose, Reader};

use super::Item;
use crate::batch::Source;
use crate::input::Opened;
use crate::{Error, Input, Meter, Reading, Result};

type Items = Box<dyn Iterator<Item = Result<Item>> + Send>;

/// The items of every input in turn.
pub(crate) struct Stream {
    /// The text that is being read.
    pub(crate) reader: Option<Box<Reader>>,
    /// Or else the items that come before the next input.
    pub(super) items: Items,
    inputs: vec::IntoIter<Input>,
    pub(crate) options: Options,
    on_missing_start: Option<fn(&str)>,
    pub(super) meter: Arc<Meter>,
}

impl Stream {
    pub(super) fn new(inputs: Vec<Input>, reading: &Reading, purpose: Purpose) -> Self {
        let (options, on_missing_start) = (reading.options(purpose), reading.on_missing_start);
        let (items, inputs) = (Box::new(std::iter::empty()), inputs.into_iter());
        Self { reader: None, items, inputs, options, on_missing_start, meter: Arc::default() }
    }

    fn open(&mut self, input: &Input) -> Result<()> {
        match input.read(&self.options, &self.meter)? {
            Opened::Text(reader) => {
                if let Some(tell) = self.on_missing_start.filter(|_| reader.lacks_start()) {
                    tell(&input.name());
                }
                self.reader = Some(reader);
            }
            Opened::Tables(file) => {
                let (path, meter) = (Arc::<Path>::from(input.path()), self.meter.clone());
                self.items = Box::new(file.entries().map(move |entry| {
                    let entry = entry.map_err(|error| Error::from(error).in_file(&path))?;
                    meter.add(entry.bytes, 0);
                    Ok(Item::Stored(Box::new((entry, file.clone(), path.clone()))))
                }));
            }
        }
        Ok(())
    }
}

impl Source for Stream {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Result<Option<Item>> {
        loop {
            let item = match &mut self.reader {
                Some(reader) => reader.next().transpose()?.map(Item::Text),
                None => self.items.next().transpose()?,
            };
            if item.is_some() {
                self.meter.add(0, 1);
                return Ok(item);
            }
            self.reader = None;
            let Some(input) = self.inputs.next() else { return Ok(None) };
            self.open(&input)?;
        }
    }

    fn is_drained(&self) -> bool {
        self.reader.as_ref().is_some_and(|reader| reader.is_drained())
    }

    fn most(&self) -> usize {
        self.items.size_hint().1.filter(|_| self.inputs.len() == 0).unwrap_or(usize::MAX)
    }
}
