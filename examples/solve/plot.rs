//! `solve GAME plot LAST`: a table as an SVG picture.
//!
//! Values are drawn against heaps. Who wins is drawn as a calendar is: the heaps run from left to
//! right, in rows that hold whole periods, so that a period shows as columns. Where the first period
//! is too small to see, a second panel shows the heaps around it.
//!
//! A million marks would take 100 MB. So a large table is drawn in *tiles*, each for many heaps.

use std::ops::{Range, RangeInclusive};

use nim_game::{Meter, Outcomes, Values};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::Outcome;

/// The most marks in a picture. Each takes about 90 bytes.
const MOST_MARKS: u64 = 20_000;
/// The most values that are drawn as a dot each.
const MOST_DOTS: u64 = 2_000;
/// The most tiles in a row of outcomes.
const MOST_COLUMNS: u64 = 200;
const WIDTH: u32 = 960;
const HEADING_HEIGHT: u32 = 92;
const FONT: &str = "sans-serif";

const INK: RGBColor = RGBColor(0x12, 0x3a, 0x7a);
const MIXED: RGBColor = RGBColor(0x92, 0xa6, 0xc5);
const WINS: RGBColor = RGBColor(0xe8, 0xee, 0xf7);
const PREPERIOD: RGBColor = RGBColor(0x00, 0x9e, 0x73);
const PERIOD: RGBColor = RGBColor(0xe6, 0x7e, 0x00);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'c, 'a> = ChartContext<'c, SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Heaps = RangeInclusive<u64>;

/// What is drawn.
pub enum Subject<'a> {
    Values(&'a Values),
    Outcomes(&'a Outcomes),
}

/// A proved period, of values that may grow.
#[derive(Clone, Copy)]
struct Pattern {
    preperiod: u64,
    length: u64,
}

impl Subject<'_> {
    /// The proved pattern, and that in words.
    fn pattern(&self) -> Option<(Pattern, String)> {
        let (period, growth) = match self {
            Self::Values(values) => (values.period(), values.growth()),
            Self::Outcomes(outcomes) => (outcomes.period(), None),
        };
        let (preperiod, length, words) = match growth {
            Some(growth) => (growth.preperiod(), growth.length(), growth.to_string()),
            None => (period?.preperiod(), period?.length(), period?.to_string()),
        };
        Some((Pattern { preperiod, length }, words))
    }
}

impl Pattern {
    /// The preperiod and the first period, as far as they are among `heaps`.
    fn parts(self, heaps: Heaps) -> impl Iterator<Item = (Range<u64>, RGBColor, &'static str)> {
        let within = |heap: u64| heap.clamp(*heaps.start(), heaps.end() + 1);
        let [first, start, end] =
            [0, self.preperiod, self.preperiod.saturating_add(self.length)].map(within);
        [(first..start, PREPERIOD, "preperiod"), (start..end, PERIOD, "first period")]
            .into_iter()
            .filter(|(part, ..)| !part.is_empty())
    }

    /// The heaps around the first period, as far as `last`.
    fn surroundings(self, last: u64) -> Heaps {
        let margin = self.length.saturating_mul(4).max(40);
        let first = if self.preperiod / 4 < margin { 0 } else { self.preperiod - margin };
        first..=self.preperiod.saturating_add(margin).min(last)
    }
}

/// One chart of the picture.
struct Panel<'a> {
    area: Area<'a>,
    heaps: Heaps,
    pattern: Option<Pattern>,
    is_close_up: bool,
    most_marks: u64,
}

/// The picture of the heaps `0..=last`, all of which `subject` has.
pub fn svg(game: &str, subject: Subject, last: u64, meter: &mut Meter) -> Outcome<String> {
    let mut svg = String::new();
    draw(&mut svg, game, subject, last, meter)?;
    Ok(svg)
}

