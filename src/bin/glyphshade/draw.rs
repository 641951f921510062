//! Drawing one scene to its destination.

use glyphshade::{Format, Renderer, Scene, Warning};

use crate::console::{self, Failure, print, say};
use crate::options::Destination;
use crate::overwrite::Named;

pub fn draw(
    renderer: &Renderer,
    scene: &Scene,
    destination: &Destination,
    named: &Named,
) -> Result<(), Failure> {
    let rendered = renderer.render(scene)?;
    let warn = |warnings: &[Warning]| warnings.iter().for_each(|warning| say(format!("warning: {warning}")));
    warn(rendered.warnings());
    if destination.output.as_os_str() == "-" {
        console::refuse_terminal()?;
        print(rendered.encode(destination.encoding.output())?)?;
    } else {
        named.spare_inputs(&rendered, &destination.output)?;
        rendered.save_as(&destination.output, destination.encoding.output())?;
    }
    if destination.format() == Some(Format::Jpeg) {
        warn(rendered.jpeg_warnings());
    }
    Ok(())
}
