//! Running the `regrow` program.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;

#[derive(PartialEq)]
pub(crate) struct Run {
    pub(crate) succeeded: bool,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// Starts the program with a pipe on each stream. `arguments` are split at spaces, and a `+` in
/// one stands for a space.
pub(crate) fn start(arguments: &str, folder: &Path) -> Child {
    Command::new(env!("CARGO_BIN_EXE_regrow"))
        .args(arguments.split(' ').map(|word| word.replace('+', " ")))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// A temporary folder to run in.
pub(crate) struct Folder(pub(crate) tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(self, name: &str, text: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn run(&self, arguments: &str, mut input: impl Read + Send) -> Run {
        let mut child = start(arguments, self.0.path());
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may stop reading at any point.
            scope.spawn(move || std::io::copy(&mut input, &mut stdin));
            child.wait_with_output().unwrap()
        });
        Run::of(output)
    }

    /// Runs a script that can call `regrow`, with no input.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        let ours = Path::new(env!("CARGO_BIN_EXE_regrow")).parent().unwrap();
        let path = format!("{}:{}", ours.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).env("PATH", path);
        Run::of(shell.current_dir(self.0.path()).output().unwrap())
    }
}

impl Run {
    fn of(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(
            matches!(output.status.code(), Some(0..=2)),
            "it crashed: {err}"
        );
        let succeeded = output.status.success();
        Self {
            succeeded,
            out,
            err,
        }
    }

    /// The output of a run that succeeded, with nothing on standard error.
    #[track_caller]
    pub(crate) fn output(self) -> String {
        assert!(self.succeeded && self.err.is_empty(), "{}", self.err);
        self.out
    }

    /// Checks that the run failed with no output, and that its message names `cause`.
    #[track_caller]
    pub(crate) fn refused(self, cause: &str) {
        assert!(!self.succeeded && self.out.is_empty(), "{}", self.out);
        assert!(self.err.contains(cause), "{}", self.err);
    }
}

pub(crate) fn run(arguments: &str, input: &str) -> Run {
    Folder::new().run(arguments, input.as_bytes())
}

#[track_caller]
pub(crate) fn output(arguments: &str, input: &str) -> String {
    run(arguments, input).output()
}

#[track_caller]
pub(crate) fn json(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&output(&format!("{arguments} --json"), input)).unwrap()
}
