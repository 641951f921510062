//! The table of what everything costs.
//!
//! Each name ends in the unit that it is charged for, and each value is in nanoseconds of one core and in bytes of
//! working memory. The times are round figures, near those of a release build on one x86-64 core.
//! A rate's comment names the step that it pays for. A kernel's rate comes on top of what its planes, canvases and
//! passes pay by themselves.

use super::Cost;
use crate::geometry::Region;

const fn nanoseconds(work: f64) -> Cost {
    Cost::time(work)
}

// Buffers and passes.

/// A buffer of up to this many bytes is taken to come from the spare buffers or the allocator's free lists.
pub(super) const MAX_REUSED_BYTES: usize = 32 << 20;
/// Taking a buffer that was used before.
pub(super) const REUSED_BYTE: Cost = nanoseconds(0.05).with_bytes(1.0);
/// Taking a larger buffer, whose pages the operating system must first clear and map.
pub(super) const FRESH_BYTE: Cost = nanoseconds(0.5).with_bytes(1.0);
/// Writing a plane or a canvas in a pass that does a few vector operations.
const WRITTEN_BYTE: Cost = nanoseconds(0.25);
/// Starting a row of a pass.
const PASS_ROW: Cost = nanoseconds(20.0);

/// Returns the cost of one pass that writes all of `region`.
pub(crate) fn pass(region: Region, bytes_per_pixel: usize) -> Cost {
    WRITTEN_BYTE * region.area() * bytes_per_pixel + PASS_ROW * region.height()
}

/// A layer's content or one of its effects typically costs this much. It only decides whether to start with a dry run.
pub(super) const TYPICAL_PIXEL: Cost = nanoseconds(10.0);

// Reading a scene and laying it out. These steps come before any drawing, and are metered.

/// Finding a file and reading its stamp.
pub(crate) const FILE_LOOKUP: Cost = nanoseconds(10_000.0);
pub(crate) const FILE_BYTE: Cost = nanoseconds(0.5);
/// Finding one straight piece of a smoothed gradient, and its share of the table that a burst makes.
pub(crate) const GRADIENT_STOP: Cost = nanoseconds(2000.0);
/// Laying out a layer that is no text, apart from the layers within it. A stack may do that several times.
pub(crate) const LAID_OUT_LAYER: Cost = nanoseconds(3000.0);
/// What each segment of a shape's path adds to that.
pub(crate) const LAID_OUT_SEGMENT: Cost = nanoseconds(100.0);
/// Stroking one segment of a path, or one dash.
pub(crate) const STROKED_PIECE: Cost = nanoseconds(20_000.0);
/// Laying out a text, apart from the search for its size.
pub(crate) const LAID_OUT_TEXT: Cost = nanoseconds(50_000.0);
/// What finding a font for each character, and shaping it, adds to that.
pub(crate) const LAID_OUT_CHARACTER: Cost = nanoseconds(2500.0);
pub(crate) const LAID_OUT_SPAN: Cost = nanoseconds(20_000.0);
/// Measuring one line, in the search for a text's breaks and size.
pub(crate) const MEASURED_LINE: Cost = nanoseconds(20.0);
/// Placing a cluster on a straight line.
pub(crate) const STRAIGHT_CLUSTER: Cost = nanoseconds(50.0);
/// Placing a cluster on a curve, or under a mapping.
pub(crate) const MAPPED_CLUSTER: Cost = nanoseconds(250.0);
/// Making the path of a plate that is no rectangle, and finding its bounds.
pub(crate) const SHAPED_PLATE: Cost = nanoseconds(10_000.0);
/// Bending the box of a joined script's cluster, to measure it.
pub(crate) const BENT_BOX: Cost = nanoseconds(1500.0);
/// Bending the glyphs of such a cluster, to draw it.
pub(crate) const BENT_CLUSTER: Cost = nanoseconds(60_000.0);
/// Comparing the bounds of two clusters on neighbouring lines.
pub(crate) const CLUSTER_PAIR: Cost = nanoseconds(4.0);
/// Tracing a cluster's skyline.
pub(crate) const SKYLINE: Cost = nanoseconds(10_000.0);
/// Comparing the skylines of two clusters.
pub(crate) const SKYLINE_PAIR: Cost = nanoseconds(200.0);
/// Finding the clearings among the subjects in a box.
pub(crate) const CLEARING_SEARCH: Cost = nanoseconds(200_000.0);
/// Measuring one chord of a path that text follows.
pub(crate) const PATH_CHORD: Cost = nanoseconds(50.0);
/// Looking for a mitre at one point of an outline, for one stroke.
pub(crate) const MITRE_POINT: Cost = nanoseconds(100.0);

