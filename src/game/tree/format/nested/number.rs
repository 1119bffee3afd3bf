//! The numbers of a nested tree: bare, in quotes, or as Python spells an infinity.

use alloc::format;

use super::scanner::{is_word_byte, utf8};
use super::{Parsed, Parser, SHAPES, fail, is_quote};
use crate::game::format::Place;
use crate::game::format::error::excerpt;
use crate::game::{NumberError, Rational, Value};

pub(super) const NO_CHANCE: &str = "chance needs exact values: read the tree as Rational";

impl<V: Value> Parser<'_, V> {
    /// Parses a number where a node is due. A string there would be a name.
    pub(super) fn leaf_value(&mut self) -> Parsed<V> {
        let place = self.scanner.place();
        let expected = || format!("a node: a number, an array or an object; {SHAPES}");
        if self.null()? {
            return fail(place, format!("found null, expected {}", expected()));
        }
        if !self.scanner.peek()?.is_some_and(is_word_byte) {
            return self.unexpected(&expected());
        }
        convert(self.bare_number(place)?, place)
    }

    /// Parses a number after a key, where it may be in quotes.
    #[inline]
    pub(super) fn field_number(&mut self) -> Parsed<V> {
        if let Some(small) = self.scanner.small_integer() {
            return Ok(small.into());
        }
        let place = self.scanner.place();
        let number = match self.scanner.peek()? {
            Some(byte) if is_word_byte(byte) => self.bare_number(place)?,
            _ => self.quoted_number()?,
        };
        convert(number, place)
    }

    pub(super) fn probability(&mut self) -> Parsed<V> {
        if !V::HAS_MEANS {
            return fail(self.scanner.place(), NO_CHANCE);
        }
        self.field_number()
    }

    fn quoted_number(&mut self) -> Parsed<Rational> {
        if !is_quote(self.scanner.peek()?) {
            return self.unexpected("a number");
        }
        let place = self.scanner.place();
        parse(utf8(self.scanner.string()?, place)?, place)
    }

    fn bare_number(&mut self, place: Place) -> Parsed<Rational> {
        let word = utf8(self.scanner.word()?, place)?;
        let is_negative = word.starts_with('-');
        let magnitude = match word.strip_prefix(['+', '-']).unwrap_or(word) {
            "math.inf" | "np.inf" | "numpy.inf" => Rational::INFINITY,
            "float" => {
                self.punctuation(b'(')?;
                let number = self.quoted_number()?;
                self.punctuation(b')')?;
                number
            }
            _ => return parse(word, place),
        };
        Ok(if is_negative { -magnitude } else { magnitude })
    }
}

fn parse(text: &str, place: Place) -> Parsed<Rational> {
    text.parse().or_else(|error| {
        let is_prose = error == NumberError::Malformed && text.starts_with(char::is_alphabetic);
        let advice = if is_prose {
            ", and a name in quotes"
        } else {
            ""
        };
        let text = excerpt(text).escape_debug();
        fail(place, format!("found `{text}`: {error}{advice}"))
    })
}

fn convert<V: Value>(number: Rational, place: Place) -> Parsed<V> {
    V::from_rational(number).or_else(|number| {
        let (number, least, greatest) = (format!("{number}"), i32::MIN, i32::MAX);
        let message = format!(
            "found `{}`, expected a whole number from {least} to {greatest}: read the tree as \
             Rational for any other",
            excerpt(&number)
        );
        fail(place, message)
    })
}
