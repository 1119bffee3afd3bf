//! Fetching crates, swapping their imports and building them, all under the target folder.
//!
//! A file is written only when its text changes, so that cargo rebuilds no more than it must.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The crates whose code or data is used.
const FETCHED: &str = r#"
lalrpop = "=0.23.2"
rangemap = "=1.10.1"
regex-syntax = "=0.8.12"
serde_json = "=1.0.158"
"#;

/// A crate that offers our collections under the names that they have in `std::collections`.
const SWAPPED: &str = "#![no_std]
pub use regrow::{ScapegoatMap as BTreeMap, ScapegoatSet as BTreeSet};
pub use regrow::{map as btree_map, set as btree_set};
";

/// Wraps rustc, and records the CPU time of each crate's build.
const TIMED_RUSTC: &str = r#"#!/bin/sh
exec time -f '%U %S' -o "$BUILD_TIMES/${CARGO_CRATE_NAME:-rustc}" "$@"
"#;

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs")
}

pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) {
    if fs::read(path).ok().as_deref() != Some(content.as_ref()) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}

/// What `command` prints. It must succeed.
pub(crate) fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

fn write_manifest(package: &Path, name: &str, rest: &str) {
    let head = format!("[package]\nname = {name:?}\nedition = \"2024\"\n");
    write(&package.join("Cargo.toml"), head + rest);
}

/// What `cargo metadata` says of the fetched crates and their dependencies. Asking fetches them.
pub(crate) static METADATA: LazyLock<String> = LazyLock::new(|| {
    let package = folder().join("fetch");
    let rest = format!("[workspace]\n[dependencies]{FETCHED}");
    write_manifest(&package, "fetch", &rest);
    write(&package.join("src/lib.rs"), "");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--quiet", "--format-version=1"]);
    output(cargo.current_dir(package))
});

/// Where cargo has unpacked the crate called `name`.
pub(crate) fn source(name: &str) -> PathBuf {
    let metadata: serde_json::Value = serde_json::from_str(&METADATA).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let package = packages.find(|package| package["name"] == name).unwrap();
    let manifest = Path::new(package["manifest_path"].as_str().unwrap());
    manifest.parent().unwrap().to_owned()
}

/// Whose map a build uses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Regrow,
    Std,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Regrow, Self::Std];

    fn name(self) -> &'static str {
        match self {
            Self::Regrow => "regrow",
            Self::Std => "std",
        }
    }

    /// `code`, with its paths to std's ordered collections leading to this side's.
    fn swap(self, mut code: String) -> String {
        if self == Self::Regrow {
            let nested = "use alloc::{collections::BTreeMap,";
            code = code.replace(nested, "use alloc::collections::BTreeMap; use alloc::{");
            for library in ["std", "alloc"] {
                for item in ["BTree", "btree_", "{BTree", "{btree_"] {
                    let path = format!("{library}::collections::{item}");
                    code = code.replace(&path, &format!("::swapped::{item}"));
                }
            }
            let missed = code.lines().find(|line| {
                line.contains("collections::") && line.to_lowercase().contains("btree")
            });
            assert_eq!(missed, None, "this import was not swapped");
        }
        code
    }

    /// The manifest section that `swap`'s result needs.
    fn dependency(self) -> String {
        match self {
            Self::Regrow => {
                let path = folder().join("swapped");
                format!("\n[dependencies.swapped]\npath = {path:?}\n")
            }
            Self::Std => String::new(),
        }
    }

    /// Copies a crate's folder, and returns the number of files whose imports were swapped.
    fn copy(self, from: &Path, to: &Path) -> usize {
        if from.is_dir() {
            let names = from
                .read_dir()
                .unwrap()
                .map(|file| file.unwrap().file_name());
            return names
                .map(|name| self.copy(&from.join(&name), &to.join(&name)))
                .sum();
        }
        if from.ends_with("Cargo.toml") {
            write(to, fs::read_to_string(from).unwrap() + &self.dependency());
        } else if from.extension().is_some_and(|extension| extension == "rs") {
            let code = fs::read_to_string(from).unwrap();
            let swapped = self.swap(code.clone());
            write(to, &swapped);
            return usize::from(swapped != code);
        } else {
            write(to, fs::read(from).unwrap());
        }
        0
    }
}

