//! A text's characters, with their runs and paragraphs.

use super::style::{Sheet, Style};
use crate::keys::Value;
use crate::photoshop::design::document::Document;
use crate::photoshop::design::keys::merge;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Descriptor, DescriptorItem};
use crate::photoshop::style::tidy;

/// Photoshop ends a paragraph with the first, and a line with the second.
const BREAKS: [char; 2] = ['\r', '\u{3}'];

pub(super) struct Story<'a> {
    runs: Vec<Run<'a>>,
    /// The style of the most letters, which is the layer's own and that of new words.
    pub style: Style,
    /// The other settings of the longest run in that style.
    sheet: Sheet<'a>,
    /// The settings of the longest paragraph.
    pub paragraph: Sheet<'a>,
    paragraphs_differ: bool,
    is_japanese: bool,
}

struct Run<'a> {
    text: String,
    style: Style,
    sheet: Sheet<'a>,
}

impl Run<'_> {
    fn letters(&self) -> usize {
        self.text.chars().filter(|c| !c.is_whitespace()).count()
    }
}

impl<'a> Story<'a> {
    /// `None` if the engine's data has no text or no runs.
    pub fn read(engine: &'a Descriptor, document: &Document<'_>) -> Result<Option<Self>> {
        let parts = engine.object("EngineDict").zip(engine.object("ResourceDict"));
        let Some((text, (dictionary, resources))) =
            parts.and_then(|parts| parts.0.object("Editor")?.text("Text")).zip(parts)
        else {
            return Ok(None);
        };
        let text = text.strip_suffix('\r').unwrap_or(text);
        document.limits.characters.check_count(text.chars().count(), "characters")?;
        let paragraphs = sheets(dictionary, resources, "Paragraph", "Properties");
        let paragraph = paragraphs
            .iter()
            .rev()
            .max_by_key(|(_, length)| length)
            .map_or(Sheet([None; 3]), |longest| longest.0);
        // Runs are measured in UTF-16 units.
        let (mut rest, mut runs) = (text, Vec::new());
        for (sheet, length) in sheets(dictionary, resources, "Style", "StyleSheetData") {
            let mut units = 0;
            let end = rest.find(|c: char| {
                units += c.len_utf16();
                units > length
            });
            let own;
            (own, rest) = rest.split_at(end.unwrap_or(rest.len()));
            if !own.is_empty() || runs.is_empty() {
                runs.push(Run {
                    text: own.replace(BREAKS, "\n"),
                    style: Style::read(sheet, paragraph.number("AutoLeading", 1.2), resources, document),
                    sheet,
                });
            }
        }
        let Some(last) = runs.last_mut() else { return Ok(None) };
        last.text += &rest.replace(BREAKS, "\n");
        document.budget.meter(runs.len() as f64 * runs.len() as f64 * 50.0, "comparing a text's runs")?;

        let letters_in =
            |style: &Style| runs.iter().filter(|run| run.style == *style).map(Run::letters).sum::<usize>();
        let main =
            runs.iter().rev().max_by_key(|run| (letters_in(&run.style), run.letters())).unwrap_or(&runs[0]);
        let (style, sheet) = (main.style.clone(), main.sheet);
        let alignment = |sheet: Sheet<'_>| sheet.number("Justification", 0.0);
        let paragraphs_differ =
            paragraphs.iter().any(|&(other, length)| length > 1 && alignment(other) != alignment(paragraph));
        let is_japanese = text.contains(|c| matches!(c, 'ぁ'..='ヿ'));
        Ok(Some(Self { runs, style, sheet, paragraph, paragraphs_differ, is_japanese }))
    }

    pub fn is_blank(&self) -> bool {
        self.runs.iter().all(|run| run.letters() == 0)
    }

    pub fn line_count(&self) -> usize {
        1 + self.runs.iter().map(|run| run.text.matches('\n').count()).sum::<usize>()
    }

    pub fn paragraph_spacing(&self) -> f64 {
        self.paragraph.number("SpaceBefore", 0.0) + self.paragraph.number("SpaceAfter", 0.0)
    }

    /// A length in the text's own units, so that it shrinks with the words. `None` for 0.
    pub fn in_em(&self, length: f64) -> Option<String> {
        Some(tidy(length / self.style.size)).filter(|&ems| ems != 0.0).map(|ems| format!("{ems}em"))
    }