/// These are the steps of converting a Photoshop file that can take more than a time in proportion to the file.
#[cfg(feature = "photoshop")]
pub(crate) mod photoshop {
    use super::{Cost, nanoseconds};

    /// Comparing two runs of a text, to find its main format.
    pub(crate) const RUN_PAIR: Cost = nanoseconds(50.0);
    /// Taking an edge through a boolean operation on two paths.
    pub(crate) const COMBINED_EDGE: Cost = nanoseconds(200.0);
    /// What each pair of the two paths' edges adds to that, since any two may cross.
    pub(crate) const EDGE_PAIR: Cost = nanoseconds(2.0);
}

// Layers and outlines. A dry run takes these steps too, so they are metered.

/// Working out a layer's regions and its list of paint operations.
pub(super) const LAYER: Cost = nanoseconds(3000.0);
/// Going through one of the subjects below a layer that may go behind them.
pub(crate) const SUBJECT_BELOW: Cost = nanoseconds(500.0);
/// Working out the regions and the paint operations of one effect.
pub(crate) const EFFECT: Cost = nanoseconds(2000.0);
/// Making a list of edges, which holds its memory until it is dropped.
pub(super) const EDGE: Cost = nanoseconds(20.0).with_bytes(32.0);
/// Flattening a glyph's or a shape's outline and moving it into place.
pub(crate) const OUTLINE_POINT: Cost = nanoseconds(50.0);
/// Listing a letter once more, for one of the opacities in its text.
pub(crate) const FADED_LETTER: Cost = nanoseconds(300.0).with_bytes(512.0);
/// Looking up a gradient's colour for a row, if the colour does not change along rows.
pub(crate) const GRADIENT_ROW: Cost = nanoseconds(20.0);

// The kernels of masks. A `_LENGTH` is one pixel along an edge.

/// Filling an outline.
pub(crate) const FILL_EDGE: Cost = nanoseconds(25.0).with_bytes(16.0);
pub(crate) const FILL_LENGTH: Cost = nanoseconds(3.0).with_bytes(0.5);
/// Convolving a sample of a blur in both directions, on the smallest plane of its pyramid.
pub(crate) const CONVOLVED_SAMPLE: Cost = nanoseconds(1.5);
/// Making a distance field.
pub(crate) const DISTANCE_PIXEL: Cost = nanoseconds(4.0);
pub(crate) const DISTANCE_EDGE: Cost = nanoseconds(250.0).with_bytes(100.0);
pub(crate) const DISTANCE_LENGTH: Cost = nanoseconds(20.0);
/// Solving for an inflated shape, for each node of the finest grid.
pub(crate) const INFLATED_NODE: Cost = nanoseconds(5.0);
pub(crate) const INFLATED_LENGTH: Cost = nanoseconds(40.0).with_bytes(20.0);
/// Growing or shrinking a shape by its distance field.
pub(crate) const GROWN_PIXEL: Cost = nanoseconds(0.75);
/// Growing or shrinking faint pixels, in the two passes of a chamfer transform.
pub(crate) const CHAMFER_PIXEL: Cost = nanoseconds(8.0);
/// Searching a plane for the places where its outline starts.
pub(crate) const TRACED_PIXEL: Cost = nanoseconds(0.25).with_bytes(0.125);
/// Tracing an edge, and one kernel's use of it. This is metered, since a dry run cannot tell how many there will be.
pub(crate) const TRACED_EDGE: Cost = nanoseconds(300.0);
/// Following rays through a swept shape, to fade a long shadow or to shade an extrusion.
pub(crate) const FADE_PIXEL: Cost = nanoseconds(4.0);
pub(crate) const FADE_EDGE: Cost = nanoseconds(250.0).with_bytes(100.0);
pub(crate) const FADE_LENGTH: Cost = nanoseconds(25.0).with_bytes(24.0);
/// Shading an extrusion that leads to a vanishing point.
pub(crate) const PERSPECTIVE_SHADE_PIXEL: Cost = nanoseconds(60.0);

