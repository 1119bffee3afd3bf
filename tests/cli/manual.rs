//! The sessions that the manual shows are what the program prints, and the help's examples run.

#![cfg(unix)]

use crate::run::{Folder, output};

/// Runs each `$ ` line of `page` in a shell, and compares.
fn replay(page: &str) {
    let sessions = page.split("```console\n").skip(1);
    let sessions = sessions.map(|rest| rest.split_once("```").unwrap().0);
    let (folder, mut replayed) = (Folder::new(), 0);
    for step in sessions.flat_map(|session| session.split("$ ").skip(1)) {
        let (pipeline, shown) = step.split_once('\n').unwrap();
        assert_eq!(folder.shell(pipeline).output(), shown, "{pipeline}");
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

/// Each `sh` block that draws a picture of the manual names the file, which has the same text.
#[test]
#[ignore = "needs Graphviz"]
fn the_pictures_are_current_and_fit_a_page() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let pages = ["games.md", "expectation.md"].map(|page| std::fs::read_to_string(docs.join(page)));
    let pages = pages.map(Result::unwrap).concat();
    let commands = pages.lines().filter(|line| line.contains("| dot -Tsvg > "));
    let checked = commands.inspect(|command| {
        let (folder, name) = (Folder::new(), command.rsplit(' ').next().unwrap());
        folder.shell(command).output();
        let shown = std::fs::read_to_string(docs.join("pictures").join(name)).unwrap();
        let texts = |svg: &str| {
            let ends = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
            Vec::from_iter(ends.map(|line| line.rsplit('>').next().unwrap().to_owned()))
        };
        assert_eq!(texts(&folder.read(name)), texts(&shown), "{command}");
        let (_, width) = shown.split_once("<svg width=\"").unwrap();
        assert!(width.split_once("pt").unwrap().0.parse::<u32>().unwrap() <= 720);
    });
    assert_eq!(checked.count(), 3);
}

#[test]
fn each_help_ends_with_examples_that_run() {
    for command in [
        "",
        "solve ",
        "generate ",
        "play ",
        "expect ",
        "worst-case ",
        "connect4 ",
    ] {
        let help = output(&format!("{command}--help"), "");
        let (_, examples) = help.rsplit_once("\nExample").unwrap();
        for example in examples.lines().skip(1) {
            assert!(
                example.contains(&format!("regrow {}", command.trim())),
                "{example}"
            );
            Folder::new().shell(example).output();
        }
        if ["solve ", "generate ", "play "].contains(&command) {
            assert!(
                ["misere", "mnk", "nested", "lines"]
                    .iter()
                    .all(|word| help.contains(word))
            );
            assert_eq!(help.contains("- for standard input"), command != "play ");
        }
    }
}
