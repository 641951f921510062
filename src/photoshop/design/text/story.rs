//! Reads a text's characters, with the formats of their runs and the settings of their paragraphs.
//!
//! Photoshop gives every run and every paragraph its own settings. A scene's layer has one style and one set
//! of paragraph settings, and spans for the exceptions. The layer takes whichever settings most of the text
//! has.

use super::format::{RunFormat, StyleSheets};
use crate::budget::rates;
use crate::photoshop::design::document::PsdDocument;
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{LineAlignment, Notes, SpanStyle, TextOrientation, TextStretch, rounded};

/// Photoshop ends a paragraph with a carriage return, and a line within a paragraph with U+0003.
const LINE_BREAKS: [char; 2] = ['\r', '\u{3}'];

/// A paragraph's `Justification`. In the three kinds that say "justify", the name gives the last line's
/// place.
mod justification {
    pub const RIGHT: i32 = 1;
    pub const CENTER: i32 = 2;
    pub const JUSTIFY_LEFT: i32 = 3;
    pub const JUSTIFY_RIGHT: i32 = 4;
    pub const JUSTIFY_CENTER: i32 = 5;
    pub const JUSTIFY_ALL: i32 = 6;
}

/// All the characters of one text layer, with their settings. Lengths are in text space.
pub(super) struct Story<'a> {
    /// The runs in reading order. There is at least one.
    runs: Vec<FormattedRun<'a>>,
    /// The format that the most letters have. It becomes the layer's own, and so that of new words.
    pub format: RunFormat,
    /// All the settings of the longest run in that format.
    main_run: StyleSheets<'a>,
    /// The settings of the longest paragraph.
    pub paragraph: StyleSheets<'a>,
    has_mixed_alignments: bool,
}

struct FormattedRun<'a> {
    /// The run's characters, in which each line break is `\n`.
    text: String,
    format: RunFormat,
    sheets: StyleSheets<'a>,
}

/// The settings of a run or of a paragraph, as the text engine lists them.
#[derive(Clone, Copy)]
struct ListedRun<'a> {
    sheets: StyleSheets<'a>,
    /// How many UTF-16 units of the text the settings apply to.
    length: usize,
}

impl FormattedRun<'_> {
    fn letter_count(&self) -> usize {
        self.text.chars().filter(|c| !c.is_whitespace()).count()
    }
}

impl<'a> Story<'a> {
    /// Returns `None` if the engine's data has no text or no runs.
    pub fn read(engine_data: &'a Descriptor, document: &PsdDocument<'_>) -> Result<Option<Self>> {
        let Some(engine) = engine_data.object("EngineDict") else { return Ok(None) };
        let Some(resources) = engine_data.object("ResourceDict") else { return Ok(None) };
        let Some(text) = engine.object("Editor").and_then(|editor| editor.text("Text")) else {
            return Ok(None);
        };
        // The last paragraph ends with a carriage return too, which starts no new line.
        let text = text.strip_suffix('\r').unwrap_or(text);
        document.limits.characters.check_count(text.chars().count(), "characters")?;

        let paragraphs = list_runs(engine, resources, "Paragraph", "Properties");
        // Reversing the list makes the first win a tie.
        let longest = paragraphs.iter().rev().max_by_key(|paragraph| paragraph.length);
        let paragraph = longest.map(|longest| longest.sheets).unwrap_or_default();
        // An empty paragraph has only its carriage return, so its alignment does not show.
        let has_mixed_alignments = paragraphs
            .iter()
            .any(|other| other.length > 1 && justification_of(other.sheets) != justification_of(paragraph));

        let auto_leading = paragraph.number("AutoLeading", 1.2);
        let listed = list_runs(engine, resources, "Style", "StyleSheetData");
        let runs =
            cut_into_runs(text, &listed, |sheets| RunFormat::read(sheets, auto_leading, resources, document));
        let pair_count = runs.len() as f64 * runs.len() as f64;
        document.budget.meter(rates::photoshop::RUN_PAIR * pair_count, "comparing a text's runs")?;
        let Some(main) = main_run(&runs) else { return Ok(None) };
        let format = main.format.clone();
        let main_run = main.sheets;
        Ok(Some(Self { runs, format, main_run, paragraph, has_mixed_alignments }))
    }

