//! `ninja_safe._native`, which the package in `../python` wraps.
//!
//! That package has the signatures and the docstrings, and cuts whatever it is given into bounded
//! chunks of a few array types. This side calls the engine, without the GIL.
#![cfg(feature = "extension")]

mod cases;
mod codes;
mod error;
mod huge;
mod picture;
mod routes;
mod rows;
mod safe;
mod state;
mod studies;
mod tables;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::cases::{Series, read};
    #[pymodule_export]
    use crate::codes::Lock;
    #[pymodule_export]
    use crate::huge::HugeSafe;
    #[pymodule_export]
    use crate::picture::{Picture, plot};
    #[pymodule_export]
    use crate::routes::{Selection, between, distances, nearest};
    #[pymodule_export]
    use crate::safe::{Safe, forked};
    #[pymodule_export]
    use crate::state::{pack, unpack};
    #[pymodule_export]
    use crate::studies::{study, study_all};
    #[pymodule_export]
    use crate::tables::{Oracle, build};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