fn draw(svg: &mut String, game: &str, subject: Subject, last: u64, meter: &mut Meter) -> Outcome {
    let (pattern, proved) = subject.pattern().unzip();
    let close_up = pattern.filter(|pattern| pattern.preperiod < last).and_then(|pattern| {
        let heaps = pattern.surroundings(last);
        let has_wide_rows = matches!(subject, Subject::Outcomes(_))
            && (MOST_COLUMNS + 1..=last / 2).contains(&pattern.length);
        (heaps.end() - heaps.start() < last / 10 || has_wide_rows).then_some(heaps)
    });
    let (panels, height) = if close_up.is_some() { (2, 760) } else { (1, 570) };
    let page = SVGBackend::with_string(svg, (WIDTH, HEADING_HEIGHT + height)).into_drawing_area();
    // With a background of its own, it reads the same on a dark page.
    page.fill(&WHITE)?;
    let (heading, body) = page.split_vertically(HEADING_HEIGHT);

    let (mut areas, mut has_mixed_tiles) = (body.split_evenly((panels, 1)), false);
    if let Some(lower) = areas.get_mut(1) {
        *lower = lower.titled("a closer look at the first period", (FONT, 19))?;
    }
    let views = [(0..=last, false)].into_iter().chain(close_up.map(|heaps| (heaps, true)));
    for (area, (heaps, is_close_up)) in areas.into_iter().zip(views) {
        let most_marks = MOST_MARKS / panels as u64;
        let panel = Panel { area, heaps, pattern, is_close_up, most_marks };
        match subject {
            Subject::Values(values) => draw_values(&panel, values, meter)?,
            Subject::Outcomes(outcomes) => {
                has_mixed_tiles |= draw_outcomes(&panel, outcomes, meter)?
            }
        }
    }

    let game = match game.char_indices().nth(30) {
        Some((end, _)) => format!("the game {}…", &game[..end]),
        None => format!("the game {game}"),
    };
    let (title, mut legend) = match subject {
        Subject::Values(_) => (format!("Grundy values of {game}"), vec![]),
        Subject::Outcomes(outcomes) => {
            let play = if outcomes.is_misere() { ", when the last move loses" } else { "" };
            (format!("Who wins {game}{play}"), vec![(INK, "loses"), (WINS, "wins")])
        }
    };
    if has_mixed_tiles {
        legend.insert(1, (MIXED, "some lose"));
    }
    let parts = pattern.iter().flat_map(|pattern| pattern.parts(0..=last));
    legend.extend(parts.map(|(_, colour, name)| (colour, name)));
    let proved = proved.map_or("no period was proved".into(), |words| format!("proved: {words}"));
    draw_heading(&heading, &title, &format!("heaps 0 to {last}; {proved}"), &legend)?;
    Ok(page.present()?)
}

fn draw_heading(area: &Area, title: &str, facts: &str, legend: &[(RGBColor, &str)]) -> Outcome {
    area.draw_text(title, &(FONT, 27).into(), (20, 14))?;
    area.draw_text(facts, &(FONT, 17).into(), (20, 48))?;
    let mut left = 20;
    for (colour, name) in legend {
        area.draw(&Rectangle::new([(left, 71), (left + 14, 85)], colour.filled()))?;
        area.draw_text(name, &(FONT, 17).into(), (left + 19, 73))?;
        left += 40 + 7 * name.len() as i32;
    }
    Ok(())
}

fn draw_values(panel: &Panel, values: &Values, meter: &mut Meter) -> Outcome {
    let Panel { area, heaps, pattern, most_marks, .. } = panel;
    let (first, count) = (*heaps.start(), heaps.end() + 1 - heaps.start());
    let points = || heaps.clone().zip(values.iter().skip(first as usize).map(|value| value.get()));
    let mut top = 0;
    for (_, value) in points() {
        meter.charge_steps(1)?;
        top = top.max(value + 1);
    }
    let (x, y) = (edge(first)..edge(first + count), edge(0)..edge(top));
    let mut chart = axes(area, x, y, ["heap", "Grundy value"], |value| value)?;

    for (part, colour, _) in pattern.iter().flat_map(|pattern| pattern.parts(heaps.clone())) {
        chart.draw_series([Rectangle::new(corners(part, 0..top), colour.mix(0.25).filled())])?;
    }
    if count <= MOST_DOTS {
        let radius = (800 / count as u32).clamp(2, 5);
        let dot = |(heap, value)| Circle::new((heap as f64, value as f64), radius, INK.filled());
        chart.draw_series(points().map(dot))?;
        return Ok(());
    }
    // The tiles of a row that touch are one mark, so at most every other tile starts one.
    let rows = top.min(u64::from(area.dim_in_pixel().1 - 70) / 2);
    let mut tiles = Tiles::new([count, top], [(2 * most_marks / rows).min(400), rows]);
    for (heap, value) in points() {
        meter.charge_steps(1)?;
        tiles.add([heap - first, value], true);
    }
    // A few values are drawn as lines, not as bands that touch.
    let gap = (0.5 - top as f64 / 120.0).max(0.0);
    chart.draw_series(tiles.runs(|_| 1.0).into_iter().map(|(x, y, _)| {
        let [(left, bottom), (right, top)] = corners(first + x.start..first + x.end, y);
        Rectangle::new([(left, bottom + gap), (right, top - gap)], INK.filled())
    }))?;
    Ok(())
}

