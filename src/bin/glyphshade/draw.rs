//! Drawing one scene to its destination.

use glyphshade::{Format, Rendered, Renderer, Scene, Warning};

use crate::console::{self, Failure, print, say};
use crate::interrupt::{GRACE_FOR_A_FILE, deferred};
use crate::options::{Destination, OneScene, Policy};
use crate::overwrite::{Named, spare_rows};
use crate::{source, watch};

pub fn draw(
    renderer: &Renderer,
    scene: &Scene,
    destination: &Destination,
    named: &Named,
) -> Result<Rendered, Failure> {
    let rendered = renderer.render(scene)?;
    let warn = |warnings: &[Warning]| warnings.iter().for_each(|warning| say(format!("warning: {warning}")));
    warn(rendered.warnings());
    if destination.output.as_os_str() == "-" {
        console::refuse_terminal()?;
        print(rendered.encode(destination.encoding.output())?)?;
    } else {
        named.spare_inputs(&rendered, &destination.output)?;
        deferred(GRACE_FOR_A_FILE, || rendered.save_as(&destination.output, destination.encoding.output()))?;
    }
    if destination.format() == Some(Format::Jpeg) {
        warn(rendered.jpeg_warnings());
    }
    Ok(rendered)
}

/// The `render` command.
pub fn render(scene: &OneScene, policy: &Policy, to: &Destination, watch: bool) -> Result<(), Failure> {
    let renderer = &policy.renderer()?;
    scene.rows.iter().try_for_each(|rows| spare_rows(rows, &to.output))?;
    // A watched picture that replaced its own input would be drawn on again and again.
    let named = if watch { Named::default() } else { Named::in_values(&scene.filled) };
    let once = || Ok(draw(renderer, &source::scene(scene, policy, renderer)?, to, &named)?.inputs().to_vec());
    if !watch {
        return once().map(drop);
    }
    let files: Vec<_> = [&scene.filled.scene].into_iter().chain(&scene.rows).cloned().collect();
    watch::run(&files, &to.output, once)
}
