//! Cuts a text into statements, before any of them is read, so that one bad line fails alone.

use std::collections::HashSet;

use abacist_math::context::Span;

use super::blocks::OpenBlock;
use super::characters::{fold, is_currency, is_space};
use super::dialect::is_declaration;
use super::imports::{Import, is_maths_import};
use super::lexer::radix_mark;
use super::table_text::TableText;
use super::targets::assigned_names;
use crate::units::is_unit;

const OPERATOR_SIGNS: [&str; 8] = ["==", "!=", "<=", ">=", "||", "\\times", "\\cdot", "\\div"];
const OPERATOR_WORDS: [&str; 6] = ["and", "or", "mod", "xor", "of", "to"];
/// Lines that hold nothing but the delimiter of a formula.
const DELIMITERS: [&str; 9] = ["\\begin{equation}", "\\end{equation}", "$", "$$", "`", "\\[", "\\]", "\\(", "\\)"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Every line is a statement of its own.
    Batch,
    /// A line that starts with a binary operator, or follows one, continues the line before.
    Flowing,
}

/// The statements of `text`, without comments, blank lines, code fences and imports of maths modules.
pub fn split(text: &str, layout: Layout) -> Vec<Span> {
    let declares = has_declaration(text);
    // The last line of a statement without the comment of JavaScript's that it may keep.
    let code = |span: Span| {
        let last_line = span.of(text).rsplit('\n').next().unwrap_or("");
        last_line.split_once("//").filter(|_| declares).map_or(last_line, |(code, _)| code.trim_end())
    };
    let mut statements: Vec<Span> = Vec::new();
    let (mut is_open, mut block, mut previous) = (false, None::<OpenBlock>, Span::default());
    let pieces = pieces(text, declares);
    let final_piece = pieces.iter().rfind(|(span, _)| !span.of(text).is_empty() && !is_wrapping(span.of(text)));
    for &(span, ends_in_semicolon) in &pieces {
        let piece = span.of(text);
        let flows = layout == Layout::Flowing && is_open;
        if piece.is_empty()
            || is_wrapping(piece)
            || is_maths_import(piece)
            || is_slash_comment(piece, flows && !declares)
        {
            is_open &= !ends_in_semicolon;
            continue;
        }
        let is_answer =
            || final_piece.is_some_and(|(last, _)| *last == span) && is_signed_answer(previous.of(text), piece);
        match statements.last_mut() {
            Some(last) if block.is_some_and(|block| block.takes(last.of(text), text, span)) => last.end = span.end,
            Some(last)
                if flows && (ends_with_operator(code(previous)) || (starts_with_operator(piece) && !is_answer())) =>
            {
                last.end = span.end
            }
            _ => {
                statements.push(span);
                block = OpenBlock::starting_at(text, span);
            }
        }
        (is_open, previous) = (!ends_in_semicolon, span);
    }
    statements
}

/// The imports in `text` that can change the meaning of a name.
pub fn imports(text: &str) -> Vec<Span> {
    let pieces = if text.contains(" import") { pieces(text, false) } else { Vec::new() };
    pieces.into_iter().map(|(span, _)| span).filter(|span| Import::read(span.of(text)).is_some()).collect()
}

fn has_declaration(text: &str) -> bool {
    text.contains("//") && text.split(['\n', ';']).any(is_declaration)
}

/// Whether a last line such as `-log2(p)` is the value that is asked for, and no more of the assignment before it.
/// A bare amount is the next line of a sum.
fn is_signed_answer(line_before: &str, line: &str) -> bool {
    let mut chars = line.chars();
    let (sign, operand) = (chars.next().map(fold), chars.as_str());
    let is_amount = |c: char| c.is_ascii_digit() || ".,_%".contains(c) || is_currency(c) || is_space(c);
    let rest = operand.trim_start_matches(is_amount);
    let has_unit = rest.len() < operand.len() && operand[..operand.len() - rest.len()].ends_with(' ') && is_unit(rest);
    let is_bare = rest.is_empty() || has_unit || operand.parse::<f64>().is_ok();
    matches!(sign, Some('+' | '-'))
        && !operand.starts_with(is_space)
        && !is_bare
        && !assigned_names(line_before).is_empty()
}