/// One side's copy of a program: a driver from `drivers/`, and the fetched crate that it drives.
pub(crate) struct Program {
    name: String,
    package: PathBuf,
    /// The crate that uses the maps, and its root file.
    user: (String, PathBuf),
}

impl Program {
    pub(crate) fn new(driver: &str, library: Option<&str>, side: Side) -> Self {
        let races = Path::new(env!("CARGO_MANIFEST_DIR"));
        let regrow = races.ancestors().nth(2).unwrap();
        let rest = format!("[dependencies]\nregrow.path = {regrow:?}\n");
        write_manifest(&folder().join("swapped"), "swapped", &rest);
        write(&folder().join("swapped/src/lib.rs"), SWAPPED);

        let name = format!("{driver}_{}", side.name());
        let package = folder().join(&name);
        let (drivers, src) = (races.join("programs/drivers"), package.join("src"));
        let main = src.join("main.rs");
        side.copy(&drivers.join("report.rs"), &src.join("report.rs"));
        let mut swaps = side.copy(&drivers.join(format!("{driver}.rs")), &main);
        let mut rest = "[dependencies]\ncpu-time = \"1\"\nfastrand = \"2\"\n".to_owned();
        let mut user = (name.clone(), main);
        if let Some(library) = library {
            // Outside the driver's workspace, so that cargo ignores its dev-dependencies.
            let copy = folder().join(format!("{library}-{}", side.name()));
            swaps += side.copy(&source(library), &copy);
            rest += &format!("{library}.path = {copy:?}\n");
            user = (library.to_owned(), copy.join("src/lib.rs"));
        }
        assert_eq!(swaps > 0, side == Side::Regrow, "{name}: {swaps} swaps");
        write_manifest(
            &package,
            &name,
            &(rest + &side.dependency() + "[workspace]\n"),
        );
        Self {
            name,
            package,
            user,
        }
    }

    /// Adds a file to the driver's modules.
    pub(crate) fn add_module(&self, file: &Path) {
        let copy = self.package.join("src").join(file.file_name().unwrap());
        write(&copy, fs::read(file).unwrap());
    }

    /// Makes the next build compile the crate that uses the maps, even if nothing has changed.
    pub(crate) fn touch(&self) {
        let root = fs::File::options().append(true).open(&self.user.1).unwrap();
        root.set_modified(std::time::SystemTime::now()).unwrap();
    }

    /// Builds with cargo's `release` or `dev` profile.
    pub(crate) fn build(&self, profile: &str) -> Build {
        let wrapper = folder().join("timed-rustc");
        write(&wrapper, TIMED_RUSTC);
        fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
        let times = self.package.join("build-times").join(profile);
        fs::create_dir_all(&times).unwrap();
        let target = folder().join("target");
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--quiet", "--profile", profile])
            .current_dir(&self.package)
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_INCREMENTAL", "0")
            .env("RUSTC_WRAPPER", wrapper)
            .env("BUILD_TIMES", &times);
        output(&mut cargo);
        let times = fs::read_to_string(times.join(&self.user.0)).unwrap();
        let times = times
            .split_whitespace()
            .map(|time| time.parse::<f64>().unwrap());
        let outputs = if profile == "dev" { "debug" } else { profile };
        Build {
            executable: target.join(outputs).join(&self.name),
            compile_seconds: times.sum(),
        }
    }
}

pub(crate) struct Build {
    pub(crate) executable: PathBuf,
    /// The CPU time of the latest build of the crate that uses the maps.
    pub(crate) compile_seconds: f64,
}
