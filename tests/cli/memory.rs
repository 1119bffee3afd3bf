//! The commands under a limit on their memory.

#![cfg(target_os = "linux")]

use std::process::{Command, Output};

use crate::run::Folder;

fn run_within(mebibytes: usize, arguments: &str, folder: &Folder) -> Output {
    let script = format!(r#"ulimit -v {} && exec "$0" {arguments}"#, mebibytes << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_regrow")]);
    shell.current_dir(folder.0.path()).output().unwrap()
}

#[test]
fn a_million_moves_are_listed_in_little_more_memory_than_their_tree() {
    let folder = Folder::new().with("wide", format!("[{}7]", "1,".repeat(1_000_000)));
    let output = run_within(120, "solve wide --json", &folder).stdout;
    assert!(output.ends_with(b"{\"move\":\"1000001\",\"value\":7,\"best\":true}]}\n"));
}

/// Raises the limit until a command gets through. Below that, it must say what it lacks.
#[test]
fn too_little_memory_is_an_error_and_never_an_abort() {
    let long = "x".repeat(8 << 20);
    let folder = Folder::new()
        .with("deep", "100\n".repeat(262_000) + "012")
        .with("wide", format!("[{}7]", "1,".repeat(262_000)))
        .with("name", format!(r#"[{{"name":"{long}","value":1}}]"#))
        .with("key", format!(r#"{{"{long}":1}}"#))
        .with("stray", format!(r#"["{long}"]"#));
    let commands = [
        "solve deep --line",
        "solve deep --alpha-beta",
        "solve wide --only value --alpha-beta --at-least 1",
        "play wide",
        "solve name",
        "generate name",
        "generate name --format lines",
        "generate name --format dot",
        "solve key",
        "solve stray",
    ];
    for arguments in commands {
        let gets_through = |mebibytes| {
            let output = run_within(mebibytes, arguments, &folder);
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(
                matches!(output.status.code(), Some(0 | 1)),
                "{arguments}: {message}"
            );
            !message.contains("not enough memory")
        };
        assert!((16..200).step_by(4).any(gets_through), "{arguments}");
    }
}
