//! Times the product beside its peers on one thread, and prints Markdown.
//!
//! Every contender starts from a plain list of blockages, and its answers are checked before it is
//! timed.

mod all_targets;
mod huge;
mod inputs;
mod one_target;
mod peers;
mod routes;
mod rules;
mod tables;
mod timing;
mod work;

use anyhow::{Result, bail};

type Group = (&'static str, fn() -> Result<()>);

const GROUPS: [Group; 9] = [
    ("one", one_target::run),
    ("all", all_targets::random),
    ("worst", all_targets::worst),
    ("rules", rules::run),
    ("worst-rules", rules::worst),
    ("routes", routes::run),
    ("huge", huge::run),
    ("inputs", inputs::run),
    ("tables", tables::run),
];

/// Runs the named groups, or all of them.
pub(crate) fn run(names: &[String]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| GROUPS.iter().all(|group| group.0 != *name)) {
        bail!("there is no group {unknown:?}; there are {:?}", GROUPS.map(|group| group.0));
    }
    println!("CPU: {}. SIMD level: {}. One thread.", processor(), ninja_safe_core::simd_level());
    let mut chosen =
        GROUPS.iter().filter(|group| names.is_empty() || names.iter().any(|name| name == group.0));
    chosen.try_for_each(|group| group.1())
}

fn processor() -> String {
    let listing = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = listing.lines().find(|line| line.starts_with("model name"));
    model
        .and_then(|line| line.split_once(": "))
        .map_or(std::env::consts::ARCH, |line| line.1)
        .into()
}
