//! Draws time and memory against the heap size, with the judge's limits and the heap that fails.
//!
//! It has no background, and its colours read on a light page and on a dark one.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use nim_game::Verdict;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::growth::{FAILING_HEAP, MEMORY_LIMIT, Point, Series};

type Drawn = Result<(), Box<dyn Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// A heap and its cost.
type Place = (f64, f64);

const INK: RGBColor = RGBColor(0x7b, 0x81, 0x8a);
/// The colour and width of each solution's line. The last is thin, as it lies on the one before.
const PENS: [(RGBColor, u32); 3] = [
    (RGBColor(0xd9, 0x62, 0x2b), 3),
    (RGBColor(0x35, 0x84, 0xe4), 4),
    (RGBColor(0x1f, 0x9d, 0x6b), 2),
];
const LAST_HEAP: f64 = 1.5e9;
const MIB: f64 = (1 << 20) as f64;

struct Panel {
    title: &'static str,
    unit: &'static str,
    cost: fn(&Point) -> f64,
    limit: f64,
    /// The verdict for passing the limit.
    verdict: Verdict,
}

const PANELS: [Panel; 2] = [
    Panel {
        title: "Memory",
        unit: "MiB",
        cost: |point| point.bytes as f64 / MIB,
        limit: MEMORY_LIMIT as f64 / MIB,
        verdict: Verdict::MemoryLimitExceeded,
    },
    Panel {
        title: "Time",
        unit: "s",
        cost: |point| point.seconds,
        limit: 1.0,
        verdict: Verdict::TimeLimitExceeded,
    },
];

/// Saves the chart beside criterion's data.
pub fn save(series: &[Series]) {
    let path = criterion_folder().join("chart.svg");
    match draw(series, &path) {
        Ok(()) => println!("A chart of these is in {}.\n", path.display()),
        Err(error) => eprintln!("The chart could not be saved as {}: {error}.\n", path.display()),
    }
}

/// Criterion does not tell, so this looks where it does, in the same order.
fn criterion_folder() -> PathBuf {
    match (env::var_os("CRITERION_HOME"), env::var_os("CARGO_TARGET_DIR")) {
        (Some(home), _) => home.into(),
        (None, Some(target)) => Path::new(&target).join("criterion"),
        (None, None) => Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion"),
    }
}

fn draw(series: &[Series], path: &Path) -> Drawn {
    fs::create_dir_all(criterion_folder())?;
    let page = SVGBackend::new(path, (860, 420)).into_drawing_area();
    let (top, panels) = page.split_vertically(58);
    draw_key(series, &top)?;
    for (panel, area) in PANELS.iter().zip(panels.split_evenly((1, 2))) {
        panel.draw(series, &area)?;
    }
    Ok(page.present()?)
}

/// A row of the solutions with their verdicts, and a row of the kinds of line.
fn draw_key(series: &[Series], area: &Area) -> Drawn {
    let label = |words: &str, colour, (x, y)| {
        area.draw_text(words, &font(colour, HPos::Left, VPos::Center), (x + 36, y))
    };
    for (((solution, _), (colour, width)), x) in series.iter().zip(PENS).zip([60, 330, 630]) {
        area.draw(&PathElement::new([(x, 14), (x + 28, 14)], colour.stroke_width(width)))?;
        label(&format!("{}: {}", solution.name, solution.verdict), colour, (x, 14))?;
    }
    area.draw(&PathElement::new([(60, 38), (88, 38)], INK.stroke_width(2)))?;
    area.draw(&Circle::new((74, 38), 4, INK.filled()))?;
    label("measured", INK, (60, 38))?;
    area.draw(&DashedPathElement::new([(330, 38), (358, 38)], 6, 5, INK.stroke_width(2)))?;
    label("extended in a straight line", INK, (330, 38))?;
    area.draw(&Circle::new((644, 38), 8, INK.stroke_width(2)))?;
    Ok(label("meets its limit", INK, (630, 38))?)
}

impl Panel {
    fn draw(&self, series: &[Series], area: &Area) -> Drawn {
        let lines: Vec<Vec<Place>> = series.iter().map(|(_, points)| self.line(points)).collect();
        let top = 1.12 * lines.iter().flatten().map(|&(_, cost)| cost).fold(self.limit, f64::max);
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, ("sans-serif", 20).into_font().color(&INK))
            .margin_right(24)
            .x_label_area_size(48)
            .y_label_area_size(84)
            // The room below 0 keeps a cost of nothing off the axis.
            .build_cartesian_2d(0.0..LAST_HEAP, -0.04 * top..top)?;
        chart
            .configure_mesh()
            .disable_mesh()
            .axis_style(INK)
            .label_style(("sans-serif", 16).into_font().color(&INK))
            .x_desc("stones in the heap, in billions")
            .x_labels(4)
            .x_label_formatter(&|heap| format!("{}", heap / 1e9))
            .y_labels(6)
            .y_label_formatter(&|cost| format!("{} {}", cost.abs(), self.unit))
            .draw()?;

        let (plot, failing) = (chart.plotting_area(), FAILING_HEAP as f64);
        // Each note stands above its height, to the left of the failing heap.
        let note = |words: String, height| {
            let text = Text::new(words, (-8, -6), font(INK, HPos::Right, VPos::Bottom));
            plot.draw(&(EmptyElement::at((failing, height)) + text))
        };
        plot.draw(&PathElement::new([(failing, -0.04 * top), (failing, top)], INK))?;
        note(format!("heap {FAILING_HEAP}"), 0.92 * top)?;
        plot.draw(&PathElement::new([(0.0, self.limit), (LAST_HEAP, self.limit)], INK))?;
        note(format!("limit: {} {}", self.limit, self.unit), self.limit)?;
        let free = series.iter().filter(|(_, points)| points.iter().all(|p| (self.cost)(p) == 0.0));
        let free: Vec<&str> = free.map(|(solution, _)| solution.name).collect();
        if !free.is_empty() {
            note(format!("{}: none", free.join(" and ")), 0.0)?;
        }

        for (((solution, _), line), (colour, width)) in series.iter().zip(&lines).zip(PENS) {
            let (pen, last) = (colour.stroke_width(width), line.len() - 1);
            let (measured, extended) = (line[..last].to_vec(), line[last - 1..].to_vec());
            chart.draw_series(LineSeries::new(measured, pen.filled()).point_size(width + 1))?;
            chart.draw_series(DashedLineSeries::new(extended, 6, 5, pen))?;
            if solution.verdict == self.verdict {
                let ring = |place| Circle::new(place, 8, colour.stroke_width(2));
                chart.draw_series(self.crossing(line).map(ring))?;
            }
        }
        Ok(())
    }

    /// The places measured, and then one at the edge, in line with the first and the last of them.
    fn line(&self, points: &[Point]) -> Vec<Place> {
        let mut line: Vec<Place> = points.iter().map(|p| (p.heap as f64, (self.cost)(p))).collect();
        let ((x0, y0), (x1, y1)) = (line[0], line[line.len() - 1]);
        line.push((LAST_HEAP, y1 + (y1 - y0) / (x1 - x0) * (LAST_HEAP - x1)));
        line
    }

    /// Where `line` first passes the limit.
    fn crossing(&self, line: &[Place]) -> Option<Place> {
        let pair = line.windows(2).find(|pair| pair[1].1 > self.limit)?;
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        Some((x0 + (x1 - x0) * (self.limit - y0) / (y1 - y0), self.limit))
    }
}

fn font(colour: RGBColor, across: HPos, down: VPos) -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&colour).pos(Pos::new(across, down))
}
