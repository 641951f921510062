//! Drawing one scene to its destination.

use glyphshade::{Format, Rendered, Renderer, Scene, Warning};

use crate::console::{self, Failure, print, say};
use crate::interrupt::{GRACE_FOR_A_FILE, deferred};
use crate::options::{Destination, OneScene, Policy};
use crate::{source, watch};

pub fn draw(renderer: &Renderer, scene: &Scene, destination: &Destination) -> Result<Rendered, Failure> {
    deliver(renderer.render(scene)?, destination)
}

fn deliver(rendered: Rendered, destination: &Destination) -> Result<Rendered, Failure> {
    let warn = |warnings: &[Warning]| warnings.iter().for_each(|warning| say(format!("warning: {warning}")));
    warn(rendered.warnings());
    if destination.output.as_os_str() == "-" {
        console::refuse_terminal()?;
        print(rendered.encode(destination.encoding.output())?)?;
    } else {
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
    let once = || {
        let rendered = renderer.render(&source::scene(scene, policy, renderer)?)?;
        // A watched picture that is edited in place would be drawn on again and again.
        if watch && let Some(input) = rendered.input_at(&to.output) {
            let input = input.display();
            return Err(
                format!("the picture would replace {input}, which is watched. Give -o another name").into()
            );
        }
        Ok(deliver(rendered, to)?.inputs().to_vec())
    };
    if !watch {
        return once().map(drop);
    }
    let files: Vec<_> = [&scene.filled.scene].into_iter().chain(&scene.rows).cloned().collect();
    watch::run(&files, &to.output, once)
}