    /// The words with tags round the runs in other styles, and the spans that the tags name.
    pub fn markup(&self, size: f64) -> (String, Value) {
        let (mut words, mut spans) = (String::new(), Vec::new());
        for runs in self.runs.chunk_by(|a, b| a.style == b.style) {
            let text: String = runs.iter().map(|run| run.text.as_str()).collect();
            let span = runs[0].style.span(&self.style, size);
            if span.entries().is_empty() || text.chars().all(|c| c == '\n') {
                words += &text;
                continue;
            }
            let index = spans.iter().position(|known| *known == span).unwrap_or(spans.len());
            if index == spans.len() {
                spans.push(span);
            }
            // Tags end with their line, which shows the lines that have one style throughout.
            let tagged = |line: &str| match line {
                "" => String::new(),
                _ => format!("<style{0}>{line}</style{0}>", index + 1),
            };
            words += &text.split('\n').map(tagged).collect::<Vec<_>>().join("\n");
        }
        let named = spans.into_iter().zip(1..);
        (
            words,
            named.fold(Value::table(), |table, (span, number)| table.with(&format!("style{number}"), span)),
        )
    }

    /// The layer's keys for its font and its look.
    pub fn keys(&self, size: f64, is_vertical: bool) -> Value {
        let mut keys = Value::table().with("font", self.style.font.as_str()).with("size", size);
        merge(&mut keys, self.style.keys(None, self.style.size));
        keys.set(
            "line_height",
            ((self.style.leading / self.style.size).clamp(0.0, 10.0) * 1000.0).round() / 1000.0,
        );
        let spacing = self.in_em(self.paragraph_spacing());
        spacing.into_iter().for_each(|spacing| keys.set("paragraph_spacing", spacing));
        let kerns = self.sheet.flag("AutoKerning", true);
        // A text's first letter has nothing to be kerned against, and is often marked so.
        let is_unkerned = !kerns
            && self.runs.iter().all(|run| !run.sheet.flag("AutoKerning", true))
            && self.runs[0].letters() > 1;
        let features = [
            (is_unkerned, "-kern"),
            (kerns && self.is_japanese, if is_vertical { "vpal" } else { "palt" }),
            (!self.sheet.flag("Ligatures", true), "-liga"),
            (self.sheet.flag("DLigatures", false), "dlig"),
        ];
        let features: Vec<_> = features.into_iter().filter_map(|(is_on, tag)| is_on.then_some(tag)).collect();
        if !features.is_empty() {
            keys.set("features", Value::list(features));
        }
        if self.runs.iter().any(|run| run.text.contains(|c| matches!(c, '\u{3000}'..='\u{9fff}'))) {
            keys.set("punctuation", "full");
        }
        if is_vertical {
            keys.set("writing", "vertical");
            match self.sheet.number("BaselineDirection", 2.0) as i32 {
                1 => keys.set("upright", true),
                _ => keys.set("upright_digits", 0),
            }
        }
        keys
    }

    /// What is not drawn once the words are set anew.
    pub fn notes(&self, is_boxed: bool) -> Vec<String> {
        let differs =
            |run: &Run<'_>| run.letters() > 0 && (run.style.stretch - self.style.stretch).abs() > 0.01;
        let found = [
            (
                is_boxed && self.paragraph.number("Justification", 0.0) == 6.0,
                "a paragraph's last line is not justified",
            ),
            (is_boxed && self.paragraph.flag("Hanging", false), "punctuation does not hang outside the box"),
            (
                self.paragraphs_differ,
                "paragraphs that are aligned differently are all aligned as the longest is",
            ),
            (
                self.runs.iter().any(differs),
                "letters that are scaled differently all take the same proportions",
            ),
            (self.sheet.flag("StrokeFlag", false), "the outline of the characters is not drawn"),
            (self.sheet.number("Tsume", 0.0) > 0.0, "tsume is not applied"),
        ];
        found.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
    }
}

/// Each run of one `kind`, Style or Paragraph, with its length. Its settings are under the key `data`.
fn sheets<'a>(
    dictionary: &'a Descriptor,
    resources: &'a Descriptor,
    kind: &str,
    data: &str,
) -> Vec<(Sheet<'a>, usize)> {
    let Some(runs) = dictionary.object(&format!("{kind}Run")) else { return Vec::new() };
    let normal = resources.number(&format!("TheNormal{kind}Sheet")).unwrap_or(0.0) as usize;
    let normal =
        resources.objects(&format!("{kind}SheetSet")).nth(normal).and_then(|sheet| sheet.object(data));
    let own = |run: &'a Descriptor| run.object(&format!("{kind}Sheet"))?.object(data);
    let default = runs.object("DefaultRunData").and_then(own);
    let lengths = runs.list("RunLengthArray").iter().filter_map(DescriptorItem::number);
    runs.objects("RunArray")
        .zip(lengths)
        .map(|(run, length)| (Sheet([own(run), default, normal]), length as usize))
        .collect()
}
