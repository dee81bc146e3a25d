//! The few ways in which the text of a table is searched, and a list for what is found.
//!
//! The searches of `str` are compiled anew for every closure that they are given. These take a
//! plain function and are never inlined, so each is compiled once.

use core::ops::Deref;

/// A kind of character.
pub(super) type CharTest = fn(char) -> bool;

/// Cuts `text` before the first character of which `test` says `wanted`, or else at its end.
#[inline(never)]
fn cut_where(text: &str, test: CharTest, wanted: bool) -> (&str, &str) {
    let mut chars = text.chars();
    loop {
        let at = text.len() - chars.as_str().len();
        match chars.next() {
            Some(c) if test(c) != wanted => {}
            _ => return text.split_at(at),
        }
    }
}

/// Cuts `text` before the first character that passes `test`, or else at its end.
pub(super) fn cut(text: &str, test: CharTest) -> (&str, &str) {
    cut_where(text, test, true)
}

/// The same for two ASCII characters. It is quicker, for searches that cross the whole text.
#[inline(never)]
pub(super) fn cut_at_either(text: &str, one: u8, other: u8) -> (&str, &str) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() && bytes[at] != one && bytes[at] != other {
        at += 1;
    }
    text.split_at(at)
}

/// What comes before the first character that passes `test` and, if there is one, what follows it.
#[inline(never)]
pub(super) fn split(text: &str, test: CharTest) -> (&str, Option<&str>) {
    let (before, rest) = cut(text, test);
    let mut chars = rest.chars();
    (before, chars.next().map(|_| chars.as_str()))
}

/// Drops the characters at the start of `text` that pass `test`.
pub(super) fn skip(text: &str, test: CharTest) -> &str {
    cut_where(text, test, false).1
}

pub(super) fn has(text: &str, test: CharTest) -> bool {
    !cut(text, test).1.is_empty()
}

pub(super) fn has_only(text: &str, test: CharTest) -> bool {
    skip(text, test).is_empty()
}

/// Whether `first` stands anywhere just before `second`.
pub(super) fn has_pair(text: &str, first: u8, second: u8) -> bool {
    let mut previous = 0;
    for &byte in text.as_bytes() {
        if previous == first && byte == second {
            return true;
        }
        previous = byte;
    }
    false
}

#[inline(never)]
pub(super) fn starts(text: &str, test: CharTest) -> bool {
    text.chars().next().is_some_and(test)
}

#[inline(never)]
pub(super) fn without_prefix<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    text.strip_prefix(prefix)
}

#[inline(never)]
pub(super) fn without_suffix<'t>(text: &'t str, suffix: &str) -> Option<&'t str> {
    text.strip_suffix(suffix)
}

#[inline(never)]
pub(super) fn trim(text: &str) -> &str {
    text.trim()
}

/// The most items in a [`ShortList`].
pub(super) const SHORT: usize = 64;

/// A list that needs no allocation: the fields of a record, or the first rows of a table.
pub(super) struct ShortList<T> {
    items: [T; SHORT],
    len: usize,
}

impl<T: Copy + Default> ShortList<T> {
    #[inline(never)]
    pub(super) fn new() -> Self {
        Self { items: [T::default(); SHORT], len: 0 }
    }

    #[inline(never)]
    pub(super) fn push(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }

    pub(super) fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T> Deref for ShortList<T> {
    type Target = [T];

    #[inline(never)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}
