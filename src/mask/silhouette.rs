//! A layer's shape, as effects see it.
//!
//! Effects pull what they need: the shape's coverage, its distance field, its outline, or the shape grown and blurred,
//! each for some region. A silhouette computes each of those once, and keeps it for the next effect that asks.
//!
//! The shape is the union of an exact outline (text and shapes) and of pixels (pictures, groups and emoji).
//! The outline is filled to get coverage, and the pixels are traced to get an outline.

use std::cell::RefCell;
use std::sync::Arc;

use super::blur::{Blur, Blurred};
use super::chamfer::{faint_region, grow_faint, inner_distance};
use super::distance::{Depths, signed_distance};
use super::fill::fill;
use super::grow::grow;
use super::inflate::Membrane;
use super::offset::{Joint, Offset};
use super::outline::{Edges, Outline};
use super::plane::{Coverage, Field, Plane};
use super::ring::Ring;
use super::trace::trace;
use crate::budget::{Budget, rates};
use crate::error::Result;
use crate::geometry::Region;
use crate::platform::require_full_module;

/// An outline that is drawn small for a wide blur keeps at least this many samples to a sigma.
const MIN_SAMPLES_PER_SIGMA: f64 = 8.0;
/// If such an outline is also grown by little, it is halved up to this many times fewer, to resolve the growth.
const MAX_FORGONE_HALVINGS: u32 = 4;
/// A grown outline is traced from at most about this many pixels beyond those that are expected.
const MAX_EXTRA_TRACED_PIXELS: f64 = 4e6;
/// Tracing reads this many pixels round each one.
const TRACING_MARGIN: f64 = 2.0;
/// A shape of up to this many pixels is never cut to the part that is needed.
const MAX_UNCUT_PIXELS: usize = 1 << 20;
/// An exact outline that is moved by this many pixels, which is over a pixel's diagonal, has left every pixel that it crossed.
const CLEARING_RADIUS: f64 = 1.5;

/// Returns the part of `whole` to work on for the sake of `needed`. A traced outline differs a little with where it
/// is cut, so a small shape is never cut.
pub(crate) fn whole_if_small(needed: Region, whole: Region) -> Region {
    if whole.area() <= MAX_UNCUT_PIXELS { whole } else { needed.intersect(whole) }
}

pub(crate) struct Silhouette {
    /// This is the exact part of the shape, which may have no edges.
    vector: Arc<Edges>,
    raster: Option<Arc<Coverage>>,
    budget: Budget,
    /// If this is set, a shape of pixels alone grows from every painted pixel, and not from its traced outline.
    faint_edges: bool,
    /// Requests are expected within this region. The first of them is widened to it, and so serves them all.
    expected_region: Region,
    /// Requests for distances are expected up to these depths.
    expected_depths: Depths,
    computed: RefCell<Computed>,
}

/// The results that a silhouette keeps.
#[derive(Default)]
struct Computed {
    coverage: Option<Arc<Coverage>>,
    /// These are the exact edges, followed by those traced from the pixels.
    edges: Option<Arc<Edges>>,
    /// The distance field comes with the depths to which it is exact.
    distance: Option<(Arc<Field>, Depths)>,
    /// Each grown shape comes with its radius.
    grown: Vec<(f64, Arc<Coverage>)>,
    /// Each grown shape that has been traced comes with its outline.
    traced: Vec<(Arc<Coverage>, Arc<Edges>)>,
    offset: Vec<(Offset, Arc<Outline>)>,
    membrane: Option<Arc<Membrane>>,
}

impl Silhouette {
    /// Makes the union of an exact outline and of pixels, either of which may be absent.
    pub fn new(vector: Arc<Edges>, raster: Option<Arc<Coverage>>, budget: Budget) -> Self {
        Self {
            vector,
            raster,
            budget,
            faint_edges: false,
            expected_region: Region::EMPTY,
            expected_depths: Depths::default(),
            computed: RefCell::default(),
        }
    }

