//! Characters that are other spellings of plain ones.

/// A space that may stand between groups of digits. `fold` gives it for all of its kind.
pub const THIN_SPACE: char = '\u{2009}';

const SUPERSCRIPTS: [(char, char); 15] = [
    ('⁰', '0'),
    ('¹', '1'),
    ('²', '2'),
    ('³', '3'),
    ('⁴', '4'),
    ('⁵', '5'),
    ('⁶', '6'),
    ('⁷', '7'),
    ('⁸', '8'),
    ('⁹', '9'),
    ('⁺', '+'),
    ('⁻', '-'),
    ('⁽', '('),
    ('⁾', ')'),
    ('ⁿ', 'n'),
];

const FRACTIONS: [(char, i64, i64); 18] = [
    ('½', 1, 2),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅕', 1, 5),
    ('⅖', 2, 5),
    ('⅗', 3, 5),
    ('⅘', 4, 5),
    ('⅙', 1, 6),
    ('⅚', 5, 6),
    ('⅐', 1, 7),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅝', 5, 8),
    ('⅞', 7, 8),
    ('⅑', 1, 9),
    ('⅒', 1, 10),
];

/// The plain twin of a character.
#[inline]
pub fn fold(c: char) -> char {
    if c.is_ascii() { c } else { fold_beyond_ascii(c) }
}

fn fold_beyond_ascii(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '×' | '·' | '⋅' | '∙' | '∗' | '✕' | '✖' | '⨯' | '•' => '*',
        '÷' | '∕' | '⁄' => '/',
        '−' | '‐' | '‑' | '‒' | '–' | '—' | '﹣' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        'º' | '˚' => '°',
        '￥' => '¥',
        '￡' => '£',
        '\u{a0}' | '\u{2007}' | '\u{2008}' | '\u{2009}' | '\u{200a}' | '\u{202f}' => THIN_SPACE,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // A byte order mark and a zero-width space.
        '\u{feff}' | '\u{200b}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

pub fn is_space(c: char) -> bool {
    matches!(fold(c), ' ' | '\t' | '\r' | '\n' | THIN_SPACE)
}

pub fn is_currency(c: char) -> bool {
    matches!(c, '$' | '€' | '£' | '¥' | '₹' | '₩' | '₽' | '₺' | '₪' | '₫' | '₱' | '₦' | '₴' | '฿' | '₿')
}

pub fn superscript(c: char) -> Option<char> {
    SUPERSCRIPTS.iter().take_while(|_| !c.is_ascii()).find(|(raised, _)| *raised == c).map(|(_, plain)| *plain)
}

pub fn subscript_digit(c: char) -> Option<char> {
    char::from_digit(u32::from(c).checked_sub(u32::from('₀'))?, 10)
}

pub fn fraction(c: char) -> Option<(i64, i64)> {
    FRACTIONS
        .iter()
        .take_while(|_| !c.is_ascii())
        .find(|(sign, ..)| *sign == c)
        .map(|&(_, numerator, denominator)| (numerator, denominator))
}

pub fn starts_name(c: char) -> bool {
    c == '_' || c.is_ascii_alphabetic() || (c.is_alphabetic() && c != 'π' && superscript(c).is_none())
}

pub fn continues_name(c: char) -> bool {
    starts_name(c) || c.is_ascii_digit() || subscript_digit(c).is_some()
}
