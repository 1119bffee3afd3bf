//! Reading JSON: bare nested arrays, objects with names, or a mix.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor};

use super::error::excerpt;
use super::{LineFault, MAX_JSON_DEPTH, ReadError, Reader, without_byte_order_mark};
use crate::NodeId;
use crate::game::tree::node::Name;
use crate::game::{GameNode, GameTree, Turn};
use crate::tree::Event;

impl Reader {
    /// Parses [JSON](super#json), bare or with names. O(n).
    ///
    /// # Errors
    ///
    /// If the text is not one whole tree or is deeper than [`MAX_JSON_DEPTH`], naming the line, or
    /// if the tree is too large.
    pub fn parse_json(self, text: impl AsRef<[u8]>) -> Result<GameTree, ReadError> {
        let text = without_byte_order_mark(text.as_ref());
        if text.trim_ascii().is_empty() {
            return Err(ReadError::Empty);
        }
        // One check for the whole text is much quicker than one for each string.
        let text = str::from_utf8(text).map_err(|error| ReadError::Line {
            line: memchr::memchr_iter(b'\n', &text[..error.valid_up_to()]).count() as u64 + 1,
            fault: LineFault::NotUtf8,
        })?;
        let mut builder = Builder {
            reader: self,
            game: GameTree::default(),
            notes: Vec::new(),
            refusal: None,
        };
        let mut json = serde_json::Deserializer::from_str(text);
        // serde_json's limit counts brackets. Ours counts moves, as the writer's does.
        json.disable_recursion_limit();
        let root = NextNode {
            builder: &mut builder,
            parent: None,
            depth: 0,
        };
        match root.deserialize(&mut json).and_then(|_| json.end()) {
            Ok(()) => Ok(builder.finish()),
            Err(error) => Err(match builder.refusal {
                Some(ReadError::JsonTooDeep { .. }) => ReadError::JsonTooDeep {
                    line: error.line() as u64,
                },
                refusal => refusal.unwrap_or_else(|| locate(&error)),
            }),
        }
    }
}

