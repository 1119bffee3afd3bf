//! `-o FILE` changes what the shell's `>` would, and nothing else.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};

use crate::run::Folder;

const WRITE: &str = "regrow worst-case 1 -o";
const TEXT: &str = "1\n11\n";

/// Runs `script` in a folder where `file` holds `old`.
fn after(script: &str) -> Folder {
    let folder = Folder::new().with("file", "old\n");
    assert_eq!(folder.shell(script).output(), "");
    folder
}

fn facts(folder: &Folder, name: &str) -> fs::Metadata {
    fs::symlink_metadata(folder.0.path().join(name)).unwrap()
}

#[test]
fn an_open_stream_is_never_truncated() {
    let cases = [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/3", 3),
        ("file", 1),
    ];
    for (name, stream) in cases {
        let commands = format!("echo head >&{stream}; {WRITE} {name}; echo foot >&{stream};");
        let folder = after(&format!("{{ {commands} }} {stream}>> file"));
        assert_eq!(
            folder.read("file"),
            format!("old\nhead\n{TEXT}foot\n"),
            "{name}"
        );
    }
    let folder = after(&format!(
        "{{ echo head; {WRITE} /dev/stdout; echo foot; }} > file"
    ));
    assert_eq!(folder.read("file"), format!("head\n{TEXT}foot\n"));
}

#[test]
fn links_stay_links() {
    let folder = after(&format!(
        "ln -s file soft && ln -s absent dangling && {WRITE} soft && {WRITE} dangling"
    ));
    assert!(facts(&folder, "soft").is_symlink() && facts(&folder, "dangling").is_symlink());
    assert_eq!([folder.read("file"), folder.read("absent")], [TEXT; 2]);
    assert_eq!(
        after(&format!("ln file twin && {WRITE} file")).read("twin"),
        TEXT
    );
}

#[test]
fn permissions_the_owner_and_extended_attributes_stay() {
    let folder = after(&format!("chmod 640 file && {WRITE} file"));
    assert_eq!(facts(&folder, "file").mode() & 0o777, 0o640);

    // Only some users can give a file away, and only some file systems have attributes.
    let path = folder.0.path().join("file");
    let changes: [&dyn Fn() -> std::io::Result<()>; 2] =
        [&|| xattr::set(&path, "user.note", b"kept"), &|| {
            xattr::remove(&path, "user.note")
                .or(Ok(()))
                .and_then(|()| chown(&path, Some(1), Some(1)))
        }];
    for change in changes {
        _ = change();
        let traits = || {
            (
                facts(&folder, "file").uid(),
                xattr::get(&path, "user.note").ok(),
            )
        };
        let before = traits();
        folder
            .shell(&format!("echo old > file && {WRITE} file"))
            .output();
        assert_eq!((traits(), folder.read("file")), (before, TEXT.into()));
    }
}

/// The administrator may write anywhere, so the shell itself is the judge of what is allowed.
#[test]
fn a_file_is_written_exactly_where_the_shell_may_write_it() {
    for setup in ["chmod 444 file", "chmod 044 file", "chmod 555 ."] {
        let [by_shell, by_us] = [format!("printf '{TEXT}' >"), WRITE.into()].map(|write| {
            let folder = after(setup);
            let succeeded = folder.shell(&format!("{write} file")).succeeded;
            folder.shell("chmod 755 . file").output();
            (succeeded, folder.read("file"))
        });
        assert_eq!(by_us, by_shell, "{setup}");
    }
}

#[test]
fn a_write_that_fails_leaves_an_ordinary_file_as_it_was() {
    for name in ["file", "soft", "new"] {
        let folder = after("ln -s file soft");
        let script = format!("trap '' XFSZ; ulimit -f 1; regrow worst-case 16 -o {name}");
        folder.shell(&script).refused("File too large");
        assert_eq!(folder.read("file"), "old\n");
        assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
    }
}
