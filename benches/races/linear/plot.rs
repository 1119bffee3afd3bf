//! The plot of instructions per node against size.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;

use crate::POWERS;

const COLOURS: [RGBColor; 6] = [
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 114, 178),
    RGBColor(90, 90, 90),
    RGBColor(213, 94, 0),
];

pub(crate) fn draw(
    path: &Path,
    curves: &[(&str, [f64; POWERS.len()])],
) -> Result<(), Box<dyn Error>> {
    let canvas = SVGBackend::new(path, (720, 400)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let highest = curves.iter().flat_map(|curve| curve.1).fold(0.0, f64::max);
    let mut chart = ChartBuilder::on(&canvas)
        .caption(
            "Rebuilding k nodes: a flat line is O(k)",
            ("sans-serif", 22),
        )
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(POWERS[0]..POWERS[POWERS.len() - 1], 0.0..highest * 1.1)?;
    chart
        .configure_mesh()
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_desc("nodes")
        .y_desc("instructions a node")
        .x_label_formatter(&|power| format!("2^{power}"))
        .y_label_formatter(&|count| format!("{count:.0}"))
        .draw()?;
    for ((name, counts), colour) in curves.iter().zip(COLOURS) {
        let style = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(POWERS.into_iter().zip(*counts), style))?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::Coordinate(350, 105))
        .label_font(("sans-serif", 15))
        .background_style(WHITE)
        .draw()?;
    Ok(canvas.present()?)
}
