//! A constant array in a printed function: in decimal, or packed into a string if it is long.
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

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::Language::{self, Cpp, Python, Rust};
use super::writer::{WIDTH, Writer};
use crate::error::Result;
use crate::limits::try_reserve;

/// A pattern for every heap may list this many numbers, however many bytes they take.
pub(super) const MAX_NUMBERS: u64 = 20_000;
/// A function that lists more numbers than this packs its arrays.
const MAX_IN_DECIMAL: u64 = 1000;
/// The most numbers that a function keeps. More take over 64 KiB even at one bit each, so they are
/// only counted, for the size that the refusal gives.
const MAX_KEPT: u64 = 6 << 16;
/// The most numbers on a line with the array's name. So short an array is never packed.
const MAX_INLINE: u64 = 12;
/// The characters on a line of a packed array. MSVC takes 16,380 in one piece of a literal.
const LINE: u64 = 120;
/// MSVC takes this many bytes in a whole literal, with its final 0.
const MAX_CPP_LITERAL: u64 = 65_535;

const UNPACK_RUST: &str = "\
// Number `place` of a list of `width`-bit numbers, packed six bits to a character.
const fn unpack(text: &[u8], width: u64, place: u64) -> u64 {
    let (mut number, mut done) = (0, 0);
    while done < width {
        let bit = place * width + done;
        number |= ((text[(bit / 6) as usize] as u64 - 48) >> (bit % 6)) << done;
        done += 6 - bit % 6;
    }
    number & (u64::MAX >> (64 - width))
}
";

const UNPACK_CPP: &str = "\
// Number `place` of a list of `width`-bit numbers, packed six bits to a character.
const auto unpack = [](const unsigned char* text, unsigned width,
                       unsigned long long place) -> unsigned long long {
    unsigned long long number = 0, done = 0;
    while (done < width) {
        const unsigned long long bit = place * width + done;
        number |= ((text[bit / 6] - 48ULL) >> (bit % 6)) << done;
        done += 6 - bit % 6;
    }
    return number & (~0ULL >> (64 - width));
};
";