impl GameTree {
    /// Parses [JSON](super#json), bare or with names. O(n).
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// assert_eq!(GameTree::from_json("[[3,12,8],[2,4,6],[14,5,2]]")?.find_value(), 3);
    ///
    /// let extra_turn = r#"[{"name": "again", "turn": "max", "children": [1, 7]}, 4]"#;
    /// assert_eq!(GameTree::from_json(extra_turn)?.find_value(), 7);
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Reader::parse_json`].
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Reader::new().parse_json(text)
    }
}

fn locate(error: &serde_json::Error) -> ReadError {
    let (line, column) = (error.line() as u64, error.column() as u64);
    let text = error.to_string();
    let place = alloc::format!(" at line {line} column {column}");
    let message = match text.strip_suffix(&place).unwrap_or(&text) {
        _ if error.is_eof() => "the JSON is truncated".into(),
        "trailing characters" => "text follows the end of the tree".into(),
        message => message.chars().take(200).collect(),
    };
    ReadError::Json {
        line,
        column,
        message,
    }
}

/// A node's value under each answer to a question about turns. A `"turn"` may come after the
/// `"children"`, so while those are read, nobody's turn is known.
#[derive(Clone, Copy, Default)]
struct ByTurn {
    max: i32,
    min: i32,
}

impl ByTurn {
    fn always(value: i32) -> Self {
        Self {
            max: value,
            min: value,
        }
    }

    fn get(self, turn: Turn) -> i32 {
        match turn {
            Turn::Max => self.max,
            Turn::Min => self.min,
        }
    }
}

/// What the text says of a node, apart from its name.
#[derive(Clone, Copy, Default)]
struct Note {
    turn: Option<Turn>,
    /// By the node's own turn.
    value: ByTurn,
}

impl Note {
    fn turn_after(self, parent: Turn) -> Turn {
        self.turn.unwrap_or(parent.opponent())
    }
}

struct Builder {
    reader: Reader,
    game: GameTree,
    /// One for each kept node, in pre-order.
    notes: Vec<Note>,
    /// Why the tree was refused, if not for its text.
    refusal: Option<ReadError>,
}

impl Builder {
    fn keep(&mut self, parent: Option<NodeId>) -> Result<(NodeId, usize), ReadError> {
        let id = (self.reader).keep(&mut self.game, parent, GameNode::default())?;
        self.notes.try_reserve(1)?;
        self.notes.push(Note::default());
        Ok((id, self.notes.len() - 1))
    }

    /// Turns a refusal into a message that stops the parser.
    #[cold]
    fn refuse(&mut self, refusal: ReadError) -> String {
        self.refusal.insert(refusal).to_string()
    }

    /// Hands the turns down from the root, which settles the values too.
    fn finish(mut self) -> GameTree {
        let nodes = &mut self.game.nodes;
        let mut notes = self.notes.into_iter();
        let mut walker = nodes.walker(nodes.root());
        while let Some(event) = walker.next(nodes) {
            if let Event::Open(id) = event {
                let note = notes.next().expect("each node has a note");
                let turn = note.turn_after(nodes.parent(id).map_or(Turn::Min, |up| nodes[up].turn));
                (nodes[id].turn, nodes[id].value) = (turn, note.value.get(turn));
            }
        }
        self.game.is_solved = true;
        self.game
    }
}

/// Reads one node with all below it, and gives its value by its parent's turn.
struct NextNode<'a> {
    builder: &'a mut Builder,
    parent: Option<NodeId>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for NextNode<'_> {
    type Value = ByTurn;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<ByTurn, D::Error> {
        let Self { builder, depth, .. } = self;
        if depth > MAX_JSON_DEPTH {
            // Only the parser knows the line, and says it once it has stopped.
            return Err(de::Error::custom(
                builder.refuse(ReadError::JsonTooDeep { line: 0 }),
            ));
        }
        let kept = if depth <= builder.reader.keep_depth {
            let kept = builder.keep(self.parent);
            Some(kept.map_err(|refusal| de::Error::custom(builder.refuse(refusal)))?)
        } else {
            None
        };
        let id = kept.map(|(id, _)| id);
        let note = json.deserialize_any(Node { builder, id, depth })?;
        if let Some((_, index)) = kept {
            builder.notes[index] = note;
        }
        Ok(ByTurn {
            max: note.value.get(note.turn_after(Turn::Max)),
            min: note.value.get(note.turn_after(Turn::Min)),
        })
    }
}

/// The node being read.
struct Node<'a> {
    builder: &'a mut Builder,
    /// Its place in the tree, if it is kept.
    id: Option<NodeId>,
    depth: usize,
}

#[derive(Clone, Copy)]
enum Field {
    Name,
    Value,
    Turn,
    Children,
}

impl Field {
    #[inline]
    fn parse(key: &str) -> Result<Self, String> {
        match key {
            "name" => Ok(Self::Name),
            "value" => Ok(Self::Value),
            "turn" => Ok(Self::Turn),
            "children" => Ok(Self::Children),
            _ => Err(alloc::format!(
                "unknown field `{}`, expected one of `name`, `value`, `turn`, `children`",
                excerpt(key)
            )),
        }
    }
}

/// Reads a `null`, or lends a string to a function. It may be huge, so it is not copied.
struct Text<F>(F);

impl<'de, T, F: FnOnce(&str) -> Result<T, String>> DeserializeSeed<'de> for Text<F> {
    type Value = Option<T>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Option<T>, D::Error> {
        json.deserialize_any(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Text<F> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Option<T>, E> {
        self.0(text).map(Some).map_err(E::custom)
    }
}

/// The error for a string out of place. Serde's own would quote all of it.
fn stray_text<T, E: de::Error>(text: &str, expected: &dyn de::Expected) -> Result<T, E> {
    Err(E::invalid_type(Unexpected::Str(excerpt(text)), expected))
}

impl Node<'_> {
    fn name(&mut self, name: &str) -> Result<(), String> {
        if let Some(id) = self.id {
            let name = Name::try_new(name).map_err(|error| self.builder.refuse(error.into()))?;
            self.builder.game.nodes[id].name = name;
        }
        Ok(())
    }

    fn turn(&self, turn: &str) -> Result<Turn, String> {
        match turn {
            "max" => Ok(Turn::Max),
            "min" if self.depth > 0 => Ok(Turn::Min),
            "min" => Err("the root's turn must be \"max\"".into()),
            _ => Err(alloc::format!(
                "expected \"max\" or \"min\", not {:?}",
                excerpt(turn)
            )),
        }
    }
}

fn note<E: de::Error>(turn: Option<Turn>, value: Option<ByTurn>) -> Result<Note, E> {
    let value = value.ok_or_else(|| E::custom("a node needs a value or at least one child"))?;
    Ok(Note { turn, value })
}

fn set_once<T, E: de::Error>(slot: &mut Option<T>, key: &'static str, new: T) -> Result<(), E> {
    (slot.replace(new)).map_or(Ok(()), |_| Err(E::duplicate_field(key)))
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Note;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node: a number, an array or an object")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Note, E> {
        note(None, Score.visit_i64(number)?)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Note, E> {
        note(None, Score.visit_u64(number)?)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Note, E> {
        note(None, Score.visit_f64(number)?)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        stray_text(text, &self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, array: A) -> Result<Note, A::Error> {
        note(None, Children(&mut self).visit_seq(array)?)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Note, A::Error> {
        let (mut name, mut value, mut turn, mut best) = (None, None, None, None);
        while let Some(field) = object.next_key_seed(Text(Field::parse))?.flatten() {
            match field {
                Field::Name => {
                    let text = Text(|text: &str| self.name(text));
                    set_once(&mut name, "name", object.next_value_seed(text)?)
                }
                Field::Value => set_once(&mut value, "value", object.next_value_seed(Score)?),
                Field::Turn => {
                    let text = Text(|text: &str| self.turn(text));
                    set_once(&mut turn, "turn", object.next_value_seed(text)?)
                }
                Field::Children => {
                    let children = object.next_value_seed(Children(&mut self))?;
                    set_once::<_, A::Error>(&mut best, "children", children)
                }
            }?;
        }
        note(turn.flatten(), best.flatten().or(value.flatten()))
    }
}

/// Reads a leaf's value, or a `null`.
struct Score;

impl<'de> DeserializeSeed<'de> for Score {
    type Value = Option<ByTurn>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Option<ByTurn>, D::Error> {
        json.deserialize_any(self)
    }
}

impl Visitor<'_> for Score {
    type Value = Option<ByTurn>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {} to {}", i32::MIN, i32::MAX)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Option<ByTurn>, E> {
        self.check(number.try_into().ok(), Unexpected::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Option<ByTurn>, E> {
        self.check(number.try_into().ok(), Unexpected::Unsigned(number))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        stray_text(text, &self)
    }

    /// Some writers spell 3 as `3.0`.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Option<ByTurn>, E> {
        let value = Some(number as i32).filter(|&value| f64::from(value) == number);
        self.check(value, Unexpected::Float(number))
    }
}

impl Score {
    fn check<E: de::Error>(
        self,
        value: Option<i32>,
        found: Unexpected<'_>,
    ) -> Result<Option<ByTurn>, E> {
        let value = value.ok_or_else(|| E::invalid_value(found, &self))?;
        Ok(Some(ByTurn::always(value)))
    }
}

/// Reads a node's children, and gives the best of their values by its turn, if it has any.
struct Children<'a, 'b>(&'a mut Node<'b>);

impl<'de> DeserializeSeed<'de> for Children<'_, '_> {
    type Value = Option<ByTurn>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Children<'_, '_> {
    type Value = Option<ByTurn>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of nodes")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        stray_text(text, &self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut best = None;
        while let Some(child) = array.next_element_seed(NextNode {
            builder: self.0.builder,
            parent: self.0.id,
            depth: self.0.depth + 1,
        })? {
            let ByTurn { max, min } = best.unwrap_or(child);
            best = Some(ByTurn {
                max: Turn::Max.better(max, child.max),
                min: Turn::Min.better(min, child.min),
            });
        }
        Ok(best)
    }
}