/// The characters outside `#` comments. One that must not count as a bracket or a separator is masked, because a
/// backslash escapes it or because it is in a comment of JavaScript's, which the lexer has to see.
fn structure(text: &str, declares: bool) -> impl Iterator<Item = (Span, char)> {
    let (mut in_comment, mut in_slash_comment, mut previous) = (false, false, ' ');
    let mut table_end = 0;
    text.char_indices().filter_map(move |(index, original)| {
        if matches!(original, '"' | '\'')
            && !in_comment
            && index >= table_end
            && let Some(table) = TableText::at(text, index)
        {
            table_end = index + table.length;
        }
        // Nothing in the text of a table is a bracket, a comment or the end of a statement.
        let c = if index < table_end { '"' } else { fold(original) };
        let is_escaped = previous == '\\';
        previous = if is_escaped && c == '\\' {
            ' '
        } else if is_escaped && c == '\r' {
            '\\'
        } else {
            c
        };
        let ends_line = c == '\n' || c == '\r';
        in_slash_comment = !ends_line && (in_slash_comment || (declares && text[index..].starts_with("//")));
        in_comment = (in_comment && !ends_line) || (c == '#' && !is_escaped && radix_mark(text, index).is_none());
        let is_masked = (is_escaped && (ends_line || c == ';')) || (in_slash_comment && !is_space(c));
        (!in_comment).then_some((Span::new(index, index + original.len_utf8()), if is_masked { '\\' } else { c }))
    })
}

/// The trimmed stretches between newlines and semicolons outside brackets.
fn pieces(text: &str, declares: bool) -> Vec<(Span, bool)> {
    // Brackets matter only where there is something to cut at, and a long number should be read few times.
    let may_be_cut = !text.is_ascii() || ['\n', '\r', ';'].iter().any(|end| text.trim_end().contains(*end));
    let unclosed = if may_be_cut { unclosed_brackets(text, declares) } else { HashSet::new() };
    let mut pieces = Vec::new();
    let mut current: Option<Span> = None;
    let mut depth = 0usize;
    for (span, c) in structure(text, declares) {
        match c {
            '\n' | '\r' | ';' if depth == 0 => {
                pieces.push((current.take().unwrap_or_default(), c == ';'));
                continue;
            }
            '(' | '[' | '{' if !unclosed.contains(&span.start) => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if !is_space(c) {
            current = Some(current.map_or(span, |current| current.to(span)));
        }
    }
    pieces.extend(current.map(|span| (span, false)));
    pieces
}

fn unclosed_brackets(text: &str, declares: bool) -> HashSet<usize> {
    let mut open = Vec::new();
    for (span, c) in structure(text, declares) {
        match c {
            '(' | '[' | '{' => open.push(span.start),
            ')' | ']' | '}' => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().collect()
}

fn is_wrapping(piece: &str) -> bool {
    let is_fence = piece.strip_prefix("```").is_some_and(|language| language.chars().all(|c| c.is_ascii_alphabetic()));
    is_fence || DELIMITERS.contains(&piece)
}

/// Whether it is SymPy's `x, y = symbols("x y")`, which a batch does not count as a line.
pub fn declares_symbols(piece: &str) -> bool {
    let call = piece.split_once('=').map_or("", |(_, call)| call.trim_start());
    let call = call.strip_prefix("sp.").or(call.strip_prefix("sympy.")).unwrap_or(call);
    let names = call.strip_prefix("symbols(").or(call.strip_prefix("Symbol(")).and_then(|rest| rest.strip_suffix(')'));
    names.is_some_and(|names| !names.replace("real=True", "").contains(['=', '(']))
}

/// A JavaScript comment, unless it may be a floor division that continues the line before.
fn is_slash_comment(piece: &str, may_continue: bool) -> bool {
    piece.strip_prefix("//").is_some_and(|rest| {
        let words = rest.split_whitespace().take(2).filter(|word| word.chars().all(char::is_alphabetic)).count();
        !may_continue || words == 2
    })
}

/// Whether a line such as `+ 20` or `- 5` looks like more of a sum, and not like a signed number.
pub fn looks_continued(line: &str) -> bool {
    let mut chars = line.chars().map(fold);
    match chars.next() {
        Some('+') => true,
        Some('-') => chars.next().is_some_and(is_space),
        _ => false,
    }
}

fn starts_with_operator(piece: &str) -> bool {
    // `mod = 7` and `mod * 2` are about a variable of that name.
    let before_operand =
        |rest: &str| rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    piece.starts_with(|c| "+-*/^%&|@<>".contains(fold(c)))
        || OPERATOR_SIGNS.iter().any(|sign| piece.starts_with(sign))
        || OPERATOR_WORDS.iter().any(|word| piece.strip_prefix(word).is_some_and(before_operand))
}

fn ends_with_operator(piece: &str) -> bool {
    let after_operand = |rest: &str| {
        rest.strip_suffix(' ').is_some_and(|rest| rest.ends_with(|c: char| c.is_alphanumeric() || c == ')'))
    };
    piece.ends_with(|c| "+-*/^&@<>".contains(fold(c)))
        || piece.ends_with("% of")
        || OPERATOR_SIGNS.iter().any(|sign| piece.ends_with(sign))
        || OPERATOR_WORDS.iter().chain(&["|", "%"]).any(|word| piece.strip_suffix(word).is_some_and(after_operand))
}
