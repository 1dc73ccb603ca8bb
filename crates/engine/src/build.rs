//! Adds the tables of many safes to a table file.

use std::path::Path;

use ninja_safe_table::{self as table, Builder, Prepared};

use crate::batch::{Kept, Mode};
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
        let prepare = move |case: Case, done: &mut Kept<_>, mode: Mode<'_>| {
            let lock = case.safe.lock();
            let table = (!lock.is_large()).then(|| {
                if let Mode::Beside(share) = mode {
                    // A search takes one to four bytes a code, and so does its table.
                    share.reserve(4 * lock.size() as usize);
                }
                preparer.prepare(case.safe.clone())
            });
            let bytes = table.as_ref().map_or_else(|| case.footprint(), Prepared::footprint);
            done.push((case, table), bytes);
            Ok(())
        };
        self.each(
            host,
            |_| false,
            prepare,
            Kept::new,
            |done| {
                done.0.iter().try_for_each(|(case, table)| {
                    let name =
                        case.name.as_deref().ok_or_else(|| Error::request("a safe has no name"))?;
                    let added = guarded(|| match table {
                        Some(table) => Ok(builder.add_prepared(name, table)),
                        None => host.alone(|progress| {
                            Ok(builder.add_cancellable(name, &case.safe, progress))
                        }),
                    });
                    added?.map_err(|error| refused(error, case, builder, path))
                })
            },
        )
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
