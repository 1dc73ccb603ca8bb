//! Adds the tables of many safes to a table file.

use std::path::Path;

use ninja_safe_table::{self as table, Builder, Prepared};

use crate::batch::Mode;
use crate::{Case, Cases, Error, Footprint, Host, Remedy, Result, guarded};

impl Cases {
    /// Adds each safe's table under its name. `path` is the builder's file, for messages.
    ///
    /// # Errors
    ///
    /// If a case is wrong or has no name, its name belongs to another safe, or writing fails.
    pub fn build(self, builder: &mut Builder, path: &Path, host: &impl Host) -> Result<()> {
        let preparer = builder.preparer();
        // A large table is not prepared in memory: it goes straight to the file, in its turn.
        let prepare = move |case: Case, mode: Mode<'_>| {
            let lock = case.safe.lock();
            let table = (!lock.is_large()).then(|| {
                if let Mode::Beside(share) = mode {
                    // A search takes one to four bytes a code, and so does its table.
                    share.reserve(4 * lock.size() as usize);
                }
                preparer.prepare(case.safe.clone())
            });
            let bytes = table.as_ref().map_or_else(|| case.footprint(), Prepared::footprint);
            Ok(((case, table), bytes))
        };
        let add = |(case, table): (Case, Option<Prepared>)| {
            let name = case.name.as_deref().ok_or_else(|| Error::request("a safe has no name"))?;
            let added = guarded(|| match &table {
                Some(table) => Ok(builder.add_prepared(name, table)),
                None => {
                    host.alone(|progress| Ok(builder.add_cancellable(name, &case.safe, progress)))
                }
            });
            added?.map_err(|error| refused(error, &case, builder, path))
        };
        self.map(host, |_| false, prepare, add)
    }
}

fn refused(error: table::Error, case: &Case, builder: &Builder, path: &Path) -> Error {
    match &error {
        table::Error::Io(_) => Error::from(error).with(None).in_file(path).at("cannot write"),
        table::Error::NameClash(name) if builder.is_inherited(name) => {
            case.blame(error.into()).with(Remedy::Replace)
        }
        table::Error::NameClash(_) => {
            case.blame(Error::request(format!("{error} earlier in the inputs")))
        }
        _ => case.blame(error.into()),
    }
}
