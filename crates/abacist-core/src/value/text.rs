//! Strings.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use compact_str::{CompactString, ToCompactString};

use super::Value;

/// It knows whether it is ASCII, since a program can then index it in constant time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Text {
    /// A short one is held inline.
    string: CompactString,
    is_ascii: bool,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Most strings differ in their first byte, and then this makes no call.
    #[inline]
    pub fn order(&self, other: &Self) -> Ordering {
        let (a, b) = (self.as_bytes(), other.as_bytes());
        if std::ptr::eq(self, other) { Ordering::Equal } else { a.first().cmp(&b.first()).then_with(|| a.cmp(b)) }
    }

    /// Its bytes, if each is a character.
    #[inline]
    pub fn ascii(&self) -> Option<&[u8]> {
        self.is_ascii.then(|| self.string.as_bytes())
    }

    pub fn push(&mut self, other: &Self) {
        self.string.push_str(other);
        self.is_ascii &= other.is_ascii;
    }

    #[inline]
    pub fn char_count(&self) -> usize {
        if self.is_ascii { self.string.len() } else { self.string.chars().count() }
    }

    /// The byte at which a character starts, or the length if there are not so many.
    #[inline]
    pub fn offset(&self, index: usize) -> usize {
        match self.is_ascii {
            true => index.min(self.string.len()),
            false => self.string.char_indices().nth(index).map_or(self.string.len(), |(offset, _)| offset),
        }
    }
}

impl Value {
    #[inline]
    pub fn text(text: impl Into<CompactString>) -> Self {
        let string = text.into();
        Self::Text(Rc::new(Text { is_ascii: string.is_ascii(), string }))
    }

    /// The decimal digits of an integer.
    pub fn digits(integer: i64) -> Self {
        Self::Text(Rc::new(Text { string: integer.to_compact_string(), is_ascii: true }))
    }

    /// A string of one character. Those of ASCII are made once, since a loop over a string would allocate for each.
    #[inline]
    pub fn character(character: char) -> Self {
        thread_local! {
            static ASCII: [OnceCell<Rc<Text>>; 128] = const { [const { OnceCell::new() }; 128] };
        }
        let new = || Rc::new(Text::from(character.to_string()));
        Self::Text(
            ASCII.with(|ascii| ascii.get(character as usize).map_or_else(new, |text| text.get_or_init(new).clone())),
        )
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        Self { is_ascii: string.is_ascii(), string: string.into() }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.string.fmt(out)
    }
}
