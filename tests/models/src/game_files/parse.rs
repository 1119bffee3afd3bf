//! The formats as their manual describes them: the whole text at once, with no thought for speed.

use num_rational::BigRational;
use num_traits::Zero;

use super::tree::{Model, Number};

impl Number {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let number = match text.split_once('/') {
            _ if text.len() > 8192 => return None,
            None => Self::term(text)?,
            Some((top, bottom)) => {
                let (top, bottom) = (Self::term(top)?, Self::term(bottom)?);
                Self::Finite(top.finite()? / bottom.finite().filter(|ratio| !ratio.is_zero())?)
            }
        };
        (number.bits() <= 4096).then_some(number)
    }

    fn term(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase().replace('−', "-");
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
        let magnitude = if ["inf", "infinity", "∞"].contains(&unsigned) {
            Self::Greatest
        } else {
            let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
            let exponent = exponent
                .parse()
                .ok()
                .filter(|e| (-16384..=16384).contains(e))?;
            let digits = mantissa.replacen('.', "", 1);
            digits
                .bytes()
                .all(|byte| byte.is_ascii_digit())
                .then_some(())?;
            let places = mantissa
                .split_once('.')
                .map_or(0, |(_, part)| part.len() as i32);
            let ten = BigRational::from_integer(10.into());
            Self::Finite(digits.parse::<BigRational>().ok()? * ten.pow(exponent) / ten.pow(places))
        };
        let number = if text.starts_with('-') {
            magnitude.negated()
        } else {
            magnitude
        };
        (number.bits() <= 4096).then_some(number)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Mark(u8),
    Text(String),
    Word(String),
}

fn tokens(mut text: &[u8]) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    while let Some(&first) = text.first() {
        let in_word = |at: &usize| {
            let byte = text[*at];
            let is_allowed = byte.is_ascii_alphanumeric() || b".+-_/".contains(&byte) || byte > 127;
            is_allowed && !text[*at..].starts_with(b"//")
        };
        let word_len = (0..text.len()).take_while(in_word).count();
        if first == b'#' || text.starts_with(b"//") {
            text = &text[text
                .iter()
                .take_while(|byte| !b"\r\n".contains(byte))
                .count()..];
        } else if word_len > 0 {
            tokens.push(Token::Word(
                str::from_utf8(text.split_off(..word_len)?).ok()?.into(),
            ));
        } else if b"\"'".contains(text.split_off_first()?) {
            tokens.push(Token::Text(string(&mut text, first)?));
        } else if !first.is_ascii_whitespace() {
            tokens.push(Token::Mark(first));
        }
    }
    Some(tokens)
}

fn string(text: &mut &[u8], quote: u8) -> Option<String> {
    let hex = |text: &mut &[u8], len| {
        let digits = str::from_utf8(text.split_off(..len)?).ok()?;
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| !digits.starts_with('+'))
    };
    let mut bytes = Vec::new();
    loop {
        match *text.split_off_first()? {
            byte if byte == quote => return String::from_utf8(bytes).ok(),
            ..32 => return None,
            b'\\' => {
                let code = match *text.split_off_first()? {
                    b'x' => hex(text, 2)?,
                    b'u' => hex(text, 4)?,
                    b'U' => hex(text, 8)?,
                    letter => {
                        let index = b"\"'\\/btnfr".iter().position(|&known| known == letter)?;
                        b"\"'\\/\x08\t\n\x0c\r"[index].into()
                    }
                };
                let code = if (0xd800..0xdc00).contains(&code) {
                    *text = text.strip_prefix(b"\\u")?;
                    let low = hex(text, 4).filter(|low| (0xdc00..0xe000).contains(low))?;
                    0x10000 + (code - 0xd800) * 0x400 + (low - 0xdc00)
                } else {
                    code
                };
                bytes.extend(char::from_u32(code)?.to_string().bytes());
            }
            byte => bytes.push(byte),
        }
    }
}

/// A Python or JSON value, before anything is made of it.
enum Datum {
    Null,
    Number(Number),
    Text(String),
    List(u8, Vec<Datum>),
    Dict(Vec<(String, Datum)>),
}

fn skip(tokens: &mut &[Token], mark: u8) -> Option<()> {
    *tokens = tokens.strip_prefix(&[Token::Mark(mark)])?;
    Some(())
}

fn until<T>(
    tokens: &mut &[Token],
    end: u8,
    item: fn(&mut &[Token]) -> Option<T>,
) -> Option<Vec<T>> {
    let mut items = Vec::new();
    while skip(tokens, end).is_none() {
        items.push(item(tokens)?);
        if tokens.first() != Some(&Token::Mark(end)) {
            skip(tokens, b',')?;
        }
    }
    Some(items)
}

fn entry(tokens: &mut &[Token]) -> Option<(String, Datum)> {
    let (Token::Text(key) | Token::Word(key)) = tokens.split_off_first()? else {
        return None;
    };
    skip(tokens, b':')?;
    Some((key.clone(), datum(tokens)?))
}

