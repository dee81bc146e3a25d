//! The constant arrays of a printed function: in decimal, or packed into strings if they are long.
//!
//! ```text
//! const TABLE: &[u8] = &[0, 1, 0, 1, 2, 3, 2];       const TABLE: &[u8] = b"\
//! TABLE[(n % 7) as usize] as u64                         4i2";
//!                                                    unpack(TABLE, 2, n % 7)
//! ```
//!
//! Packing gives each number as many bits as the largest needs, and cuts the stream of bits into
//! characters of six, lowest bit first. The character for 0 is `0`, and the 63 after it follow in
//! ASCII. That is up to 18 times as dense as decimal, and the function declares its own `unpack`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Language::{self, Cpp, Python, Rust};
use super::MAX_NUMBERS;
use super::comment::wrapped;
use super::expression::{Expression, atom};
use crate::table::TableKind;

/// The most numbers that are written in decimal, in all the arrays of a function.
pub(super) const MAX_IN_DECIMAL: u64 = 1000;
/// The most numbers that are written packed. More take over 64 KiB even at one bit each, so they
/// are only counted, for the size that the refusal gives.
const MAX_PACKED: u64 = 6 << 16;
/// The most numbers on a line with the array's name. So short an array is never packed.
const MAX_INLINE: usize = 12;
/// The characters on a line of a packed array. MSVC takes 16,380 in one piece of a literal.
const LINE: usize = 120;
/// MSVC takes this many bytes in a whole literal, with its final 0.
const MAX_CPP_LITERAL: u64 = 65_535;

const UNPACK_COMMENT: &str =
    "Number `place` of a list of `width`-bit numbers, packed six bits to a character.";
const UNPACK_BODY: &str = "
    let mut number = 0;
    let mut done = 0;
    while done < width {
        let bit = place * width + done;
        let digit = text[(bit / 6) as usize] as u64 - 48;
        number |= (digit >> (bit % 6)) << done;
        done += 6 - bit % 6;
    }
    number & (u64::MAX >> (64 - width))";

/// An array that a function has declared, and may now read.
#[derive(Clone)]
pub(super) struct Array {
    name: String,
    len: u64,
    /// The bits of the largest number: at least 1.
    width: u32,
    is_packed: bool,
}

impl Array {
    /// Its number at `place`, in whatever type the array has.
    pub(super) fn at(&self, place: Expression) -> Expression {
        match self.is_packed {
            true => atom(format!("unpack({}, {}, {place})", self.name, self.width)),
            false => atom(format!("{}[{}]", self.name, place.cast("usize"))),
        }
    }

    /// The same, as a `u64`.
    pub(super) fn u64_at(&self, place: Expression) -> Expression {
        if self.is_packed || self.width > 32 { self.at(place) } else { self.at(place).cast("u64") }
    }

    /// The same, as what a function of this `kind` returns.
    pub(super) fn entry(&self, place: Expression, kind: TableKind) -> String {
        if kind == TableKind::Values { self.u64_at(place) } else { self.at(place) }.as_entry(kind)
    }

    /// A binary search in an array of heaps that are in order. It leaves in `low` the index of the
    /// last heap that is at most `n`, or 0 if none is.
    pub(super) fn search(&self) -> String {
        let (len, heap) = (self.len, self.u64_at(atom("middle")));
        format!(
            "let mut low: u64 = 0;
            let mut high = {len};
            while high - low > 1 {{
                let middle = (low + high) / 2;
                if n >= {heap} {{
                    low = middle;
                }} else {{
                    high = middle;
                }}
            }}\n"
        )
    }
}

/// The arrays of one function.
pub(super) struct Arrays {
    language: Language,
    packs: bool,
    declared: Vec<(Array, Vec<u64>)>,
    declarations: String,
    /// How many numbers they have.
    pub(super) numbers: u64,
    /// About how many bytes those would take that are too many to be written.
    pub(super) unwritten_bytes: u64,
}

impl Arrays {
    pub(super) fn new(language: Language, packs: bool) -> Self {
        let (declared, declarations) = (Vec::new(), String::new());
        Self { language, packs, declared, declarations, numbers: 0, unwritten_bytes: 0 }
    }

    /// The declarations, after that of `unpack` if they need it.
    pub(super) fn text(&self) -> String {
        if !self.declared.iter().any(|(array, _)| array.is_packed) {
            return self.declarations.clone();
        }
        let language = self.language;
        let head = language.pick(
            "const fn unpack(text: &[u8], width: u64, place: u64) -> u64 {",
            "const auto unpack = [](const unsigned char* text, unsigned width,\n                       \
                unsigned long long place) -> unsigned long long {",
            "def unpack(text: bytes, width: int, place: int) -> int:",
        );
        let (mark, end) = (language.pick("//", "//", "#"), language.pick("}\n", "};\n", ""));
        let body = language.translate(UNPACK_BODY);
        format!("{mark} {UNPACK_COMMENT}\n{head}\n{body}{end}{}", self.declarations)
    }