    /// Returns whether the text has nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.runs.iter().all(|run| run.letter_count() == 0)
    }

    /// Counts the lines that the text's own breaks make, before any wrapping.
    pub fn line_count(&self) -> usize {
        1 + self.characters().filter(|&c| c == '\n').count()
    }

    /// Returns whether the text has Chinese or Japanese characters, or their punctuation.
    pub fn has_cjk(&self) -> bool {
        self.characters().any(|c| matches!(c, '\u{3000}'..='\u{9fff}'))
    }

    fn has_kana(&self) -> bool {
        self.characters().any(|c| matches!(c, 'ぁ'..='ヿ'))
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        self.runs.iter().flat_map(|run| run.text.chars())
    }

    /// Converts a length in text space to em, so that it shrinks with the words.
    pub fn in_em(&self, length: f64) -> f64 {
        rounded(length / self.format.size)
    }

    /// Returns the distance between baselines, in em, within the range that a scene takes.
    pub fn line_height(&self) -> f64 {
        self.in_em(self.format.leading).clamp(0.0, 10.0)
    }

    /// Returns whether the leading is one that the lines of a title would not be given. Even the automatic one may be:
    /// the Chinese and Japanese editions of Photoshop make it 175%.
    pub fn has_unusual_leading(&self) -> bool {
        let is_automatic = self.main_run.flag("AutoLeading", true);
        let leading =
            if is_automatic { self.paragraph.number("AutoLeading", 1.2) } else { self.line_height() };
        !(1.0..=1.5).contains(&leading)
    }

    /// Returns the extra distance between two paragraphs.
    pub fn paragraph_spacing(&self) -> f64 {
        self.paragraph.number("SpaceBefore", 0.0) + self.paragraph.number("SpaceAfter", 0.0)
    }

    /// Returns the alignment of the lines. In a justified paragraph, it is that of the last line.
    pub fn alignment(&self) -> LineAlignment {
        match justification_of(self.paragraph) {
            justification::RIGHT | justification::JUSTIFY_RIGHT => LineAlignment::End,
            justification::CENTER | justification::JUSTIFY_CENTER => LineAlignment::Center,
            _ => LineAlignment::Start,
        }
    }

    pub fn is_justified(&self) -> bool {
        justification_of(self.paragraph) >= justification::JUSTIFY_LEFT
    }

    pub fn orientation(&self, is_vertical: bool) -> TextOrientation {
        const UPRIGHT: i32 = 1;
        if !is_vertical {
            TextOrientation::Horizontal
        } else if self.main_run.number("BaselineDirection", 0.0) as i32 == UPRIGHT {
            TextOrientation::VerticalUpright
        } else {
            TextOrientation::Vertical
        }
    }

    /// Returns the OpenType features that differ from a scene's defaults.
    pub fn features(&self, is_vertical: bool) -> Vec<&'static str> {
        let is_kerned = |sheets: StyleSheets<'_>| sheets.flag("AutoKerning", true);
        let mut features = Vec::new();
        // A text's first letter has nothing to be kerned against, and is often a run of its own with kerning
        // off.
        if !self.runs.iter().any(|run| is_kerned(run.sheets)) && self.runs[0].letter_count() > 1 {
            features.push("-kern");
        }
        // In Japanese, Photoshop's Metrics kerning also gives characters their proportional widths.
        if is_kerned(self.main_run) && self.has_kana() {
            features.push(if is_vertical { "vpal" } else { "palt" });
        }
        if !self.main_run.flag("Ligatures", true) {
            features.push("-liga");
        }
        if self.main_run.flag("DLigatures", false) {
            features.push("dlig");
        }
        features
    }

    /// Cuts the text where its format changes, and returns the stretches with the spans that they refer to.
    /// `pixel_size` is the layer's em on the canvas.
    pub fn stretches(&self, pixel_size: f64) -> (Vec<TextStretch>, Vec<SpanStyle>) {
        let mut stretches = Vec::new();
        let mut spans = Vec::new();
        for runs in self.runs.chunk_by(|a, b| a.format == b.format) {
            let words: String = runs.iter().map(|run| run.text.as_str()).collect();
            let style = runs[0].format.as_span_style(&self.format, pixel_size);
            let needs_span = style != SpanStyle::default() && words.chars().any(|c| c != '\n');
            let span = needs_span.then(|| find_or_add(&mut spans, style));
            stretches.push(TextStretch { words, span });
        }
        (stretches, spans)
    }

    /// Notes the settings that are lost once the words are set anew.
    pub fn notes(&self, is_boxed: bool) -> Notes {
        /// Proportions that differ by less than this look the same.
        const STRETCH_TOLERANCE: f64 = 0.01;
        let has_other_proportions = |run: &FormattedRun<'_>| {
            run.letter_count() > 0 && (run.format.stretch - self.format.stretch).abs() > STRETCH_TOLERANCE
        };
        let mut notes = Notes::default();
        if is_boxed && justification_of(self.paragraph) == justification::JUSTIFY_ALL {
            notes.add("a paragraph's last line is not justified");
        }
        if is_boxed && self.paragraph.flag("Hanging", false) {
            notes.add("punctuation does not hang outside the box");
        }
        if self.has_mixed_alignments {
            notes.add("paragraphs that are aligned differently are all aligned as the longest is");
        }
        if self.runs.iter().any(has_other_proportions) {
            notes.add("letters that are scaled differently all take the same proportions");
        }
        if self.main_run.flag("StrokeFlag", false) {
            notes.add("the outline of the characters is not drawn");
        }
        if self.main_run.number("Tsume", 0.0) > 0.0 {
            notes.add("tsume is not applied");
        }
        notes
    }
}

