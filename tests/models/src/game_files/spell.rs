//! Writing a tree in any of the ways that people do.

use fastrand::Rng;

use super::tree::{Model, Number};

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn number(rng: &mut Rng, number: &Number) -> String {
    match number {
        Number::Least => pick(rng, &["-inf", "-Infinity", "float('-inf')", "-math.inf"]).into(),
        Number::Greatest => pick(rng, &["inf", "+Infinity", "float(\"inf\")", "∞"]).into(),
        Number::Finite(ratio) if ratio.is_integer() => {
            format!(
                "{ratio}{}",
                pick(rng, &["", "", ".0000000000", "e0", "00e-2"])
            )
        }
        Number::Finite(ratio) => ratio.to_string(),
    }
}

fn quoted(rng: &mut Rng, text: &str) -> String {
    let quote = pick(rng, &["'", "\""]);
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => format!("\\{c}"),
        _ if c >= ' ' && rng.u8(..8) > 0 => c.to_string(),
        _ if rng.bool() => format!("\\U{:08x}", u32::from(c)),
        _ => (c.encode_utf16(&mut [0; 2]).iter())
            .map(|unit| format!("\\u{unit:04X}"))
            .collect(),
    };
    format!(
        "{quote}{}{quote}",
        text.chars().map(escape).collect::<String>()
    )
}

fn enclose(rng: &mut Rng, brackets: &str, items: &[String]) -> String {
    let comma = pick(
        rng,
        &[",", ", ", ",\n", " ,\r\n\t", ", # it's [\r", "// no\n,"],
    );
    let end = pick(rng, &["", "", ","]);
    format!(
        "{}{}{end}{}",
        &brackets[..1],
        items.join(comma),
        &brackets[1..]
    )
}

/// A nested text for `node`, where the maximiser is or is not `due` to move.
pub(super) fn spell(rng: &mut Rng, node: &Model, due: bool) -> String {
    let next = if node.is_chance { due } else { !node.maximises };
    let children = node.children.iter().map(|child| spell(rng, child, next));
    let mut items: Vec<_> = children.collect();
    let brackets = pick(rng, &["[]", "()"]);
    let is_plain = !node.is_chance && node.maximises == due && node.probability.is_none();
    let is_ambiguous =
        Number::parse(&node.name).is_some() || !node.name.is_empty() && items.len() == 1;
    if is_plain && !is_ambiguous && rng.u8(..4) > 0 {
        if items.is_empty() {
            items.push(number(rng, &node.value));
        }
        if !node.name.is_empty() {
            items.insert(0, quoted(rng, &node.name));
        } else if node.children.is_empty() {
            return items.remove(0);
        }
        return enclose(rng, brackets, &items);
    }
    let turn = match (node.is_chance, node.maximises) {
        (true, _) => "'chance'",
        (false, maximises) if maximises == due && rng.bool() => "null",
        (false, true) => "\"max\"",
        (false, false) => "'MIN'",
    };
    let probability = (node.probability.as_ref()).map_or("None".into(), |share| number(rng, share));
    let mut fields = [
        format!("\"name\":{}", quoted(rng, &node.name)),
        format!("turn: {turn}"),
        format!("'probability' : {probability}"),
        match items.len() {
            0 => format!("\"value\": {}", number(rng, &node.value)),
            _ => format!("\"children\":{}", enclose(rng, brackets, &items)),
        },
    ];
    rng.shuffle(&mut fields);
    enclose(rng, "{}", &fields)
}
