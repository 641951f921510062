//! Scenes that the Python and npm packages build from their languages' own values.
//!
//! Such a scene crosses as JSON. What JSON cannot hold crosses beside it as an attachment, and the JSON has
//! `{"$attachment": 0}` in its place.

use super::template::Template;
use crate::error::{Error, Result};
use crate::keys::{Data, Syntax, Value};
use crate::picture::Picture;

const ATTACHMENT_KEY: &str = "$attachment";

/// A value that crosses beside a scene's JSON. It serves the Python and npm packages, and is no part of the API.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Attachment {
    /// Pixels in memory.
    Picture(Picture),
    /// Text in which braces never open a placeholder, such as a value that is a path by its type.
    Text(String),
}

impl Template {
    /// Reads a scene from the Python or npm package, and is no part of the API. Unless `has_placeholders` is
    /// true, braces in the scene are text like any other.
    #[doc(hidden)]
    pub fn from_program(json: &str, has_placeholders: bool, attachments: &[Attachment]) -> Result<Self> {
        let mut scene = Syntax::Json.parse(json, None)?;
        if has_placeholders {
            scene.parse_placeholders();
        }
        attach(&mut scene, attachments)?;
        Self::checked(scene)
    }
}

/// Puts each attachment in the place that names it.
fn attach(value: &mut Value, attachments: &[Attachment]) -> Result<()> {
    if let [(key, index)] = value.entries()
        && key == ATTACHMENT_KEY
        && let Data::Number(index) = index.data
    {
        value.data = match attachments.get(index as usize) {
            Some(Attachment::Picture(picture)) => Data::Picture(picture.clone()),
            Some(Attachment::Text(text)) => Data::Text(text.clone()),
            None => return Err(Error::invalid(format!("the scene has no attachment {index}"))),
        };
        return Ok(());
    }
    match &mut value.data {
        Data::List(items) => items.iter_mut().try_for_each(|item| attach(item, attachments)),
        Data::Table(entries) => entries.iter_mut().try_for_each(|(_, item)| attach(item, attachments)),
        _ => Ok(()),
    }
}