/// Returns whether some tile has both heaps that win and heaps that lose.
fn draw_outcomes(panel: &Panel, outcomes: &Outcomes, meter: &mut Meter) -> Outcome<bool> {
    let Panel { area, heaps, pattern, is_close_up, most_marks } = panel;
    let width = row_width(heaps.end() + 1 - heaps.start(), *pattern);
    // Rows start at multiples of their width, so a heap's column is its remainder.
    let (first, last) = (heaps.start() / width * width, *heaps.end());
    let rows = (last - first) / width + 1;
    // Of a long period, a close-up shows only the start of each row.
    let shown = if *is_close_up && width > MOST_COLUMNS { MOST_COLUMNS / 2 } else { width };
    let names = [&format!("heap mod {width}"), "first heap of the row"];
    let (x, y) = (edge(0)..edge(shown), edge(rows)..edge(0));
    let mut chart = axes(area, x, y, names, |row| first + row * width)?;

    let cover = |part: Range<u64>| {
        let blocks = blocks(part.start - first..part.end - first, width);
        blocks.filter(|(x, _)| x.start < shown).map(|(x, y)| corners(x.start..x.end.min(shown), y))
    };
    chart.draw_series(cover(first..last + 1).map(|block| Rectangle::new(block, WINS.filled())))?;

    let columns = shown.min(MOST_COLUMNS);
    let mut tiles = Tiles::new([shown, rows], [columns, (most_marks / columns).min(120)]);
    for (place, wins) in (0..=last - first).zip(outcomes.iter().skip(first as usize)) {
        meter.charge_steps(1)?;
        if place % width < shown {
            tiles.add([place % width, place / width], !wins);
        }
    }
    // The more of its heaps lose, the darker a tile. Even one of them shows.
    let runs = tiles.runs(|share| (8.0 + 12.0 * share).floor() / 20.0);
    let has_mixed_tiles = runs.iter().any(|&(_, _, shade)| shade < 1.0);
    let mark = |(x, y, shade)| Rectangle::new(corners(x, y), INK.mix(shade).filled());
    chart.draw_series(runs.into_iter().map(mark))?;

    if shown <= 100 && rows <= 60 {
        let upright = (1..shown).map(|x| corners(x..x, 0..rows));
        let level = (1..rows).map(|y| corners(0..shown, y..y));
        chart.draw_series(upright.chain(level).map(|ends| PathElement::new(ends, WHITE)))?;
    }
    for (part, colour, _) in pattern.iter().flat_map(|pattern| pattern.parts(first..=last)) {
        chart.draw_series(cover(part).map(|[(left, top), (right, bottom)]| {
            let outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
            PathElement::new(outline, colour.stroke_width(3))
        }))?;
    }
    Ok(has_mixed_tiles)
}

/// The heaps in a row: about enough to make them square, and whole periods if two rows of them fit.
fn row_width(count: u64, pattern: Option<Pattern>) -> u64 {
    let square = (2 * count).isqrt().max(10);
    match pattern {
        // Past 100 columns, they would run together.
        Some(Pattern { length, .. }) if (2..=count / 2).contains(&length) => {
            length * (square.min(100) / length).max(1)
        }
        _ => {
            let power = 10u64.pow(square.ilog10());
            square / power * power
        }
    }
}