    /// Declares an array of `number(0)` to `number(len - 1)`, unless one of the last few is just
    /// that. Its name is `word`, with a number after it if that is taken.
    pub(super) fn declare(&mut self, word: &str, len: u64, number: &dyn Fn(u64) -> u64) -> Array {
        let most = if self.packs { MAX_PACKED } else { MAX_IN_DECIMAL };
        if self.numbers.saturating_add(len) > most {
            // A sample stands for the whole, so that a refusal is quick.
            let size = len.min(256);
            let sample = (0..size).map(|index| number(len - 1 - len / size * index));
            return self.count(len, sample.max().unwrap_or(0));
        }
        let numbers: Vec<u64> = (0..len).map(number).collect();
        if let Some((array, _)) = self.declared.iter().rev().take(64).find(|it| it.1 == numbers) {
            return array.clone();
        }
        let name = match self.declared.iter().any(|(array, _)| array.name == word) {
            true => format!("{word}{}", self.declared.len()),
            false => word.to_string(),
        };
        let width = width_of(numbers.iter().copied().max().unwrap_or(0));
        // An array of more numbers is refused then, and should be with the size that packing gives.
        let too_long_for_msvc = self.language == Cpp
            && len <= MAX_NUMBERS
            && (len * u64::from(width)).div_ceil(6) >= MAX_CPP_LITERAL;
        let is_packed = self.packs && numbers.len() > MAX_INLINE && !too_long_for_msvc;
        let array = Array { name, len, width, is_packed };
        self.declarations += &declaration(self.language, &array, &numbers);
        self.declared.push((array.clone(), numbers));
        self.numbers += len;
        array
    }

    /// Stands for `len` numbers up to `largest`, which are too many to be written.
    pub(super) fn count(&mut self, len: u64, largest: u64) -> Array {
        let width = width_of(largest);
        let characters = (len / 6).saturating_mul(width.into());
        // The ends of lines and the escapes add about a fifteenth.
        let bytes = characters.saturating_add(characters / 15);
        self.numbers = self.numbers.saturating_add(len);
        self.unwritten_bytes = self.unwritten_bytes.saturating_add(bytes);
        Array { name: String::new(), len, width, is_packed: true }
    }
}

fn width_of(largest: u64) -> u32 {
    (largest | 1).ilog2() + 1
}

fn declaration(language: Language, array: &Array, numbers: &[u64]) -> String {
    let &Array { ref name, width, is_packed, .. } = array;
    let (bits, value) = match is_packed {
        true => (8, packed(language, numbers, width)),
        false => (width.next_power_of_two().max(8), decimal(language, numbers, width)),
    };
    match language {
        Rust => format!("const {name}: &[u{bits}] ={value};\n"),
        Cpp => {
            let size = ["char", "short", "int", "long long"][bits.ilog2() as usize - 3];
            format!("static const unsigned {size} {name}[] ={value};\n")
        }
        Python => format!("{name} ={value}\n"),
    }
}

/// ` &[0, 1, 2]`, or the like.
fn decimal(language: Language, numbers: &[u64], width: u32) -> String {
    let (open, close) = (language.pick("&[", "{", "("), language.pick("]", "}", ")"));
    let list: String = numbers.iter().map(|number| format!("{number}, ")).collect();
    let list = language.mark_large_numbers(&list);
    // Python needs the comma after a lone number.
    match (2..=MAX_INLINE).contains(&numbers.len()) && width <= 16 {
        true => format!(" {open}{}{close}", list.trim_end_matches([',', ' '])),
        false => format!(" {open}\n{}{close}", wrapped("   ", &list)),
    }
}

/// The string that `numbers` of `width` bits pack into, as a literal of many lines.
fn packed(language: Language, numbers: &[u64], width: u32) -> String {
    let (mut numbers, mut waiting, mut bits) = (numbers.iter(), 0u128, 0);
    let mut text = language.pick(" b\"\\\n    ", "\n    \"", " (\n    b\"").to_string();
    for index in 0..(numbers.len() * width as usize).div_ceil(6) {
        while bits < 6 {
            waiting |= u128::from(numbers.next().copied().unwrap_or(0)) << bits;
            bits += width;
        }
        if index > 0 && index % LINE == 0 {
            text += language.pick("\\\n    ", "\"\n    \"", "\"\n    b\"");
        }
        let character = char::from(b'0' + waiting as u8 % 64);
        (waiting, bits) = (waiting >> 6, bits - 6);
        // In C++, two question marks may start a trigraph.
        if character == '\\' || language == Cpp && character == '?' && text.ends_with('?') {
            text.push('\\');
        }
        text.push(character);
    }
    text + language.pick("\"", "\"", "\"\n)")
}
