//! Keeps laid-out text for the next scene that has the same text in the same box.

use std::sync::Arc;

use super::frame::{Frame, FrameContent};
use super::layer::{Container, Layout};
use crate::error::Result;
use crate::geometry::{Rect, Vec2};
use crate::memo::{ContentKey, Memo};
use crate::text::TextLayout;
use crate::tree::{Node, TextNode};
use crate::warning::Warning;

/// A layout takes at most about this many bytes, and this many more for each byte of its text and each span.
const LAYOUT_BYTES: usize = 8 << 10;
const BYTES_PER_TEXT_BYTE: usize = 512;
const BYTES_PER_SPAN: usize = 4 << 10;

pub(crate) type LayoutMemo = Memo<PlacedText>;

/// A text's frame, without its references to one scene's nodes.
#[derive(Clone)]
pub(crate) struct PlacedText {
    layout: Arc<TextLayout>,
    rect: Rect,
    offset: Vec2,
    warnings: Vec<Warning>,
}

impl Layout<'_> {
    /// `key` stands for the node in its container.
    pub(super) fn memoised_text<'a>(
        &self,
        node: &'a Node,
        text: &'a TextNode,
        container: &Container,
        key: ContentKey,
    ) -> Result<Frame<'a>> {
        // The fonts are looked up even if the layout is kept. That notices a font file that has been replaced,
        // and lists the file among the picture's inputs.
        let (found, font_files) = self.access.record(|| self.find_fonts(text));
        found?;
        let key = key.with(font_files);
        let place = |_| {
            let Frame { content, rect, offset, warnings, .. } = self.text(node, text, container)?;
            let FrameContent::Text(_, layout) = content else {
                unreachable!("a text node gives a text frame")
            };
            Ok(PlacedText { layout, rect, offset, warnings })
        };
        let PlacedText { layout, rect, offset, warnings } = if node.holds_pictures {
            place(false)?
        } else {
            self.memo.get_or_make(key, self.budget, place, |_| bytes_of(text))?
        };
        Ok(Frame { key, warnings, ..Frame::new(node, FrameContent::Text(text, layout), rect, offset) })
    }
}

fn bytes_of(text: &TextNode) -> usize {
    let text_bytes: usize = text.shaped_texts().map(str::len).sum();
    LAYOUT_BYTES + BYTES_PER_TEXT_BYTE * text_bytes + BYTES_PER_SPAN * text.spans.len()
}