fn justification_of(paragraph: StyleSheets<'_>) -> i32 {
    paragraph.number("Justification", 0.0) as i32
}

/// Returns the index of `style` in `spans`, and adds it to them if it is new.
fn find_or_add(spans: &mut Vec<SpanStyle>, style: SpanStyle) -> usize {
    spans.iter().position(|known| *known == style).unwrap_or_else(|| {
        spans.push(style);
        spans.len() - 1
    })
}

/// Lists the runs of one `kind`, which is `Style` or `Paragraph`. The text engine stores both kinds alike,
/// under keys that contain the kind's name, and each sheet has its settings under `settings_key`.
fn list_runs<'a>(
    engine: &'a Descriptor,
    resources: &'a Descriptor,
    kind: &str,
    settings_key: &str,
) -> Vec<ListedRun<'a>> {
    let Some(runs) = engine.object(&format!("{kind}Run")) else { return Vec::new() };
    let sheet_key = format!("{kind}Sheet");
    let settings_of = |run: &'a Descriptor| run.object(&sheet_key)?.object(settings_key);
    let default = runs.object("DefaultRunData").and_then(settings_of);
    let normal_index = resources.number(&format!("TheNormal{kind}Sheet")).unwrap_or(0.0) as usize;
    let normal_sheet = resources.objects(&format!("{kind}SheetSet")).nth(normal_index);
    let normal = normal_sheet.and_then(|sheet| sheet.object(settings_key));

    let mut listed = Vec::new();
    for (run, length) in runs.objects("RunArray").zip(runs.numbers("RunLengthArray")) {
        listed.push(ListedRun {
            sheets: StyleSheets([settings_of(run), default, normal]),
            length: length as usize,
        });
    }
    listed
}

/// Shares `text` among the `listed` runs. Empty runs are dropped, except for the first, which gives an empty
/// text its format. Any text that the lengths leave over joins the last run.
fn cut_into_runs<'a>(
    text: &str,
    listed: &[ListedRun<'a>],
    read_format: impl Fn(StyleSheets<'a>) -> RunFormat,
) -> Vec<FormattedRun<'a>> {
    let mut runs = Vec::new();
    let mut rest = text;
    for &ListedRun { sheets, length } in listed {
        let (own, after) = split_after_utf16_units(rest, length);
        rest = after;
        if !own.is_empty() || runs.is_empty() {
            runs.push(FormattedRun {
                text: own.replace(LINE_BREAKS, "\n"),
                format: read_format(sheets),
                sheets,
            });
        }
    }
    if let Some(last) = runs.last_mut() {
        last.text += &rest.replace(LINE_BREAKS, "\n");
    }
    runs
}

/// Splits `text` after as many whole characters as fit in `unit_count` units of UTF-16.
fn split_after_utf16_units(text: &str, unit_count: usize) -> (&str, &str) {
    let mut units = 0;
    for (index, character) in text.char_indices() {
        units += character.len_utf16();
        if units > unit_count {
            return text.split_at(index);
        }
    }
    (text, "")
}

/// Returns the longest run of the format that has the most letters in all. The first such run wins a tie.
fn main_run<'r, 'a>(runs: &'r [FormattedRun<'a>]) -> Option<&'r FormattedRun<'a>> {
    let letters_in_format = |format: &RunFormat| -> usize {
        runs.iter().filter(|run| run.format == *format).map(FormattedRun::letter_count).sum()
    };
    runs.iter().rev().max_by_key(|run| (letters_in_format(&run.format), run.letter_count()))
}
