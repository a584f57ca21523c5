//! Stands in for `wasm-bindgen-cli`, of which the page needs one call, and which takes far longer to build.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: gridsmith-bindgen MODULE FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.remove_name_section(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}
