// The bindings and their types, which `cargo xtask playground` generates from crates/web/src.

export * from "../../engine/engine";
