//! wasm-bindgen's command must be of exactly the version that built the module. This one always is.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, name, folder] = &Vec::from_iter(std::env::args())[..] else {
        anyhow::bail!("usage: cellwise-bindgen MODULE NAME FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
