//! Tables that name their heaps.
//!
//! ```text
//! Bands             Columns        Records
//!
//! heap   0 1 2      win,n,sg       sg[0] = 0      {0: 0, 1: 1, 2: 2}      0 0
//! result L W W      false,0,0      sg[1] = 1                              1 1
//! value  0 1 2      true,1,1       sg[2] = 2                              2 2
//! ```
//!
//! Each has a record for every heap, laid out in its own way. A layout's function returns `None` if
//! the text does not start in that way. If it does, a fault further on is an error.

use alloc::string::String;
use alloc::vec::Vec;

use super::lexer::{COMMAS, Excerpt, Field, OPENING};
use super::role::Role;
use super::transcript::Transcript;
use crate::error::Result;
use crate::guess::sample::Sample;

/// The most fields in a record.
const MAX_FIELDS: usize = 32;

const UNCLEAR: &str = "the columns are unclear; give two, the heap and then its value, or name \
    them in a heading such as heap,value,result";

/// The table whose first line with fields is `top`, if it names its heaps.
pub(super) fn read(top: Excerpt<'_>, first: Option<u64>) -> Result<Option<Sample>> {
    for layout in [bands, columns, records] {
        if let Some(sample) = layout(top, first)? {
            return Ok(Some(sample));
        }
    }
    Ok(None)
}

/// Takes the entry of each record, and checks that the heaps count up.
struct RecordReader {
    /// The places of the fields in a record.
    heap: usize,
    entry: usize,
    /// Outcomes beside values must agree with them.
    outcome: Option<usize>,
    /// If only a name such as `index` marks the heap: the other fields that could be it, each with
    /// its distance from the heap. One drops out when that distance changes.
    rivals: Vec<(usize, Option<u64>)>,
    has_first: bool,
    transcript: Transcript,
}