// The kernels that make outlines from outlines. A dry run needs their results, so they are metered.

/// Taking an edge through a polygon union.
pub(crate) const UNION_EDGE: Cost = nanoseconds(500.0);
/// What each crossing of two edges adds to a union.
pub(crate) const UNION_CROSSING: Cost = nanoseconds(1000.0);
/// What two edges add to a union if they lie near each other and do not cross.
pub(crate) const UNION_NEAR_PAIR: Cost = nanoseconds(10.0);
/// Testing a point against an edge or a box, or one shape's box against another's.
pub(crate) const CONTAINMENT_TEST: Cost = nanoseconds(5.0);
/// Going through an edge of a shape, to learn whether the shape touches another.
pub(crate) const TOUCH_EDGE: Cost = nanoseconds(10.0);
/// Comparing an edge of one such shape with an edge of the other.
pub(crate) const TOUCH_PAIR: Cost = nanoseconds(1.0);
/// Listing an edge in one cell of a grid, to find where an outline crosses itself.
pub(crate) const GRID_ENTRY: Cost = nanoseconds(30.0).with_bytes(8.0);
/// Finding the arc that rounds one vertex of an outline.
pub(crate) const ROUNDED_POINT: Cost = nanoseconds(300.0).with_bytes(150.0);
/// Visiting an edge in one slab of a sweep.
pub(crate) const SWEEP_VISIT: Cost = nanoseconds(10.0);
/// Taking an edge to the log-polar coordinates of a perspective extrusion, and back.
pub(crate) const LOG_POLAR_EDGE: Cost = nanoseconds(200.0);
pub(crate) const LOG_POLAR_LENGTH: Cost = nanoseconds(40.0);
/// Making a ray of the fan that shades a perspective extrusion, or one crossing on a ray.
pub(crate) const FAN_ENTRY: Cost = nanoseconds(60.0);
/// Searching one crossing more than usual for one pixel of that extrusion.
pub(crate) const FAN_EXCESS_CROSSING: Cost = nanoseconds(30.0);

// The arithmetic of effects and of the passes that go a pixel at a time.

/// Looking a value up in a contour or in a gradient's table.
pub(crate) const LOOKUP_PIXEL: Cost = nanoseconds(5.0);
/// Adding noise to a mask, or dissolving it.
pub(crate) const NOISE_PIXEL: Cost = nanoseconds(3.0);
/// Evaluating one octave of gradient noise at one point.
pub(crate) const NOISE_OCTAVE_POINT: Cost = nanoseconds(2.0);
/// Lighting a bevel's height field.
pub(crate) const LIT_PIXEL: Cost = nanoseconds(2.0);
/// Finding a bevel's specular highlight.
pub(crate) const SPECULAR_PIXEL: Cost = nanoseconds(3.0);
/// Looking up what a bevel mirrors.
pub(crate) const MIRRORED_PIXEL: Cost = nanoseconds(12.0);
/// Scaling or dividing the channels of a pixel without vectors.
pub(crate) const SCALAR_PIXEL: Cost = nanoseconds(6.0);
/// Dividing a copy of a picture by its alpha, and making a picture of the result.
pub(crate) const UNPREMULTIPLIED_PIXEL: Cost = nanoseconds(4.0).with_bytes(8.0);

