//! The steps of the npm package's build that need Rust crates. They come from the workspace's lock file, so
//! the bindings and the dictionaries always match the module, and nothing has to be installed.

use std::error::Error;
use std::path::Path;

use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, DictionaryBreakData};
use icu_segmenter::provider::{SegmenterDictionaryAutoV2, SegmenterDictionaryExtendedV2};
use wasm_bindgen_cli_support::Bindgen;

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bindings", module, folder] => bindings(module, folder),
        ["dictionaries", folder] => dictionaries(Path::new(folder)),
        _ => Err("usage: bindings MODULE FOLDER | dictionaries FOLDER".into()),
    }
}

fn bindings(module: &str, folder: &str) -> Result {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").no_modules(true)?.typescript(true);
    let mut output = bindgen.omit_default_module_path(true).generate_output()?;
    // wasm-opt orders functions by name. With its size in place of its hash, each lies beside those most like it.
    let functions = &mut output.wasm_mut().funcs;
    let sizes: Vec<_> = functions.iter_local().map(|(id, function)| (id, function.size())).collect();
    for (id, size) in sizes {
        if let Some(name) = &mut functions.get_mut(id).name {
            let stem = name.rsplit_once("::h").map_or(&name[..], |(stem, _)| stem);
            *name = format!("{stem} {size:07}");
        }
    }
    Ok(output.emit(folder)?)
}

fn dictionaries(folder: &Path) -> Result {
    write::<SegmenterDictionaryAutoV2>("cjdict", folder)?;
    ["thaidict", "laodict", "khmerdict", "burmesedict"]
        .into_iter()
        .try_for_each(|name| write::<SegmenterDictionaryExtendedV2>(name, folder))
}

fn write<M>(name: &str, folder: &Path) -> Result
where
    M: DataMarker<DataStruct = DictionaryBreakData<'static>>,
    Baked: DataProvider<M>,
{
    let id = DataIdentifierBorrowed::for_marker_attributes(DataMarkerAttributes::from_str_or_panic(name));
    let response = Baked.load(DataRequest { id, ..Default::default() }).map_err(|cause| cause.to_string())?;
    let bytes = postcard::to_stdvec(response.payload.get())?;
    Ok(std::fs::write(folder.join(format!("{name}.bin")), bytes)?)
}