impl RecordReader {
    /// `None` unless the `names` of the fields settle which is the heap, and which the entry.
    fn new(names: &[Excerpt<'_>], first: Option<u64>) -> Option<Self> {
        use Role::{Heap, Index, Loss, Outcome, Unknown, Unnamed, Value, Win};

        let roles: Vec<Role> = names.iter().map(|&name| Role::of(name)).collect();
        // The only field of the first of `wanted` that any field has.
        let only = |wanted: &[Role], except: Option<usize>| {
            let places = (0..roles.len()).filter(|&place| Some(place) != except);
            let role = wanted.iter().find(|&&role| places.clone().any(|it| roles[it] == role))?;
            let mut places = places.filter(|&place| roles[place] == *role);
            places.next().filter(|_| places.next().is_none())
        };
        // Of two fields, the heap is the first unless a name says not.
        let heap = only(&[Heap, Index], None).or((roles.len() == 2).then_some(0))?;
        // Values say the most.
        let entry = only(&[Value, Win, Loss, Outcome, Unknown, Index, Unnamed], Some(heap))?;
        let outcome = only(&[Win, Outcome], Some(heap)).filter(|_| roles[entry] == Value);
        let is_rival = |&it: &usize| roles[heap] == Index && roles[it] < Index && it != entry;
        let rivals = (0..roles.len()).filter(is_rival).map(|place| (place, None)).collect();
        let transcript = Transcript::new(first.unwrap_or(0));
        Some(Self { heap, entry, outcome, rivals, has_first: first.is_some(), transcript })
    }

    /// Reads a record, each of whose fields is a word or a cell.
    fn read(&mut self, record: &[Excerpt<'_>]) -> Result<()> {
        let (word, sample) = (only_word(record[self.heap])?, &mut self.transcript.sample);
        if !word.is_numeric() {
            return Err(word.error("this is read as a heap, and is not a number"));
        }
        let (heap, is_first) = (word.number()?, sample.entries.is_empty());
        if is_first && !self.has_first {
            sample.first = heap;
        }
        if heap != sample.next_heap()? {
            return Err(word.error(if is_first {
                "the table starts at another heap than the first heap given"
            } else {
                "this is read as a heap, and is not the next; give every heap, in order"
            }));
        }
        self.transcript.push(only_word(record[self.entry])?)?;

        self.rivals.retain_mut(|(place, distance)| {
            let Ok(number) = only_word(record[*place]).and_then(Excerpt::number) else {
                return false;
            };
            let now = number.wrapping_sub(heap);
            now != 0 && now == *distance.get_or_insert(now)
        });
        let outcome = self.outcome.and_then(|place| record[place].words_of_line().next());
        let wins = self.transcript.sample.entries.last() != Some(&0);
        match outcome.filter(|word| word.notation().is_some() && !word.is_numeric()) {
            Some(word) if word.is_win() != wins => {
                Err(word.error("this outcome contradicts the value; give one or the other"))
            }
            _ => Ok(()),
        }
    }

    fn finish(self, names: &[Excerpt<'_>], are_headings: bool) -> Result<Sample> {
        if !self.rivals.is_empty() {
            return Err(names[self.heap]
                .error("another column counts up beside this one; name the right one heap"));
        }
        self.transcript.finish(names[self.entry], are_headings)
    }
}

fn names_heaps(name: Excerpt<'_>) -> bool {
    matches!(Role::of(name), Role::Heap | Role::Index)
}

fn only_word(cell: Excerpt<'_>) -> Result<Excerpt<'_>> {
    let mut words = cell.words_of_line();
    match (words.next(), words.next()) {
        (Some(word), None) => Ok(word),
        (None, _) => Err(cell.error("a cell is empty")),
        _ => Err(cell.error("a cell must have one number or outcome, and nothing else")),
    }
}

/// A named line of heaps, with named lines of their entries under it; then more of the same.
fn bands(top: Excerpt<'_>, first: Option<u64>) -> Result<Option<Sample>> {
    if !names_heaps(split_name(top).0) || !top.words_of_line().any(Excerpt::is_numeric) {
        return Ok(None);
    }
    let mut lines = top.onward().lines().filter(|line| line.has_content()).peekable();
    let mut names: Vec<Excerpt<'_>> = Vec::new();
    for (name, fields) in lines.clone().take(MAX_FIELDS).map(split_name) {
        if names.first().is_some_and(|first| first.text == name.text) {
            break;
        }
        let is_band = fields.words().take(3).filter(|word| word.notation().is_some()).count() == 3;
        if !is_band || name.words().any(Excerpt::is_numeric) {
            return Ok(None);
        }
        names.push(name);
    }
    if names.len() < 2 {
        return Ok(None);
    }
    let mut reader = RecordReader::new(&names, first).ok_or_else(|| top.error(UNCLEAR))?;

    let mut record = Vec::new();
    while let Some(&heaps) = lines.peek() {
        let mut band = Vec::new();
        for expected in &names {
            let line =
                lines.next().ok_or_else(|| heaps.error("a line is missing under this one"))?;
            let (name, fields) = split_name(line);
            if name.text != expected.text {
                return Err(name.error("every band must have the same lines as the first"));
            }
            band.push(fields.words_of_line());
        }
        loop {
            record.clear();
            record.extend(band.iter_mut().filter_map(Iterator::next));
            let Some(longer) = record.first() else { break };
            if record.len() < names.len() {
                return Err(longer.error("this line is longer than another of its band"));
            }
            reader.read(&record)?;
        }
    }
    reader.finish(&names, true).map(Some)
}

/// The name that a line of a band starts with, and the rest. Its first word may be `win`.
fn split_name(line: Excerpt<'_>) -> (Excerpt<'_>, Excerpt<'_>) {
    let field = line.words_of_line().skip(1).find(|word| word.notation().is_some());
    let name = field.map_or(line, |field| line.head().up_to(field));
    (name.part(name.text.trim()), line.part(&line.text[name.text.len()..]))
}

/// Rows of cells, under a heading that has a name for each.
fn columns(top: Excerpt<'_>, first: Option<u64>) -> Result<Option<Sample>> {
    let heading = top.heading();
    let tab = heading.text.trim().contains('\t').then_some('\t');
    let separator = heading.text.chars().find(|c| COMMAS.contains(c)).or(tab);
    let (mut names, mut row) = (Vec::new(), Vec::new());
    split_cells(top, separator, &mut row);
    if separator.is_some() {
        split_cells(heading, separator, &mut names);
    } else {
        let words = heading.text.split_whitespace().take(MAX_FIELDS + 1);
        names.extend(words.map(|name| heading.part(name)).filter(|name| name.has_content()));
        // pandas prints its index, and leaves the space above it empty.
        if heading.text.starts_with(' ') && row.len() == names.len() + 1 {
            names.insert(0, heading.head());
        }
    }

    // A title has words too, but they seldom fit the row below.
    let fits = match separator {
        Some(separator) => top.text.contains(separator) && row.len() <= names.len(),
        None => row.len() == names.len() && names.iter().copied().any(names_heaps),
    };
    let named = names.iter().filter(|name| name.has_content()).count();
    // In a list, the line above may be one of its own.
    let is_heading = heading.words().any(|word| word.notation().is_none())
        && heading.up_to(top).fields().next().is_none();
    let is_labelled = top.words_of_line().next().is_some_and(Excerpt::is_name);
    if !fits || !(2..=MAX_FIELDS).contains(&named) || !is_heading || is_labelled {
        return Ok(None);
    }
    let Some(mut reader) = RecordReader::new(&names, first) else {
        let is_title = separator.is_none() || heading.words().any(Excerpt::is_numeric);
        return if is_title { Ok(None) } else { Err(heading.error(UNCLEAR)) };
    };

    for line in top.onward().lines().filter(|line| line.has_content()) {
        split_cells(line, separator, &mut row);
        // With only space between cells, there is no telling which one is missing.
        if row.len() > names.len() || separator.is_none() && row.len() < names.len() {
            return Err(line.error("this row does not have the columns that the heading names"));
        }
        row.resize(names.len(), line.head());
        reader.read(&row)?;
    }
    reader.finish(&names, true).map(Some)
}

/// Sets `cells` to those of `line`, less any empty ones at its end. With no separator, every word
/// is a cell.
fn split_cells<'t>(line: Excerpt<'t>, separator: Option<char>, cells: &mut Vec<Excerpt<'t>>) {
    cells.clear();
    let Some(separator) = separator else {
        cells.extend(line.words_of_line().filter(|it| it.has_content()).take(MAX_FIELDS + 1));
        return;
    };
    let inside_bars = line.text.trim_start_matches(' ').strip_prefix('|').unwrap_or(line.text);
    cells.extend(inside_bars.splitn(MAX_FIELDS + 1, separator).map(|cell| line.part(cell)));
    while cells.last().is_some_and(|cell| !cell.has_content()) {
        cells.pop();
    }
}

/// Fields whose leads repeat: `0 0 ⏎ 1 1`, `0:0 1:1` or `n=0 sg=0, n=1 sg=1`.
fn records(top: Excerpt<'_>, first: Option<u64>) -> Result<Option<Sample>> {
    let mut fields = top.onward().fields();
    let mut start: Vec<Field<'_>> = fields.by_ref().take(2 * MAX_FIELDS + 1).collect();
    let Some(width) = record_width(&start) else { return Ok(None) };
    // The first lead may open the whole table, so a record's own is taken from the second.
    let opening = start[0].lead;
    start[0].lead = start[width].lead;
    let mut model: Vec<Excerpt<'_>> = start[..width].iter().map(|field| field.lead).collect();
    let model_labels: Vec<Vec<&str>> = model.iter().map(|&lead| labels(lead).collect()).collect();
    let starts_line: Vec<bool> = model.iter().map(|lead| lead.line_ends() > 0).collect();

    // `70` or `Moves: 1 3`, over `0 0 ⏎ 1 1`, is a title.
    let is_labelled_alone = labels(opening).next().is_some() && model_labels[0].is_empty();
    let is_title = match starts_line[0] {
        true => is_labelled_alone && !opening.text.contains(OPENING),
        false => starts_line.contains(&true),
    };
    let Some(mut reader) = RecordReader::new(&model, first) else { return Ok(None) };
    if is_title || !start[reader.heap].word.is_numeric() {
        return Ok(None);
    }

    let mut fields = start.iter().copied().chain(fields).peekable();
    let mut record = Vec::new();
    while fields.peek().is_some() {
        record.clear();
        for (place, Field { lead, word }) in fields.by_ref().take(width).enumerate() {
            let is_usual = lead.text == model[place].text;
            if !is_usual && !labels(lead).eq(model_labels[place].iter().copied()) {
                let stranger = lead.words().next().unwrap_or(word);
                return Err(stranger.error(
                    "a number or an outcome is missing here, or this heap has other labels than \
                     the first",
                ));
            }
            // Where each record has its own line, one that runs on has lost a field.
            if !is_usual && starts_line[0] && !starts_line[place] && lead.line_ends() > 0 {
                break;
            }
            record.push(word);
        }
        if record.len() < width {
            return Err(record[0].error("every row, or none, must be a heap and its value"));
        }
        reader.read(&record)?;
    }

    // In `sg[0] = 0` and in `sg = {0: 0}`, the name of the entry stands before the heap. pandas
    // prints it under the table.
    let names = [model[reader.entry], opening, model[0], top.heading(), record[width - 1].after()];
    let name = names.into_iter().find(|&it| !matches!(Role::of(it), Role::Unnamed | Role::Heap));
    model[reader.entry] = name.unwrap_or(top.heading());
    reader.finish(&model, false).map(Some)
}

fn labels(lead: Excerpt<'_>) -> impl Iterator<Item = &str> {
    lead.words().filter(|word| word.has_content()).map(|word| word.text)
}

/// After how many `fields` their leads repeat, if that is two or more. The ends of lines count only
/// if nothing else tells the leads apart.
fn record_width(fields: &[Field<'_>]) -> Option<usize> {
    [false, true].into_iter().find_map(|heeds_lines| {
        let shape = |Field { lead, .. }: &Field<'_>| {
            let marks = lead.lines().flat_map(|line| line.text.split_whitespace());
            (marks.collect::<String>(), heeds_lines && lead.line_ends() > 0)
        };
        let shapes: Vec<_> = fields.iter().skip(1).map(shape).collect();
        let repeats =
            |&width: &usize| shapes[width..].iter().zip(&shapes[..width]).all(|(a, b)| a == b);
        (1..shapes.len().min(MAX_FIELDS + 1)).find(repeats).filter(|&width| width > 1)
    })
}
