//! The sessions that the manual shows are what the program prints.

use crate::run::Folder;

/// Runs each `$ ` line of `page`, a pipeline of `echo`, `printf` and `regrow`, and compares.
fn replay(page: &str) {
    let sessions = page.split("```console\n").skip(1);
    let sessions = sessions.map(|rest| rest.split_once("```").unwrap().0);
    let (folder, mut replayed) = (Folder::new(), 0);
    for step in sessions.flat_map(|session| session.split("$ ").skip(1)) {
        let (pipeline, shown) = step.split_once('\n').unwrap();
        let printed = pipeline.split(" | ").fold(String::new(), |input, command| {
            match command.split_once(' ').unwrap() {
                ("regrow", arguments) => folder.run(arguments, input.as_bytes()).output(),
                (_, text) => text.trim_matches('\'').replace("\\n", "\n"),
            }
        });
        assert_eq!(printed, shown, "{pipeline}");
        replayed += 1;
    }
    assert!(replayed > 0);
}

#[test]
fn the_page_on_games() {
    replay(include_str!("../../docs/games.md"));
}

#[test]
fn the_page_on_the_expectation() {
    replay(include_str!("../../docs/expectation.md"));
}
