//! Draws time and memory against the heap size, as SVG.
//!
//! It has no background, and its colours read on a light page and on a dark one.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::growth::{Point, Series};

const INK: &str = "#7b818a";
const COLOURS: [&str; 3] = ["#d9622b", "#3584e4", "#1f9d6b"];
const DASHES: [&str; 3] = ["none", "none", "7 7"];
/// The size of a panel's plot, and the room above it.
const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 240.0;
const TOP: f64 = 64.0;

struct Panel {
    title: &'static str,
    left: f64,
    amount: fn(&Point) -> f64,
    /// The powers of ten that the axis spans. Less than that is drawn at the foot.
    powers: Range<f64>,
    ticks: [(f64, &'static str); 4],
    limit: (f64, &'static str),
}

const PANELS: [Panel; 2] = [
    Panel {
        title: "Time",
        left: 56.0,
        amount: |point| point.seconds,
        powers: -9.0..1.0,
        ticks: [(1e-9, "1 ns"), (1e-6, "1 µs"), (1e-3, "1 ms"), (1.0, "1 s")],
        limit: (1.0, "time limit: 1 s"),
    },
    Panel {
        title: "Peak memory",
        left: 456.0,
        amount: |point| point.bytes as f64,
        powers: 0.0..10.0,
        ticks: [
            (1.0, "≤ 1 B"),
            (1024.0, "1 KiB"),
            (1_048_576.0, "1 MiB"),
            (1_073_741_824.0, "1 GiB"),
        ],
        limit: (268_435_456.0, "memory limit: 256 MiB"),
    },
];

/// Saves the chart beside criterion's data.
pub fn save(series: &[Series]) {
    let folder = criterion_folder();
    let path = folder.join("chart.svg");
    match fs::create_dir_all(&folder).and_then(|()| fs::write(&path, draw(series))) {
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

fn draw(series: &[Series]) -> String {
    let mut svg = vec![format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 356" width="800" height="356" font-family="sans-serif" font-size="13" fill="{INK}">"#
    )];
    svg.push("<title>Time and memory of the three strategies against the heap size</title>".into());
    for (index, (name, _)) in series.iter().enumerate() {
        let x = 210.0 + 130.0 * index as f64;
        svg.push(line(&[(x, 14.0), (x + 21.0, 14.0)], COLOURS[index], 2.5, DASHES[index]));
        svg.push(text(x + 27.0, 18.0, "start", name));
    }
    PANELS.iter().for_each(|panel| panel.draw(series, &mut svg));
    svg.join("\n") + "\n</svg>\n"
}

impl Panel {
    fn x(&self, heap: f64) -> f64 {
        self.left + (heap.log10() - 2.0) / 7.0 * WIDTH
    }

    fn y(&self, amount: f64) -> f64 {
        let Range { start, end } = self.powers;
        TOP + HEIGHT * (end - amount.log10().max(start)) / (end - start)
    }

    fn draw(&self, series: &[Series], svg: &mut Vec<String>) {
        let (left, right, foot) = (self.left, self.left + WIDTH, TOP + HEIGHT);
        svg.push(text(left + WIDTH / 2.0, TOP - 12.0, "middle", self.title));
        svg.push(text(left + WIDTH / 2.0, foot + 42.0, "middle", "stones in the heap"));
        for (amount, label) in self.ticks {
            let y = self.y(amount);
            svg.push(line(&[(left, y), (right, y)], INK, 0.3, "none"));
            svg.push(text(left - 8.0, y + 4.0, "end", label));
        }
        for (heap, label) in [(1e2, "10²"), (1e4, "10⁴"), (1e6, "10⁶"), (1e8, "10⁸")] {
            let x = self.x(heap);
            svg.push(line(&[(x, TOP), (x, foot)], INK, 0.3, "none"));
            svg.push(text(x, foot + 20.0, "middle", label));
        }
        let y = self.y(self.limit.0);
        svg.push(line(&[(left, y), (right, y)], INK, 1.5, "3 3"));
        svg.push(text(left + 6.0, y + 17.0, "start", self.limit.1));
        for (index, (_, points)) in series.iter().enumerate() {
            let place = |point: &Point| (self.x(point.heap as f64), self.y((self.amount)(point)));
            let points: Vec<_> = points.iter().map(place).collect();
            svg.push(line(&points, COLOURS[index], 2.5, DASHES[index]));
        }
    }
}

fn line(points: &[(f64, f64)], colour: &str, width: f64, dashes: &str) -> String {
    let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    format!(
        r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>"#,
        points.join(" ")
    )
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}
