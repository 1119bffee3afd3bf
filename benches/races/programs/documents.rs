//! Real JSON documents of different shapes, which cargo and the toolchain write.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::scratch::{self, METADATA, output, source};

pub(crate) const DOCUMENTS: [&str; 4] = ["metadata", "rustdoc", "targets", "schema"];

/// Runs a tool of the toolchain with options that only nightly has otherwise.
fn unstable(tool: &str, folder: &Path, options: &str) -> String {
    let mut tool = Command::new(tool);
    tool.env("RUSTC_BOOTSTRAP", "1").current_dir(folder);
    output(tool.arg("-Zunstable-options").args(options.split(' ')))
}

/// The file that holds the document called `name`.
pub(crate) fn document(name: &str) -> PathBuf {
    let folder = scratch::folder();
    let path = folder.join(format!("documents/{name}.json"));
    if !path.exists() {
        let text = match name {
            "metadata" => METADATA.clone(),
            "rustdoc" => {
                let options = "src/lib.rs --edition=2021 --cap-lints=allow -w json -o -";
                unstable("rustdoc", &source("regex-syntax"), options)
            }
            "targets" => unstable("rustc", &folder, "--print=all-target-specs-json"),
            "schema" => unstable("rustc", &folder, "--print=target-spec-json-schema"),
            _ => unreachable!(),
        };
        scratch::write(&path, text);
    }
    path
}