// Filters.

/// Making the tables for a text's gamma.
pub(crate) const GAMMA_TABLES: Cost = nanoseconds(50_000.0);
/// Mixing a pixel with its ground by that gamma.
pub(crate) const GAMMA_PIXEL: Cost = nanoseconds(25.0);
/// Taking one entry of a table through a colour filter.
pub(crate) const COLOR_TABLE_ENTRY: Cost = nanoseconds(30.0);
/// Taking a pixel through one colour filter.
pub(crate) const COLOR_FILTER_PIXEL: Cost = nanoseconds(1.0);
/// Taking a pixel through a colour filter that needs its hue or its linear light.
pub(crate) const COLOR_FUNCTION_PIXEL: Cost = nanoseconds(4.0);
/// Adding a pixel to the mean of its square.
pub(crate) const AVERAGED_PIXEL: Cost = nanoseconds(1.5);
/// Reading or writing a pixel of a motion blur.
pub(crate) const MOTION_PIXEL: Cost = nanoseconds(2.0);
/// Holding the running sums of one of its columns.
pub(crate) const MOTION_COLUMN: Cost = nanoseconds(20.0).with_bytes(80.0);
/// Sharpening a pixel once its blur is known, or darkening it for a vignette.
pub(crate) const SHADED_PIXEL: Cost = nanoseconds(2.0);
pub(crate) const GRAIN_PIXEL: Cost = nanoseconds(6.0);
/// Finding the radius of a halftone's dot for each tone.
pub(crate) const HALFTONE_TABLE: Cost = nanoseconds(50_000.0);
pub(crate) const HALFTONE_PIXEL: Cost = nanoseconds(15.0);
/// Interpolating the input at another place.
pub(crate) const DISPLACED_PIXEL: Cost = nanoseconds(25.0);

// The compositor, which charges each paint operation for the pixels that it may reach.

/// Finding the tiles that an operation touches, in each row of the layer.
pub(crate) const OPERATION_ROW: Cost = nanoseconds(15.0);
/// The same, for each pixel of the layer.
pub(crate) const OPERATION_PIXEL: Cost = nanoseconds(0.02);
/// Painting with one colour for each row.
pub(crate) const SOLID_PIXEL: Cost = nanoseconds(0.5);
/// Painting with a picture or other pixels.
pub(crate) const PICTURE_PIXEL: Cost = nanoseconds(2.5);
/// Painting with a gradient that changes along rows.
pub(crate) const GRADIENT_PIXEL: Cost = nanoseconds(3.0);
/// What each ramp between two of its colours adds to that.
pub(crate) const GRADIENT_RAMP_PIXEL: Cost = nanoseconds(0.25);
/// Painting with a pattern.
pub(crate) const PATTERN_PIXEL: Cost = nanoseconds(4.0);
/// What each ramp between two of its colours adds to that.
pub(crate) const PATTERN_RAMP_PIXEL: Cost = nanoseconds(0.4);
/// What each octave of cells or of grain adds.
pub(crate) const CELL_OCTAVE_PIXEL: Cost = nanoseconds(6.0);
/// What any blend mode but normal adds, and what a knockout does.
pub(crate) const BLENDED_PIXEL: Cost = nanoseconds(4.0);

// Warps and perspective.