fn datum(tokens: &mut &[Token]) -> Option<Datum> {
    Some(match tokens.split_off_first()? {
        Token::Mark(b'[') => Datum::List(b'[', until(tokens, b']', datum)?),
        Token::Mark(b'(') => Datum::List(b'(', until(tokens, b')', datum)?),
        Token::Mark(b'{') => Datum::Dict(until(tokens, b'}', entry)?),
        Token::Mark(_) => return None,
        Token::Text(text) => Datum::Text(text.clone()),
        Token::Word(word) if word == "null" || word == "None" => Datum::Null,
        Token::Word(word) => {
            let unsigned = match word.strip_prefix(['+', '-']).unwrap_or(word) {
                "math.inf" | "np.inf" | "numpy.inf" => Number::Greatest,
                "float" => match tokens.split_off(..3)? {
                    [Token::Mark(b'('), Token::Text(text), Token::Mark(b')')] => {
                        Number::parse(text)?
                    }
                    _ => return None,
                },
                _ => return Number::parse(word).map(Datum::Number),
            };
            Datum::Number(if word.starts_with('-') {
                unsigned.negated()
            } else {
                unsigned
            })
        }
    })
}

impl Datum {
    fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(number.clone()),
            Self::Text(text) => Number::parse(text),
            _ => None,
        }
    }

    fn is_named_list(&self) -> bool {
        matches!(self, Self::List(_, items) if matches!(items[..], [Self::Text(_), ..]))
    }

    /// The node, where the maximiser is or is not due to move.
    fn node(&self, maximises: bool) -> Option<Model> {
        let mut node = Model::leaf("", Number::whole(0), maximises);
        let (mut value, mut children) = (None, &[][..]);
        match self {
            Self::Null | Self::Text(_) => return None,
            Self::Number(number) => value = Some(number.clone()),
            Self::List(bracket, items) => match &items[..] {
                [Self::Text(name), ..]
                    if Number::parse(name).is_some()
                        && name.contains(|c: char| !c.is_ascii_digit()) =>
                {
                    return None;
                }
                [Self::Text(_), list @ Self::List(inner, moves)]
                    if !list.is_named_list()
                        && ((*bracket, *inner) == (b'(', b'[')
                            || moves.iter().any(Self::is_named_list)) =>
                {
                    return None;
                }
                [Self::Text(name), Self::Number(number)] => {
                    (node.name, value) = (name.clone(), Some(number.clone()));
                }
                [Self::Text(name), rest @ ..] => (node.name, children) = (name.clone(), rest),
                all => children = all,
            },
            Self::Dict(entries) => {
                for (index, (key, field)) in entries.iter().enumerate() {
                    match (key.as_str(), field) {
                        _ if entries[..index].iter().any(|(other, _)| other == key) => return None,
                        ("name" | "value" | "turn" | "children" | "probability", Self::Null) => {}
                        ("name", Self::Text(name)) => node.name.clone_from(name),
                        ("value", _) => value = Some(field.number()?),
                        ("probability", _) => node.probability = Some(field.number()?),
                        ("children", Self::List(_, items)) => children = items,
                        ("turn", Self::Text(turn)) => match turn.to_ascii_lowercase().as_str() {
                            "max" => node.maximises = true,
                            "min" => node.maximises = false,
                            "chance" => node.is_chance = true,
                            _ => return None,
                        },
                        _ => return None,
                    }
                }
            }
        }
        if children.is_empty() {
            node.value = value.filter(|_| !node.is_chance)?;
        }
        for child in children {
            let child = child.node(node.maximises == node.is_chance)?;
            (node.is_chance || child.probability.is_none()).then_some(())?;
            node.children.push(child);
        }
        Some(node)
    }
}

fn from_lines<'a>(lines: &mut impl Iterator<Item = &'a str>, maximises: bool) -> Option<Model> {
    let (prefix, name) = lines.next()?.split_at_checked(3)?;
    let field = |at: usize, radix| char::from(prefix.as_bytes()[at]).to_digit(radix);
    let (count, is_leaf, digit) = (field(0, 10)?, field(1, 2)? == 1, field(2, 36)?);
    let mut node = Model::leaf(name, Number::whole(digit as i32 - 1), maximises);
    for _ in 0..count {
        node.children.push(from_lines(lines, !maximises)?);
    }
    (is_leaf == (count == 0)).then_some(node)
}

/// The unsolved tree that `text` holds, if the maximiser is or is not due at the root.
pub(super) fn parse(text: &[u8], maximises: bool) -> Option<Model> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    if b"[({#/".contains(text.trim_ascii_start().first()?) {
        let tokens = tokens(text)?;
        let mut rest = &tokens[..];
        let root = datum(&mut rest)?.node(maximises)?;
        let is_valid = rest.is_empty() && root.probability.is_none() && root.height() <= 256;
        return is_valid.then_some(root);
    }
    let lines = str::from_utf8(text)
        .ok()?
        .split(['\n', '\r'])
        .map(str::trim_ascii);
    let mut lines = lines.filter(|line| !line.is_empty());
    from_lines(&mut lines, maximises).filter(|_| lines.next().is_none())
}
