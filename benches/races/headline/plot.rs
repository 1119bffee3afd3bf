//! The plot of the map's speed over std's: a bar for each job, from its worst case to its best.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Line, speed};

const FASTER: RGBColor = RGBColor(0, 114, 178);
const SLOWER: RGBColor = RGBColor(213, 94, 0);
const ROW: i32 = 26;

/// Where a ratio lies. The scale is logarithmic, so half and twice are equally far from level.
fn x_of(ratio: f64) -> i32 {
    430 + (100.0 * ratio.log2()) as i32
}

pub(crate) fn draw(path: &Path, lines: &[Line]) -> Result<(), Box<dyn Error>> {
    let bottom = 50 + ROW * lines.len() as i32;
    let canvas = SVGBackend::new(path, (800, bottom as u32 + 36)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let text = |words: &str, size: i32, side, at| {
        let style =
            TextStyle::from(("sans-serif", size).into_font()).pos(Pos::new(side, VPos::Center));
        canvas.draw_text(words, &style, at)
    };
    text(
        "ScapegoatMap's speed over BTreeMap's, from worst case to best",
        21,
        HPos::Center,
        (400, 22),
    )?;
    for ratio in [0.5, 1.0, 2.0, 4.0] {
        let shade = BLACK.mix(if ratio == 1.0 { 0.8 } else { 0.15 });
        canvas.draw(&PathElement::new(
            [(x_of(ratio), 44), (x_of(ratio), bottom)],
            shade,
        ))?;
        text(
            &format!("{ratio}x"),
            16,
            HPos::Center,
            (x_of(ratio), bottom + 16),
        )?;
    }
    for (line, y) in lines.iter().zip((60..).step_by(ROW as usize)) {
        text(line.job, 16, HPos::Left, (12, y))?;
        text(&speed(line), 16, HPos::Right, (790, y))?;
        let (left, level, right) = (x_of(line.least) - 2, x_of(1.0), x_of(line.most) + 2);
        for (from, to, colour) in [
            (left, right.min(level), SLOWER),
            (left.max(level), right, FASTER),
        ] {
            if from < to {
                canvas.draw(&Rectangle::new(
                    [(from, y - 7), (to, y + 7)],
                    colour.filled(),
                ))?;
            }
        }
    }
    Ok(canvas.present()?)
}
