//! Users' text on its way to a terminal.

use core::fmt::{self, Display, Write};

/// Displays a value with its control characters escaped.
///
/// The text can then neither break a line, nor reorder one, nor send the terminal a command. Width
/// and precision in the format string are ignored.
///
/// # Examples
///
/// ```
/// assert_eq!(regrow::Printable("two\nlines").to_string(), r"two\nlines");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: Display> Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaping(f), "{}", self.0)
    }
}

struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut written = 0;
        for (at, found) in text.match_indices(needs_escape) {
            write!(self.0, "{}{}", &text[written..at], found.escape_default())?;
            written = at + found.len();
        }
        self.0.write_str(&text[written..])
    }
}

/// Control characters, Unicode's line and paragraph separators, and its changes of direction.
fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A value that displays by calling `write`.
pub(crate) fn display_fn(write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    struct DisplayFn<F>(F);

    impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for DisplayFn<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }
    DisplayFn(write)
}
