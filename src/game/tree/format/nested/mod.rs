//! Parsing nested trees: JSON, and what Python and people write beside it.
//!
//! ```text
//! node   = number | list | object
//! list   = "[" items "]" | "(" items ")"
//! items  = [string ","] node {"," node} [","]
//! object = "{" key ":" field {"," key ":" field} [","] "}"
//! ```

mod number;
mod scanner;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use super::error::excerpt;
use super::{Input, MAX_JSON_DEPTH, Place, ReadError, Reader};
use crate::game::tree::sink::{Facts, NestedSink};
use crate::game::{GameTree, Rational, Turn, Value};
use scanner::{Scanner, is_word_byte, utf8};

/// The error is boxed so that success, which is the rule, is returned in registers.
type Parsed<T> = Result<T, Box<ReadError>>;

/// Ends each message about a text that seems to have another shape altogether.
const SHAPES: &str = "a tree is written as [[3, 5], [2, 9]], as ['A', ['B', ('D', 3), ('E', 5)], \
    ('C', 4)], or as {\"name\": \"A\", \"children\": [{\"value\": 3}, {\"value\": 5}]}";

#[derive(Clone, Copy)]
enum Key {
    Name,
    Value,
    Turn,
    Children,
    Probability,
}

const KEYS: [(&str, Key); 5] = [
    ("name", Key::Name),
    ("value", Key::Value),
    ("turn", Key::Turn),
    ("children", Key::Children),
    ("probability", Key::Probability),
];

/// Parses the rest of `input`, which is at the start of `line`.
pub(super) fn parse<V: Value>(
    reader: Reader,
    input: Input<'_>,
    line: u64,
) -> Result<GameTree<V>, ReadError> {
    let mut parser = Parser {
        scanner: Scanner::new(input, line),
        sink: NestedSink::new(reader),
        root_turn: reader.root_turn,
    };
    parser.root().map_err(|error| *error)?;
    Ok(parser.sink.finish())
}

/// A bracket that has not been closed.
struct Bracket {
    opening: u8,
    closing: u8,
    place: Place,
}

/// How a node was written, as far as its parent cares.
#[derive(Clone, Copy, Default)]
enum Form {
    #[default]
    Other,
    NamedList,
    BareList {
        is_tuple: bool,
        holds_names: bool,
    },
}

/// What has been seen of one node's children.
#[derive(Default)]
struct Siblings {
    count: usize,
    last: Form,
    holds_names: bool,
    /// Where the first of them with a probability starts.
    weighted: Option<Place>,
}

impl Siblings {
    /// Checks the children of a node that is not a chance node.
    #[inline]
    fn refuse_probability(&self) -> Parsed<()> {
        self.weighted.map_or(Ok(()), |place| {
            fail(
                place,
                "only a child of a node with \"turn\": \"chance\" has a probability",
            )
        })
    }
}

struct Parser<'a, V> {
    scanner: Scanner<'a>,
    sink: NestedSink<V>,
    root_turn: Option<Turn>,
}

