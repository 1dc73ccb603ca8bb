//! What a release made public and new code should not need: internals, and superseded signatures.
//!
//! Programs that use these keep working. Each item says what to use instead.
