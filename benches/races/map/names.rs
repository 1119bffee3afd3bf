//! Keys shaped like those of real programs, which share more of their bytes than random ones do.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use fastrand::Rng;

/// A word of program text. As there, a few words are far more common than the rest.
fn word(rng: &mut Rng) -> &'static str {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "get", "set", "is", "to", "new", "name", "type", "value", "id", "key", "index", "data",
        "error", "file", "list", "node", "size", "count", "from", "with", "read", "write", "parse",
        "config", "context", "request", "response", "handler", "buffer", "state", "item", "path",
        "user", "token", "stream", "result", "default", "create", "update", "delete", "check",
        "format", "source", "target", "message", "event", "table", "field", "length", "offset",
        "start", "end", "next", "parent", "child", "cache", "client", "server", "session", "test",
        "connection", "expression", "statement", "attribute", "iterator", "builder", "visitor",
        "module", "scope", "symbol", "layout", "render", "window", "thread", "queue", "timeout",
    ];
    let bound = rng.usize(1..=WORDS.len());
    WORDS[rng.usize(..bound)]
}

fn words(most: usize, rng: &mut Rng) -> String {
    Vec::from_iter((0..rng.usize(1..=most)).map(|_| word(rng))).join("_")
}

/// Such as `parse_file_name`.
pub(crate) fn identifier(rng: &mut Rng) -> String {
    words(5, rng)
}

/// Such as `user:1234567`.
pub(crate) fn numbered(rng: &mut Rng) -> String {
    format!("user:{}", rng.u32(..10_000_000))
}

/// A version 4 UUID, with its hyphens.
pub(crate) fn uuid(rng: &mut Rng) -> String {
    let digit = |place| match place {
        'x' => rng.digit(16),
        'y' => rng.choice(['8', '9', 'a', 'b']).unwrap(),
        fixed => fixed,
    };
    String::from_iter("xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".chars().map(digit))
}

/// Makes the paths of a growing tree of folders, with about eight files to a folder.
pub(crate) fn paths() -> impl FnMut(&mut Rng) -> String {
    let mut folders = vec![String::from("/usr/local/share/projects")];
    move |rng| {
        let path = format!("{}/{}", folders[rng.usize(..folders.len())], words(2, rng));
        if rng.u8(..8) == 0 {
            folders.push(path.clone());
        }
        path + rng.choice([".rs", ".md", ".json"]).unwrap()
    }
}

/// One address in four is of version 6, and those are of one provider.
pub(crate) fn address(rng: &mut Rng) -> IpAddr {
    match rng.u8(..4) {
        0 => Ipv6Addr::from(0x2001_0db8 << 96 | rng.u128(..1 << 96)).into(),
        _ => Ipv4Addr::from(rng.u32(..)).into(),
    }
}

/// An enum with a derived order, such as a compiler's tables have for keys.
#[derive(Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Terminal(u32),
    Rule(u16, u16),
    Named(String),
}

pub(crate) fn symbol(rng: &mut Rng) -> Symbol {
    match rng.u8(..3) {
        0 => Symbol::Terminal(rng.u32(..)),
        1 => Symbol::Rule(rng.u16(..1000), rng.u16(..)),
        _ => Symbol::Named(identifier(rng)),
    }
}