/// The columns and rows that `places` cover: the end of a row, whole rows, and the start of another.
fn blocks(places: Range<u64>, width: u64) -> impl Iterator<Item = (Range<u64>, Range<u64>)> {
    let whole_start = places.start.next_multiple_of(width).min(places.end);
    let whole_end = (places.end / width * width).max(whole_start);
    let parts = [places.start..whole_start, whole_start..whole_end, whole_end..places.end];
    parts.into_iter().filter(|part| !part.is_empty()).map(move |part| {
        let (first, last) = (part.start, part.end - 1);
        (first % width..last % width + 1, first / width..last / width + 1)
    })
}

/// Draws the axes. `y_label` gives the number that stands at a height.
fn axes<'c, 'a>(
    area: &'c Area<'a>,
    x: Range<f64>,
    y: Range<f64>,
    [x_name, y_name]: [&str; 2],
    y_label: impl Fn(u64) -> u64,
) -> Outcome<Chart<'c, 'a>> {
    let ticks = |range: &Range<f64>| ((range.end - range.start).abs() as usize + 1).min(11);
    let (x_ticks, y_ticks) = (ticks(&x), ticks(&y));
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .margin_right(48)
        .x_label_area_size(46)
        .y_label_area_size(96)
        .build_cartesian_2d(x, y)?;
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style((FONT, 16))
        .x_labels(x_ticks)
        .y_labels(y_ticks)
        .x_label_formatter(&|&x| (x.round() as u64).to_string())
        .y_label_formatter(&|&y| y_label(y.round() as u64).to_string())
        .x_desc(x_name)
        .y_desc(y_name)
        .draw()?;
    Ok(chart)
}

/// Two opposite corners of the squares in the columns `x` and the rows `y`.
fn corners(x: Range<u64>, y: Range<u64>) -> [(f64, f64); 2] {
    [(edge(x.start), edge(y.start)), (edge(x.end), edge(y.end))]
}

/// Where the square of the number `n` begins. Its middle is at `n`.
fn edge(n: u64) -> f64 {
    n as f64 - 0.5
}

/// Points of a grid, counted by the tile.
struct Tiles {
    /// The width and height of the grid, and of a tile.
    grid: [u64; 2],
    tile: [u64; 2],
    /// For each tile, a row at a time: its points, and those of them that are marked.
    counts: Vec<Vec<(u32, u32)>>,
}

impl Tiles {
    /// With at most so many `columns` and `rows` of tiles.
    fn new([width, height]: [u64; 2], [columns, rows]: [u64; 2]) -> Self {
        let tile = [width.div_ceil(columns), height.div_ceil(rows)];
        let counts = vec![vec![(0, 0); columns as usize]; rows as usize];
        Self { grid: [width, height], tile, counts }
    }

    fn add(&mut self, [x, y]: [u64; 2], is_marked: bool) {
        let counts = &mut self.counts[(y / self.tile[1]) as usize][(x / self.tile[0]) as usize];
        *counts = (counts.0 + 1, counts.1 + u32::from(is_marked));
    }

    /// The tiles with a marked point, as parts of the grid. Each has a `shade` for its share of such
    /// points, and neighbours in a row that have the same are joined.
    fn runs(&self, shade: fn(f64) -> f64) -> Vec<(Range<u64>, Range<u64>, f64)> {
        let shade = |&(all, marked): &(u32, u32)| {
            (marked > 0).then(|| shade(f64::from(marked) / f64::from(all)))
        };
        let start = |tile: u64, axis: usize| (tile * self.tile[axis]).min(self.grid[axis]);
        let mut runs = Vec::new();
        for (row, tiles) in (0..).zip(&self.counts) {
            let mut column = 0;
            for run in tiles.chunk_by(|a, b| shade(a) == shade(b)) {
                let next = column + run.len() as u64;
                let (x, y) = (start(column, 0)..start(next, 0), start(row, 1)..start(row + 1, 1));
                runs.extend(shade(&run[0]).map(|shade| (x, y, shade)));
                column = next;
            }
        }
        runs
    }
}