/// Mapping a point by an affine transform.
pub(crate) const AFFINE_POINT: Cost = nanoseconds(2.0);
/// Mapping a point through one step of any other map.
pub(crate) const MAP_STEP_POINT: Cost = nanoseconds(20.0);
/// Dividing an edge where it bends evaluates the map about this many times for each point of the result.
pub(crate) const EVALUATIONS_PER_WARPED_POINT: f64 = 3.0;
/// Finding the bounds of a warped rectangle maps about this many points.
pub(crate) const POINTS_PER_WARPED_RECT: f64 = 170.0;
/// Taking a pixel of the canvas back to its place in the layer.
pub(crate) const UNWARPED_PIXEL: Cost = nanoseconds(4.0);
/// Solving for one node of the grid that inverts a warp, apart from evaluating the warp.
pub(crate) const INVERSE_NODE: Cost = nanoseconds(300.0).with_bytes(16.0);
/// Newton's method evaluates the warp about this many times for each node.
pub(crate) const EVALUATIONS_PER_NODE: f64 = 20.0;
/// Making one cell of the sheet that a mesh is drawn from, apart from mapping its corner.
pub(crate) const SHEET_CELL: Cost = nanoseconds(40.0).with_bytes(48.0);
/// Testing whether such a cell covers one node of the grid that inverts the mesh.
pub(crate) const SHEET_NODE: Cost = nanoseconds(5.0);
/// Finishing one node of that grid.
pub(crate) const MESH_NODE: Cost = nanoseconds(20.0).with_bytes(40.0);
/// Reading a picture through a warp, for each pixel of the result.
pub(crate) const RESAMPLED_PIXEL: Cost = nanoseconds(15.0);
/// Each further sample that such a pixel averages where the picture is made smaller.
pub(crate) const RESAMPLED_TAP: Cost = nanoseconds(6.0);

// Pictures.

/// Decoding a file, turning the picture upright and converting its colours. Its header tells its memory.
pub(crate) const DECODED_PIXEL: Cost = nanoseconds(15.0);
/// Resizing, for each pixel that is read.
pub(crate) const RESIZE_SOURCE_PIXEL: Cost = nanoseconds(2.0);
/// Resizing, for each pixel of the picture between the two directions' passes.
pub(crate) const RESIZE_BETWEEN_PIXEL: Cost = Cost::memory(4.0);
/// Resizing, for each pixel of the result.
pub(crate) const RESIZED_PIXEL: Cost = nanoseconds(6.0);
/// Blurring a picture, with the planes that this takes.
pub(crate) const SOFTENED_PIXEL: Cost = nanoseconds(30.0).with_bytes(18.0);
/// Darkening a copy of a picture.
pub(crate) const DARKENED_PIXEL: Cost = nanoseconds(3.0).with_bytes(4.0);
/// Taking a level from a matte and multiplying a pixel by it, with the two pictures that this takes.
pub(crate) const MATTED_PIXEL: Cost = nanoseconds(3.0).with_bytes(8.0);
/// Reading one sample of a matte, to find its footprint.
pub(crate) const FOOTPRINT_SAMPLE: Cost = nanoseconds(3.0);
/// Reading one rectangle of a subject, with the searches for a crop that it takes part in.
pub(crate) const SUBJECT_PART: Cost = nanoseconds(1000.0);
/// Drawing a picture that is turned, scaled or moved by a fraction of a pixel.
pub(crate) const TRANSFORMED_PIXEL: Cost = nanoseconds(70.0);
/// Repeating a tile that is turned or scaled.
pub(crate) const TILED_PIXEL: Cost = nanoseconds(30.0);
/// Searching a picture for the top and the bottom of its ink.
pub(crate) const INK_PIXEL: Cost = nanoseconds(20.0);
/// Finding and decoding a colour glyph.
pub(crate) const COLOR_GLYPH: Cost = nanoseconds(600_000.0);
/// Painting all the layers of a colour glyph.
pub(crate) const COLOR_GLYPH_PIXEL: Cost = nanoseconds(300.0).with_bytes(24.0);

/// usvg and resvg cannot be charged as they go, so an SVG is paid for beforehand by a preflight with these rates.
#[cfg(feature = "svg")]
pub(crate) mod svg {
    use super::{Cost, nanoseconds};

    // Parsing.