const UNPACK_PYTHON: &str = "\
# Number `place` of a list of `width`-bit numbers, packed six bits to a character.
def unpack(text: bytes, width: int, place: int) -> int:
    number = done = 0
    while done < width:
        bit = place * width + done
        number |= (text[bit // 6] - 48) >> (bit % 6) << done
        done += 6 - bit % 6
    return number % (1 << width)
";

/// Numbers for a function to list.
#[derive(PartialEq)]
pub(super) struct Array {
    len: u64,
    /// The bits of the largest number: at least 1.
    width: u32,
    /// Empty if there are too many to print.
    kept: Vec<u64>,
}

impl Array {
    /// `number(0)` to `number(len - 1)`, in a function that lists `earlier` numbers already.
    pub(super) fn new(len: u64, earlier: u64, number: &dyn Fn(u64) -> u64) -> Result<Self> {
        let mut kept = Vec::new();
        let keeps = earlier.saturating_add(len) <= MAX_KEPT;
        if keeps {
            try_reserve(&mut kept, len as usize)?;
        }
        // The start of a longer array stands for all of it, so that a refusal is quick.
        let mut bits = 0;
        for place in 0..len.min(MAX_KEPT) {
            let number = number(place);
            bits |= number;
            if keeps {
                kept.push(number);
            }
        }
        Ok(Self { kept, ..Self::too_long(len, bits) })
    }

    /// Stands for `len` numbers up to `largest`, which take more than 64 KiB.
    pub(super) fn too_long(len: u64, largest: u64) -> Self {
        Self { len, width: (largest | 1).ilog2() + 1, kept: Vec::new() }
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn get(&self, place: u64) -> Option<u64> {
        self.kept.get(usize::try_from(place).ok()?).copied()
    }

    /// The characters that it packs into.
    fn characters(&self) -> u64 {
        self.len.saturating_mul(self.width.into()).div_ceil(6)
    }

    /// The bits of the least unsigned type for its numbers.
    fn type_bits(&self) -> u32 {
        self.width.next_power_of_two().max(8)
    }

    /// Writes `&[0, 1, 2]` or the like, and ends the statement.
    fn write_decimal(&self, out: &mut Writer<'_>) {
        let language = out.language();
        let wraps = self.len > MAX_INLINE || self.width > 16;
        out.put(language.pick("&[", "{", "("));
        for (place, &number) in self.kept.iter().enumerate() {
            out.put(if place == 0 { "" } else { "," });
            if wraps && (place == 0 || out.column() > WIDTH) {
                out.put("\n    ");
            } else if place > 0 {
                out.put(" ");
            }
            out.append(format_args!("{}", language.number(number)));
        }
        out.put(if wraps { ",\n" } else { "" });
        out.put(language.pick("];\n", "};\n", ")\n"));
    }

    /// Writes the packed string, and ends the statement.
    fn write_packed(&self, out: &mut Writer<'_>) {
        let language = out.language();
        let open = language.pick(" b\"\\\n    ", "\n    \"", " (\n    b\"");
        let next_line = language.pick("\\\n    ", "\"\n    \"", "\"\n    b\"");
        out.put(open);
        if self.kept.is_empty() {
            let indented_break = next_line.len() as u64 + 4;
            out.count(self.characters() + self.characters() / LINE * indented_break);
        }
        let width = u64::from(self.width);
        let bits = self.kept.len() as u64 * width;
        let mut previous = '0';
        for index in 0..bits.div_ceil(6) {
            if index > 0 && index % LINE == 0 {
                out.put(next_line);
            }
            let mut digit = 0;
            for bit in 6 * index..bits.min(6 * index + 6) {
                digit |= (self.kept[(bit / width) as usize] >> (bit % width) & 1) << (bit % 6);
            }
            let character = char::from(b'0' + digit as u8);
            // In C++, two question marks may start a trigraph.
            if character == '\\' || language == Cpp && character == '?' && previous == '?' {
                out.put("\\");
            }
            out.put(character.encode_utf8(&mut [0; 4]));
            previous = character;
        }
        out.put(language.pick("\";\n", "\";\n", "\"\n)\n"));
    }
}

/// Declares the arrays of one function, and `unpack` before the first that needs it.
pub(super) struct Declarer {
    packs: bool,
    has_unpack: bool,
}

impl Declarer {
    /// For a function whose arrays have `listed` numbers in all.
    pub(super) fn new(listed: u64) -> Self {
        Self { packs: listed > MAX_IN_DECIMAL, has_unpack: false }
    }

    pub(super) fn declare(
        &mut self,
        out: &mut Writer<'_>,
        name: ArrayName,
        array: &Array,
    ) -> Declared {
        let language = out.language();
        let too_long_for_msvc = language == Cpp && array.characters() >= MAX_CPP_LITERAL;
        // More numbers than that are refused at this length, with the size that packing gives.
        let may_be_printed = array.len <= MAX_NUMBERS;
        let packed = self.packs && array.len > MAX_INLINE && !(too_long_for_msvc && may_be_printed);
        if packed && !core::mem::replace(&mut self.has_unpack, true) {
            out.put(language.pick(UNPACK_RUST, UNPACK_CPP, UNPACK_PYTHON));
        }
        let bits = if packed { 8 } else { array.type_bits() };
        match language {
            Rust => out.append(format_args!("const {name}: &[u{bits}] =")),
            Cpp => {
                let size = ["char", "short", "int", "long long"][bits.ilog2() as usize - 3];
                out.append(format_args!("static const unsigned {size} {name}[] ="));
            }
            Python => out.append(format_args!("{name} =")),
        }
        if packed {
            array.write_packed(out);
        } else {
            out.put(" ");
            array.write_decimal(out);
        }
        let packed_width = packed.then_some(array.width);
        Declared { language, name, packed_width, is_u64: packed || bits == 64 }
    }
}

/// The name of an array: a word, and a number after it unless that is 0.
#[derive(Clone, Copy)]
pub(super) struct ArrayName(pub(super) &'static str, pub(super) usize);

impl Display for ArrayName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self(word, 0) => f.write_str(word),
            Self(word, number) => write!(f, "{word}{number}"),
        }
    }
}

/// An array that a function has declared, and may now read.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    language: Language,
    name: ArrayName,
    /// The bits of each number, if it is packed.
    packed_width: Option<u32>,
    is_u64: bool,
}

impl Declared {
    /// The expression for its number at `place`. That `is_variable` if it needs no brackets.
    pub(super) fn at(self, place: &dyn Display, is_variable: bool) -> ArrayElement<'_> {
        ArrayElement { array: self, place, is_variable, index_is_i128: false }
    }

    /// What turns one of its numbers into a `u64`. Only Rust needs that said.
    pub(super) fn cast(self) -> &'static str {
        if self.is_u64 { "" } else { self.language.pick(" as u64", "", "") }
    }
}

/// `TABLE[place]`, or a call of `unpack`.
pub(super) struct ArrayElement<'p> {
    array: Declared,
    place: &'p dyn Display,
    is_variable: bool,
    /// Whether Rust must cast the place for `unpack`, which takes a `u64`.
    pub(super) index_is_i128: bool,
}

impl Display for ArrayElement<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { array: Declared { language, name, packed_width, .. }, place, .. } = self;
        let (open, close) = if self.is_variable { ("", "") } else { ("(", ")") };
        match (packed_width, language) {
            (Some(width), _) if self.index_is_i128 => {
                write!(f, "unpack({name}, {width}, {open}{place}{close} as u64)")
            }
            (Some(width), _) => write!(f, "unpack({name}, {width}, {place})"),
            (None, Rust) => write!(f, "{name}[{open}{place}{close} as usize]"),
            (None, Cpp | Python) => write!(f, "{name}[{place}]"),
        }
    }
}
