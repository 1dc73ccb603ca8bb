//! `ninja-safe-glue MODULE.wasm DIR` does what `wasm-bindgen --target web` does, without that
//! command's web server and HTTP client, which take minutes to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &args[..] else { bail!("usage: ninja-safe-glue MODULE.wasm DIR") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
