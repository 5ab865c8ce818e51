//! Dates, which look like subtractions and divisions.

use std::ops::RangeInclusive;

use abacist_math::context::{Error, Result, quote};

use super::{Lexer, Token};

/// Years in which a run of numbers is more likely a misspelled date than arithmetic.
const LIKELY_YEARS: RangeInclusive<u32> = 1900..=2199;
const TIME_WORDS: [&str; 7] = ["day", "date", "week", "month", "year", "hour", "minute"];
const TIME_UNITS: [&str; 7] = ["d", "h", "hr", "min", "wk", "mo", "yr"];

impl Lexer<'_> {
    /// Three runs of digits with the same `-` or `/` between them: their values and lengths, and that mark.
    fn three_numbers(&self) -> Option<([(u32, usize); 3], char)> {
        let mut parts = [(0, 0); 3];
        let mut index = self.at;
        let mut marks = [' '; 3];
        for (part, mark) in parts.iter_mut().zip(&mut marks) {
            let length = (index..).take(5).take_while(|index| self.char_at(*index).is_ascii_digit()).count();
            let digits = (index..index + length).filter_map(|index| self.char_at(index).to_digit(10));
            *part = (digits.reduce(|value, digit| 10 * value + digit).filter(|_| length <= 4)?, length);
            *mark = self.char_at(index + length);
            index += length + 1;
        }
        let has_fraction = marks[2] == '.' && self.char_at(index).is_ascii_digit();
        (marks[0] == marks[1] && matches!(marks[0], '-' | '/') && !has_fraction).then_some((parts, marks[0]))
    }

    /// Reads a date, if one starts here.
    pub(super) fn date(&mut self) -> Result<bool> {
        let Some((parts, mark)) = self.three_numbers() else { return Ok(false) };
        let start = self.at;
        let end = start + parts.iter().map(|(_, length)| length + 1).sum::<usize>() - 1;
        let span = self.span(start, end);
        let is_day = |month: u32, day: u32| (1..=12).contains(&month) && (1..=31).contains(&day);
        let follows_date =
            matches!(self.out.lexemes.iter().rev().nth(1).map(|lexeme| &lexeme.token), Some(Token::Date(_)));
        let is_in_longer_run =
            self.previous_char() == mark && start >= 2 && self.char_at(start - 2).is_ascii_digit() && !follows_date;
        match (parts, mark) {
            _ if is_in_longer_run => {}
            ([(year, 4), (month, 2), (day, 2)], '-')
                if is_day(month, day)
                    || (LIKELY_YEARS.contains(&year) && (month <= 19 || (month <= 31 && day <= 39))) =>
            {
                self.at = end;
                self.time_of_day();
                self.push(Token::Date(self.text(start, self.at)), start);
                return Ok(true);
            }
            ([(year, 4), (month, _), (day, _)], '-') if LIKELY_YEARS.contains(&year) && is_day(month, day) => {
                let error = Error::new("this may be a date or a subtraction").within(span);
                return Err(error.hint(format!("write {year}-{month:02}-{day:02} or {year} - {month} - {day}")));
            }
            ([(year, 4), (month, _), (day, _)], '/') if LIKELY_YEARS.contains(&year) && is_day(month, day) => {
                self.local_dates.push(span)
            }
            ([(a, _), (b, _), (year, 4)], _) if LIKELY_YEARS.contains(&year) && (is_day(a, b) || is_day(b, a)) => {
                self.local_dates.push(span)
            }
            ([(a, 1..=2), (b, 1..=2), (_, 2)], _) if (is_day(a, b) || is_day(b, a)) && self.is_whole_term(end) => {
                self.short_dates.push(span)
            }
            _ => {}
        }
        Ok(false)
    }

    /// Whether what runs from here to `end` is no factor of a product, and has no unit.
    fn is_whole_term(&self, end: usize) -> bool {
        let next = end + usize::from(self.char_at(end) == ' ');
        let ends = next >= self.chars.len()
            || "+-,)".contains(self.char_at(next))
            || ["and ", "to "].iter().any(|word| self.text(next, next + word.len()) == *word);
        ends && !self.out.lexemes.last().is_some_and(|before| matches!(before.symbol(), "*" | "/" | "^"))
    }

    /// Moves past `T12:00:00.5+02:00[Europe/Paris]`, or as much of it as there is.
    fn time_of_day(&mut self) {
        let is_clock = self.peek(1).is_ascii_digit()
            && (1..=2).any(|digits| {
                self.peek(digits).is_ascii_digit()
                    && (self.peek(digits + 1) == ':' || self.half_of_day(digits + 1).is_some())
            });
        if matches!(self.peek(0), 'T' | ' ') && is_clock {
            self.at += 1;
            self.take_while(|c| c.is_ascii_digit() || c == ':' || c == '.');
            self.at += self.half_of_day(0).unwrap_or(0);
            let is_offset = matches!(self.peek(0), '+' | '-') && self.peek(1).is_ascii_digit() && self.peek(3) == ':';
            if !self.eat("Z") && is_offset {
                self.at += 1;
                self.take_while(|c| c.is_ascii_digit() || c == ':');
            }
        }
        if self.peek(0) == '[' {
            self.take_while(|c| c != ']');
            self.eat("]");
        }
    }

    /// The length of an `am` or `pm` so far ahead, with the space before it.
    fn half_of_day(&self, ahead: usize) -> Option<usize> {
        let start = self.at + ahead + usize::from(self.peek(ahead) == ' ');
        let is_half = ["am", "pm"].contains(&self.text(start, start + 2).to_lowercase().as_str());
        (is_half && !self.char_at(start + 2).is_alphanumeric()).then_some(start + 2 - self.at - ahead)
    }

    /// `03/04/2027` is a division, but beside anything to do with time it was meant as a date.
    pub(super) fn check_local_dates(&mut self) -> Result<()> {
        let Some(&span) = self.local_dates.first().or(self.short_dates.first()) else { return Ok(()) };
        let is_about_time = self.out.lexemes.iter().any(|lexeme| match &lexeme.token {
            Token::Name(name) if !self.scope.is_variable(name) => {
                TIME_UNITS.contains(&name.as_str()) || TIME_WORDS.iter().any(|word| name.to_lowercase().contains(word))
            }
            other => matches!(other, Token::Date(_)),
        });
        let written = quote(span.of(self.source));
        if is_about_time || self.local_dates.len() > 1 {
            let error = Error::new(format!("{written} may be a date, in either order of day and month, or arithmetic"))
                .at(span);
            return Err(error.hint("write a date as YYYY-MM-DD, or put spaces round the operators"));
        }
        // With a short year, one such run alone is most likely arithmetic.
        if !self.local_dates.is_empty() || self.short_dates.len() > 1 {
            self.out.notes.push(format!("{written} is read as arithmetic; write a date as YYYY-MM-DD"));
        }
        Ok(())
    }
}
