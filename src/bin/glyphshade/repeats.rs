//! Saying once what many rows of a batch have to say, as they all do of a mistake in the template.

use std::collections::HashMap;

/// Beyond these, a message is simply said each time, so that memory stays flat.
const MOST_MESSAGES: usize = 1000;
const MOST_RUNS: usize = 20;

#[derive(Default)]
pub struct Repeats(HashMap<(&'static str, String), Repeat>);

struct Repeat {
    first: usize,
    count: usize,
    /// The first and last of each run of later rows.
    runs: Vec<(usize, usize)>,
}

impl Repeats {
    /// Whether this is the first time. Rows come in order.
    pub fn is_new(&mut self, level: &'static str, message: &str, row: usize) -> bool {
        let Some(repeat) = self.0.get_mut(&(level, message.to_owned())) else {
            if self.0.len() < MOST_MESSAGES {
                self.0.insert((level, message.to_owned()), Repeat { first: row, count: 0, runs: Vec::new() });
            }
            return true;
        };
        repeat.count += 1;
        let has_room = repeat.runs.len() < MOST_RUNS;
        match repeat.runs.last_mut() {
            Some((_, last)) if *last + 1 == row => *last = row,
            _ if has_room => repeat.runs.push((row, row)),
            _ => {}
        }
        false
    }

    /// A line for each message that was held back.
    pub fn summary(&self) -> Vec<String> {
        let repeated = self.0.iter().filter(|(_, repeat)| repeat.count > 0);
        let mut lines: Vec<_> =
            repeated.map(|((level, _), repeat)| (repeat.first, repeat.line(level))).collect();
        lines.sort();
        lines.dedup();
        lines.into_iter().map(|(_, line)| line).collect()
    }
}

impl Repeat {
    fn line(&self, level: &str) -> String {
        let spelt = |&(first, last): &(usize, usize)| {
            if first == last { first.to_string() } else { format!("{first} to {last}") }
        };
        let listed = self.runs.iter().map(spelt).collect::<Vec<_>>().join(", ");
        let more = match self.count - self.runs.iter().map(|(first, last)| last - first + 1).sum::<usize>() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let rows = if self.count == 1 { "row" } else { "rows" };
        format!("{level}: {rows} {listed}{more}: the same as row {}", self.first)
    }
}