    /// Makes another shape of the same scene, from an exact outline alone.
    pub fn with_outline(&self, edges: Edges) -> Self {
        Self::new(Arc::new(edges), None, self.budget.clone())
    }

    /// Makes another shape of the same scene, from pixels alone.
    pub fn with_pixels(&self, coverage: Arc<Coverage>) -> Self {
        Self::new(Arc::default(), Some(coverage), self.budget.clone())
    }

    /// Says where requests are to be expected, and how far from the edge they will need distances.
    pub fn expecting(self, region: Region, depths: Depths) -> Self {
        Self { expected_region: region, expected_depths: depths, ..self }
    }

    pub fn with_faint_edges(self, faint_edges: bool) -> Self {
        Self { faint_edges, ..self }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn bounds(&self) -> Region {
        self.raster.as_ref().map_or(Region::EMPTY, |raster| raster.region()).union(self.vector.region())
    }

    /// Tells whether the shape may have a soft edge once it is grown by `growth` pixels. Only pixels can have one, and
    /// growing makes it sharp.
    pub fn may_be_soft(&self, growth: f64) -> bool {
        self.raster.is_some() && growth == 0.0
    }

    /// Returns the shape's pixels, if it has no exact part.
    fn pixels_alone(&self) -> Option<&Arc<Coverage>> {
        self.raster.as_ref().filter(|_| self.vector.lines().is_empty())
    }

    /// Returns the region to compute for a request, given that nothing outside `within` matters.
    fn widened(&self, wanted: Region, within: Region) -> Result<Region> {
        let expected = self.expected_region.intersect(within);
        let region = if expected.contains(wanted) { expected } else { wanted };
        self.budget.limits().check_region("a mask", region)?;
        Ok(region)
    }

    /// Returns a plane that gives the shape's coverage in `region`. The plane's own region may be larger or smaller.
    pub fn coverage(&self, region: Region) -> Result<Arc<Coverage>> {
        if let Some(pixels) = self.pixels_alone() {
            return Ok(pixels.clone());
        }
        let wanted = region.intersect(self.bounds());
        if let Some(known) = &self.computed.borrow().coverage
            && known.region().contains(wanted)
        {
            return Ok(known.clone());
        }
        let region = self.widened(wanted, self.bounds())?;
        let mut coverage = fill(&self.vector, region);
        if let Some(raster) = &self.raster {
            coverage = coverage.zip(raster, region, u8::saturating_add);
        }
        let coverage = Arc::new(coverage);
        self.computed.borrow_mut().coverage = Some(coverage.clone());
        Ok(coverage)
    }

    /// Returns the whole outline. That of pixels lies where their coverage crosses one half.
    pub fn edges(&self) -> Result<Arc<Edges>> {
        let Some(raster) = &self.raster else { return Ok(self.vector.clone()) };
        if let Some(edges) = &self.computed.borrow().edges {
            return self.metered(edges.clone());
        }
        let edges = Arc::new(self.vector.joined(&trace(raster, self.budget.limits())?));
        self.computed.borrow_mut().edges = Some(edges.clone());
        self.metered(edges)
    }

    /// Meters one kernel's use of edges that come from pixels. A dry run cannot tell how many a picture has, so this
    /// is what refuses a picture of noise quickly.
    fn metered(&self, edges: Arc<Edges>) -> Result<Arc<Edges>> {
        if self.raster.is_some() {
            let cost = rates::TRACED_EDGE * edges.lines().len();
            self.budget.meter(cost, "following the outlines of pictures and groups")?;
        }
        Ok(edges)
    }

    /// Returns the signed distance to the edge in pixels, which is negative inside the shape. The field covers all of
    /// `region`, and is exact up to at least `depth` on both sides.
    pub fn distance(&self, region: Region, depth: f64) -> Result<Arc<Field>> {
        self.distance_within(region, Depths::both(depth))
    }

    /// Does as `distance`, for a caller that reads only the inside. With faint edges, pixels are measured as Photoshop
    /// measures them.
    pub fn inner_distance(&self, region: Region, depth: f64) -> Result<Arc<Field>> {
        let Some(pixels) = self.pixels_alone().filter(|_| self.faint_edges) else {
            return self.distance(region, depth);
        };
        self.budget.limits().check_region("a mask", faint_region(pixels, depth, region))?;
        Ok(Arc::new(inner_distance(pixels, depth, region)))
    }

    fn distance_within(&self, region: Region, depths: Depths) -> Result<Arc<Field>> {
        if let Some((known, known_depths)) = &self.computed.borrow().distance
            && known_depths.contains(depths)
            && known.region().contains(region)
        {
            return Ok(known.clone());
        }
        let depths = depths.max(self.expected_depths);
        let within = self.bounds().inflate(depths.farthest() + 1.0).union(region);
        let region = self.widened(region, within)?;
        // Growing reads the slope between neighbours, so each side must be exact one pixel farther, and even a side
        // that nobody asked for must be exact just across the edge.
        let with_margin = |depth: f64| depths.farthest().min(depth.max(1.0)) + 1.0;
        let exact = Depths { inside: with_margin(depths.inside), outside: with_margin(depths.outside) };
        let field = Arc::new(signed_distance(&*self.edges()?, &*self.coverage(region)?, region, exact));
        self.computed.borrow_mut().distance = Some((field.clone(), depths));
        Ok(field)
    }

    /// Returns the coverage in `region` of everything within `radius` pixels of the shape. A negative radius shrinks it.
    pub fn grown(&self, radius: f64, region: Region) -> Result<Arc<Coverage>> {
        if radius == 0.0 {
            return self.coverage(region);
        }
        let within = self.bounds().inflate(radius.max(0.0));
        let wanted = region.intersect(within);
        for (known_radius, known) in &self.computed.borrow().grown {
            if *known_radius == radius && known.region().contains(wanted) {
                return Ok(known.clone());
            }
        }
        let grown = Arc::new(self.compute_grown(radius, self.widened(wanted, within)?)?);
        self.computed.borrow_mut().grown.push((radius, grown.clone()));
        Ok(grown)
    }

    fn compute_grown(&self, radius: f64, region: Region) -> Result<Coverage> {
        if self.faint_edges
            && let Some(pixels) = self.pixels_alone()
        {
            self.budget.limits().check_region("a mask", faint_region(pixels, radius, region))?;
            return Ok(grow_faint(pixels, radius, region));
        }
        let depths = Depths { inside: (-radius).max(0.0), outside: radius.max(0.0) };
        let distance = self.distance_within(region, depths)?;
        let coverage = self.coverage(region)?;
        // The shape's own coverage bounds the result, which matters only in the pixels that its edge crosses.
        let is_clear_of_edge = self.raster.is_none() && radius.abs() >= CLEARING_RADIUS;
        let bound = if is_clear_of_edge { None } else { Some(&*coverage) };
        Ok(grow(&distance, bound, radius as f32, region))
    }

    /// Returns the outline of the shape grown by `radius` pixels. It is valid in `region`.
    pub fn grown_edges(&self, radius: f64, region: Region) -> Result<Arc<Edges>> {
        if radius == 0.0 {
            return self.edges();
        }
        let region = whole_if_small(region.inflate(TRACING_MARGIN), self.bounds().inflate(radius));
        // A huge outline, most of which lies off the canvas, is grown and traced at a smaller size.
        let affordable = MAX_EXTRA_TRACED_PIXELS + self.expected_region.area() as f64;
        let shrink = (region.area() as f64 / affordable).sqrt();
        if shrink > 1.0 && self.raster.is_none() {
            let small = self.scaled(1.0 / shrink).grown(radius / shrink, region.scale(1.0 / shrink))?;
            return Ok(Arc::new(trace(&small, self.budget.limits())?.scaled(shrink)));
        }
        let grown = self.grown(radius, region)?;
        for (known, edges) in &self.computed.borrow().traced {
            if Arc::ptr_eq(known, &grown) {
                return self.metered(edges.clone());
            }
        }
        let edges = Arc::new(trace(&grown, self.budget.limits())?);
        self.computed.borrow_mut().traced.push((grown, edges.clone()));
        self.metered(edges)
    }

    /// Returns the union of the shape grown or shrunk in each of these ways.
    pub fn offset(&self, offsets: &[Offset]) -> Result<Edges> {
        let outlines =
            offsets.iter().map(|&offset| self.offset_outline(offset)).collect::<Result<Vec<_>>>()?;
        if let [only] = &outlines[..] {
            return Ok(only.edges());
        }
        // If one of two lies well inside the other, it can only fill that one's holes, and no edges cross.
        if let ([first, second], [of_first, of_second]) = (offsets, &outlines[..]) {
            if first.surrounds(*second) {
                return Ok(of_first.with_holes_filled_by(of_second, &self.budget)?.edges());
            }
            if second.surrounds(*first) {
                return Ok(of_second.with_holes_filled_by(of_first, &self.budget)?.edges());
            }
        }
        let contours = outlines.iter().flat_map(|outline| outline.contours.clone()).collect();
        Ok(Outline { contours }.united_within(&self.budget)?.edges())
    }

    fn offset_outline(&self, offset: Offset) -> Result<Arc<Outline>> {
        for (known, outline) in &self.computed.borrow().offset {
            if *known == offset {
                return Ok(outline.clone());
            }
        }
        let mut rings: Vec<_> = Ring::all(&self.vector).map(Ring::with_exact_corners).collect();
        let traced = Edges::new(self.edges()?.lines()[self.vector.lines().len()..].to_vec());
        // Tracing rounds a picture's corners off, so they must be found again for a mitre or a bevel.
        if offset.joint == Joint::Round {
            rings.extend(Ring::all(&traced));
        } else {
            rings.extend(Ring::all(&traced).filter_map(Ring::with_traced_corners));
        }
        let outline = Arc::new(offset.apply(&rings, &self.budget)?);
        self.computed.borrow_mut().offset.push((offset, outline.clone()));
        Ok(outline)
    }

    /// Returns the shape grown by `radius` pixels and then blurred, in `want`. This is the mask of every shadow and glow.
    pub fn soft<Out: Blurred>(&self, radius: f64, blur: Blur, want: Region) -> Result<Plane<Out>> {
        let needed = blur.needs(want);
        // A wide blur loses all detail, so an exact outline is drawn small to begin with.
        let mut halvings = (blur.sigma / MIN_SAMPLES_PER_SIGMA).max(1.0).log2() as u32;
        // Growing by less than one of those small pixels would be coarse.
        if radius != 0.0 {
            let for_growth = radius.abs().max(1.0).log2() as u32;
            halvings = for_growth.clamp(halvings.saturating_sub(MAX_FORGONE_HALVINGS), halvings);
        }
        if halvings == 0 || self.raster.is_some() {
            return Ok(blur.apply(&*self.grown(radius, needed)?, want));
        }
        let scale = 0.5f64.powi(halvings as i32);
        let small = self.scaled(scale).grown(radius * scale, needed.scale(scale))?;
        Ok(Out::blurred(blur, &small, halvings, want))
    }

    /// Returns the shape inflated. The silhouette must hold the whole shape, and not only a part of it.
    pub fn inflated(&self) -> Result<Arc<Membrane>> {
        require_full_module("materials")?;
        if let Some(known) = &self.computed.borrow().membrane {
            return Ok(known.clone());
        }
        let edges = self.edges()?;
        let membrane = Arc::new(Membrane::new(&edges, self.bounds().union(edges.region())));
        self.computed.borrow_mut().membrane = Some(membrane.clone());
        Ok(membrane)
    }

    /// Returns the exact part of the shape, scaled about the canvas's origin.
    fn scaled(&self, factor: f64) -> Self {
        self.with_outline(self.vector.scaled(factor))
    }
}