impl<V: Value> Parser<'_, V> {
    fn root(&mut self) -> Parsed<()> {
        if self.scanner.peek()?.is_none() {
            return Err(ReadError::Empty.into());
        }
        let mut root = Siblings::default();
        self.node(&mut root)?;
        root.refuse_probability()?;
        match self.scanner.peek()? {
            Some(_) => fail(self.scanner.place(), "text follows the end of the tree"),
            None => Ok(()),
        }
    }

    /// Parses one node with all below it, and adds it to its `siblings`.
    #[inline(always)]
    fn node(&mut self, siblings: &mut Siblings) -> Parsed<()> {
        let first = self.scanner.peek()?;
        self.check_depth()?;
        siblings.count += 1;
        siblings.last = match first {
            Some(opening @ (b'[' | b'(')) => self.list(opening)?,
            Some(b'{') => {
                self.object(siblings)?;
                Form::Other
            }
            _ => {
                let value = match self.scanner.small_integer() {
                    Some(small) => small.into(),
                    None => self.leaf_value()?,
                };
                self.sink.leaf(value)?;
                Form::Other
            }
        };
        siblings.holds_names |= matches!(siblings.last, Form::NamedList);
        Ok(())
    }

    #[inline]
    fn check_depth(&self) -> Parsed<()> {
        if self.sink.depth() > MAX_JSON_DEPTH {
            let line = self.scanner.place().line;
            return Err(ReadError::JsonTooDeep { line }.into());
        }
        Ok(())
    }

    #[inline(never)]
    fn list(&mut self, opening: u8) -> Parsed<Form> {
        let bracket = self.open_bracket(opening);
        self.sink.open_list()?;
        let (mut children, mut value) = (Siblings::default(), None);
        let mut goes_on = self.has_item(&bracket)?;
        let is_named = goes_on && is_quote(self.scanner.peek()?);
        if is_named {
            self.leading_name()?;
            goes_on = self.has_next_item(&bracket)?;
            // A name and one number are a leaf. With more, the number is the first child.
            if goes_on && self.scanner.peek()?.is_some_and(is_word_byte) {
                value = Some(self.leaf_value()?);
                goes_on = self.has_next_item(&bracket)?;
                if let Some(first) = value.take_if(|_| goes_on) {
                    self.sink.leaf(first)?;
                    children.count = 1;
                }
            }
        }
        while goes_on {
            self.node(&mut children)?;
            goes_on = self.has_next_item(&bracket)?;
        }
        children.refuse_probability()?;
        let is_tuple = opening == b'(';
        if is_named {
            refuse_list_of_children(bracket.place, is_tuple, &children)?;
        }
        let facts = Facts {
            value,
            ..Facts::default()
        };
        self.close(facts, children.count)?;
        let holds_names = children.holds_names;
        Ok(if is_named {
            Form::NamedList
        } else {
            Form::BareList {
                is_tuple,
                holds_names,
            }
        })
    }

    #[inline(never)]
    fn object(&mut self, siblings: &mut Siblings) -> Parsed<()> {
        let bracket = self.open_bracket(b'{');
        self.sink.open_object()?;
        let mut facts = Facts {
            place: bracket.place,
            ..Facts::default()
        };
        let (mut children, mut seen) = (Siblings::default(), [false; KEYS.len()]);
        let mut goes_on = self.has_item(&bracket)?;
        while goes_on {
            match self.key(&mut seen)? {
                _ if self.null()? => {}
                Key::Name => self.name()?,
                Key::Value => facts.value = Some(self.field_number()?),
                Key::Turn => self.turn(&mut facts)?,
                Key::Children => self.children(&mut children)?,
                Key::Probability => facts.probability = Some(self.probability()?),
            }
            goes_on = self.has_next_item(&bracket)?;
        }
        if !facts.is_chance {
            children.refuse_probability()?;
        } else if children.count == 0 {
            return fail(bracket.place, "a chance node needs at least one child");
        }
        if facts.probability.is_some() {
            siblings.weighted.get_or_insert(bracket.place);
        }
        self.close(facts, children.count)
    }

    /// Passes the closing bracket of a node, and ends it.
    #[inline(always)]
    fn close(&mut self, mut facts: Facts<V>, children: usize) -> Parsed<()> {
        if children > 0 {
            facts.value = None;
        } else if facts.value.is_none() {
            return fail(
                self.scanner.place(),
                "a node needs a value or at least one child",
            );
        }
        self.scanner.advance();
        Ok(self.sink.close(facts)?)
    }

    /// Parses a key that has not been `seen` in this object, and its colon.
    #[inline(always)]
    fn key(&mut self, seen: &mut [bool; KEYS.len()]) -> Parsed<Key> {
        let place = self.scanner.place();
        let key = if self.scanner.skip_exactly(b"\"name\":") {
            Key::Name
        } else if self.scanner.skip_exactly(b"\"children\":") {
            Key::Children
        } else if self.scanner.skip_exactly(b"\"value\":") {
            Key::Value
        } else {
            self.any_key()?
        };
        if core::mem::replace(&mut seen[key as usize], true) {
            return fail(place, format!("duplicate field `{}`", KEYS[key as usize].0));
        }
        Ok(key)
    }

    /// Parses a key and its colon, however they are spelled.
    fn any_key(&mut self) -> Parsed<Key> {
        let place = self.scanner.place();
        let text = match self.scanner.peek()? {
            Some(b'"' | b'\'') => self.scanner.string()?,
            Some(byte) if is_word_byte(byte) => self.scanner.word()?,
            _ => return self.unexpected(&format!("a key; {SHAPES}")),
        };
        let Some(&(_, key)) = KEYS.iter().find(|(known, _)| known.as_bytes() == text) else {
            let (text, known) = (
                excerpt(utf8(text, place)?),
                KEYS.map(|(known, _)| known).join("`, `"),
            );
            return fail(
                place,
                format!("unknown field `{text}`, expected one of `{known}`; {SHAPES}"),
            );
        };
        self.punctuation(b':')?;
        Ok(key)
    }

    /// Passes `null` or `None` if one is next.
    #[inline(always)]
    fn null(&mut self) -> Parsed<bool> {
        Ok(matches!(self.scanner.peek()?, Some(b'n' | b'N'))
            && self.scanner.skip_word(&["null", "None"])?)
    }

    #[inline]
    fn name(&mut self) -> Parsed<()> {
        if !is_quote(self.scanner.peek()?) {
            return self.unexpected("a string");
        }
        let place = self.scanner.place();
        let name = self.scanner.string()?;
        if self.sink.wants_name() || !name.is_ascii() {
            self.sink.name(utf8(name, place)?)?;
        }
        Ok(())
    }

    /// Parses the string that starts a list. Nodes are often numbered, but a string such as `"7/3"`
    /// or `"Infinity"` is more likely a value that JSON had no other way to write.
    fn leading_name(&mut self) -> Parsed<()> {
        let place = self.scanner.place();
        let name = utf8(self.scanner.string()?, place)?;
        if !name.bytes().all(|byte| byte.is_ascii_digit()) && name.parse::<Rational>().is_ok() {
            let name = excerpt(name);
            let message = format!(
                "{name:?} could be a name or a value: drop the quotes, or write an object with \
                 \"name\" or \"value\""
            );
            return fail(place, message);
        }
        Ok(self.sink.name(name)?)
    }

    fn turn(&mut self, facts: &mut Facts<V>) -> Parsed<()> {
        const TURNS: &str = "\"max\" or \"min\" or \"chance\"";

        if !is_quote(self.scanner.peek()?) {
            return self.unexpected(TURNS);
        }
        let place = self.scanner.place();
        let word = utf8(self.scanner.string()?, place)?;
        let is = |turn| word.eq_ignore_ascii_case(turn);
        let turn = if is("max") {
            Turn::Max
        } else if is("min") {
            Turn::Min
        } else if !is("chance") {
            return fail(place, format!("expected {TURNS}, not {:?}", excerpt(word)));
        } else if V::HAS_MEANS {
            facts.is_chance = true;
            return Ok(());
        } else {
            return fail(place, number::NO_CHANCE);
        };
        if let Some(given) = self.root_turn.filter(|_| self.sink.depth() == 1)
            && given != turn
        {
            return fail(
                place,
                format!("the root's turn is \"{turn}\", but {given} was asked for"),
            );
        }
        facts.turn = Some(turn);
        Ok(())
    }

    fn children(&mut self, children: &mut Siblings) -> Parsed<()> {
        let Some(opening @ (b'[' | b'(')) = self.scanner.peek()? else {
            return self.unexpected("an array of nodes");
        };
        let bracket = self.open_bracket(opening);
        let mut goes_on = self.has_item(&bracket)?;
        while goes_on {
            self.node(children)?;
            goes_on = self.has_next_item(&bracket)?;
        }
        self.scanner.advance();
        Ok(())
    }

    #[inline]
    fn open_bracket(&mut self, opening: u8) -> Bracket {
        let place = self.scanner.place();
        self.scanner.advance();
        let closing = match opening {
            b'(' => b')',
            b'[' => b']',
            _ => b'}',
        };
        Bracket {
            opening,
            closing,
            place,
        }
    }

    /// Whether an item comes next. If not, the closing bracket does.
    #[inline(always)]
    fn has_item(&mut self, bracket: &Bracket) -> Parsed<bool> {
        match self.scanner.peek()? {
            Some(byte) if byte == bracket.closing => Ok(false),
            None | Some(b')' | b']' | b'}') => self.unclosed(bracket),
            Some(_) => Ok(true),
        }
    }

    /// As [`has_item`](Self::has_item), after an item.
    #[inline(always)]
    fn has_next_item(&mut self, bracket: &Bracket) -> Parsed<bool> {
        match self.scanner.peek()? {
            Some(b',') => {
                self.scanner.advance();
                self.has_item(bracket)
            }
            Some(byte) if byte == bracket.closing => Ok(false),
            _ => self.unclosed(bracket),
        }
    }

    #[inline]
    fn punctuation(&mut self, wanted: u8) -> Parsed<()> {
        if self.scanner.peek()? != Some(wanted) {
            return self.unexpected(&format!("`{}`", char::from(wanted)));
        }
        self.scanner.advance();
        Ok(())
    }

    #[cold]
    fn unclosed<T>(&mut self, bracket: &Bracket) -> Parsed<T> {
        let [opening, closing] = [bracket.opening, bracket.closing].map(char::from);
        let Place { line, column } = bracket.place;
        self.unexpected(&format!(
            "`,` or the `{closing}` that closes the `{opening}` at line {line}, column {column}"
        ))
    }

    /// The error for the next token.
    #[cold]
    fn unexpected<T>(&mut self, expected: &str) -> Parsed<T> {
        let first = self.scanner.peek()?;
        let place = self.scanner.place();
        let found = match first {
            None => "the JSON is truncated".into(),
            Some(b'"' | b'\'') => {
                let text = utf8(self.scanner.string()?, place)?;
                format!("found the string {:?}", excerpt(text))
            }
            Some(byte) if is_word_byte(byte) => {
                let word = utf8(self.scanner.word()?, place)?;
                format!("found `{}`", excerpt(word).escape_debug())
            }
            Some(byte) => format!("found `{}`", char::from(byte)),
        };
        fail(place, format!("{found}, expected {expected}"))
    }
}

/// Refuses `('A', [3, 5])` and `['A', [['B', 3], ['C', 5]]]`. By the grammar A has one move, but
/// many programs write a name and then a list of all the moves, and the two differ in value.
fn refuse_list_of_children(place: Place, in_tuple: bool, children: &Siblings) -> Parsed<()> {
    match children.last {
        Form::BareList {
            is_tuple,
            holds_names,
        } if children.count == 1 && (holds_names || in_tuple && !is_tuple) => fail(
            place,
            "a name and one list could mean one move or all the list's moves: put the moves right \
             after the name, as in ('A', 3, 5), or give the list a name too",
        ),
        _ => Ok(()),
    }
}

#[inline]
fn is_quote(byte: Option<u8>) -> bool {
    matches!(byte, Some(b'"' | b'\''))
}

#[cold]
fn fail<T>(place: Place, message: impl Into<String>) -> Parsed<T> {
    Err(place.error(message).into())
}
