//! The commands under a limit on their memory.

#![cfg(target_os = "linux")]

use crate::run::{Folder, Run};

fn run_within(kibibytes: usize, arguments: &str, folder: &Folder) -> Run {
    folder.shell(&format!("ulimit -v {kibibytes} && exec regrow {arguments}"))
}

/// Raises the limit until the command does what it does with no limit. It must have been refused
/// at least once by then, and each time have said what it lacked.
fn squeeze(arguments: &str, folder: &Folder, is_same: impl Fn(&Run, &Run) -> bool) {
    let free = folder.shell(&format!("regrow {arguments}"));
    let mut limits = (0..60).map(|step| (14_000.0 * 1.12_f64.powi(step)) as usize);
    let refusals = limits.position(|kibibytes| {
        let run = run_within(kibibytes, arguments, folder);
        let ran_short = !run.succeeded
            && run.err.starts_with("error: ")
            && run.err.contains("not enough memory for");
        assert!(
            ran_short || is_same(&run, &free),
            "{arguments} in {kibibytes} KiB: {}",
            run.err
        );
        !ran_short
    });
    assert!(
        refusals.is_some_and(|count| count > 0),
        "{arguments}: {refusals:?}"
    );
}

#[test]
fn a_million_moves_are_listed_in_little_more_memory_than_their_tree() {
    let folder = Folder::new().with("wide", format!("[{}7]", "1,".repeat(1_000_000)));
    let output = run_within(120 << 10, "solve wide --json", &folder).output();
    assert!(output.ends_with("{\"move\":\"1000001\",\"value\":7,\"best\":true}]}\n"));
}

#[test]
fn a_nested_tree_is_solved_in_less_memory_than_its_text() {
    let branch = format!(
        "{{'children': [{}[0.5, 9]], 'turn': 'max'}},",
        "[0, 1],    ".repeat(2000)
    );
    let folder = Folder::new().with("long", format!("{{'children': [{}]}}", branch.repeat(1000)));
    assert!(
        run_within(18 << 10, "solve long", &folder)
            .output()
            .starts_with("value: 0.5\n")
    );
}

#[test]
fn too_little_memory_for_a_tree_is_an_error_and_never_an_abort() {
    let long = "x".repeat(6 << 20);
    let folder = Folder::new()
        .with("deep", "100\n".repeat(100_000) + "012")
        .with("wide", format!("[{}7]", "1,".repeat(100_000)))
        .with("thirds", format!("[{}7]", "1/3,".repeat(50_000)))
        .with("name", format!(r#"[{{"name":"{long}","value":1}}]"#))
        .with("escaped", format!(r#"[{{"name":"\n{long}","value":1}}]"#))
        .with("key", format!(r#"{{"{long}":1}}"#));
    let commands = [
        "solve deep --line",
        "solve deep --alpha-beta",
        "solve wide --only value --alpha-beta --at-least 1",
        "solve thirds --only value",
        "play wide",
        "solve escaped",
        "generate name",
        "generate name --format dot",
        "solve key",
    ];
    for arguments in commands {
        squeeze(arguments, &folder, |run, free| run == free);
    }
}

#[test]
fn too_little_memory_for_the_threads_is_an_error_and_never_an_abort() {
    let folder = Folder::new().with("moves", "4455\n".repeat(200));
    let search = "solve connect4 --threads 16 --time 0.05";
    squeeze(search, &folder, |run, _| {
        run.succeeded && run.out.contains("best move")
    });
    squeeze("connect4 moves --threads 16", &folder, |run, free| {
        run == free
    });
    run_within(100_000, search, &folder).refused("not enough memory for the threads");
}