    /// Parsing a byte of XML, once its entities are expanded.
    pub(crate) const XML_BYTE: Cost = nanoseconds(10.0);
    /// Finding the font for a text or a character.
    pub(crate) const FONT: Cost = nanoseconds(200_000.0);
    /// Converting an element, each time that it is used.
    pub(crate) const ELEMENT: Cost = nanoseconds(2000.0);
    /// Reading a byte of a style sheet's selectors.
    pub(crate) const SELECTOR_BYTE: Cost = nanoseconds(300.0);
    /// Trying one selector on an element. It is paid beforehand for each pair of them.
    pub(crate) const PREFLIGHT_SELECTOR: Cost = nanoseconds(20.0);
    /// Each step of that, to another element or another class.
    pub(crate) const SELECTOR: Cost = nanoseconds(20.0);
    /// Working out an attribute or a declaration for one element.
    pub(crate) const DECLARATION: Cost = nanoseconds(400.0);
    /// Substituting one `var()`, whose value may take a few kilobytes.
    pub(crate) const VARIABLE: Cost = nanoseconds(20_000.0);
    pub(crate) const ATTRIBUTE_BYTE: Cost = nanoseconds(10.0);
    /// What a byte of a path's data adds to that.
    pub(crate) const PATH_BYTE: Cost = nanoseconds(60.0);
    /// Shaping and outlining a byte of text.
    pub(crate) const TEXT_BYTE: Cost = nanoseconds(30_000.0);
    /// Decoding a picture that an SVG holds or links to, and encoding it again for resvg.
    pub(crate) const LINKED_PIXEL: Cost = nanoseconds(30.0).with_bytes(8.0);

    // Drawing.

    /// Clearing the picture that resvg draws on. Its memory counts as that of any prepared picture.
    pub(crate) const CANVAS_PIXEL: Cost = nanoseconds(2.0);
    /// Holding and averaging a sample of a small picture, which is drawn at twice its size.
    pub(crate) const SUPERSAMPLE: Cost = nanoseconds(1.0).with_bytes(4.0);
    /// Clearing and compositing the layer of a group, a mask, a clip path or a pattern's tile.
    pub(crate) const LAYER_PIXEL: Cost = nanoseconds(8.0).with_bytes(4.0);
    /// Decoding a picture again, for each of its own pixels.
    pub(crate) const IMAGE_SOURCE_PIXEL: Cost = nanoseconds(15.0).with_bytes(8.0);
    /// Painting with a picture or a pattern.
    pub(crate) const SAMPLED_PIXEL: Cost = nanoseconds(80.0);
    pub(crate) const PATH: Cost = nanoseconds(1000.0);
    /// Stroking and scan-converting a path's segment, or a dash.
    pub(crate) const SEGMENT: Cost = nanoseconds(500.0).with_bytes(400.0);
    /// Each row of pixels that a segment crosses.
    pub(crate) const SEGMENT_ROW: Cost = nanoseconds(100.0);
    pub(crate) const SOLID_PIXEL: Cost = nanoseconds(3.0);
    pub(crate) const LINEAR_GRADIENT_PIXEL: Cost = nanoseconds(15.0);
    pub(crate) const RADIAL_GRADIENT_PIXEL: Cost = nanoseconds(25.0);
    /// What each stop adds to either gradient.
    pub(crate) const STOP_PIXEL: Cost = nanoseconds(1.0);
    /// The pictures that any filter works in. Its primitives reuse them.
    pub(crate) const FILTER_PIXEL: Cost = Cost::memory(8.0);
    /// Running any primitive of a filter.
    pub(crate) const PRIMITIVE_PIXEL: Cost = nanoseconds(50.0);
    /// Each input of a primitive after its first, which has to be kept until the primitive runs.
    pub(crate) const FURTHER_INPUT_PIXEL: Cost = nanoseconds(5.0).with_bytes(4.0);
    /// Each octave of `feTurbulence`.
    pub(crate) const OCTAVE_PIXEL: Cost = nanoseconds(120.0);
    /// Each weight of `feConvolveMatrix`.
    pub(crate) const WEIGHT_PIXEL: Cost = nanoseconds(5.0);
}
