//! A shape that gives its coverage, distance field and outline for any region, and works out each once.

use std::cell::RefCell;
use std::sync::Arc;

use super::blur::{Blur, Blurred};
use super::chamfer::{faint_region, grow_faint};
use super::distance::{Depths, signed_distance};
use super::fill::fill;
use super::grow::grow;
use super::offset::{Joint, Offset};
use super::outline::{Edges, Outline};
use super::plane::{Coverage, Field, Plane};
use super::ring::Ring;
use super::trace::trace;
use crate::budget::{Budget, rates};
use crate::error::Result;
use crate::geometry::Region;

/// A source drawn small keeps at least this many samples to a sigma.
const SHRUNK_SIGMA: f64 = 8.0;
/// A grown outline is traced from at most about this many pixels beyond those on the canvas.
const MOST_TRACED: f64 = 4e6;

/// The part of `whole` to work on for the sake of `needed`. A traced outline differs a little with where it
/// is cut, so a shape of up to a megapixel is never cut.
pub(crate) fn whole_if_small(needed: Region, whole: Region) -> Region {
    if whole.area() <= 1 << 20 { whole } else { needed.intersect(whole) }
}

pub(crate) struct Silhouette {
    vector: Arc<Edges>,
    raster: Option<Arc<Coverage>>,
    budget: Budget,
    /// Whether pixels alone grow from every painted one, and not from their outline.
    faint_edges: bool,
    /// Where, and how far from the edge, requests are expected: the first one is widened to serve them all.
    expected: (Region, Depths),
    made: RefCell<Made>,
}

#[derive(Default)]
struct Made {
    coverage: Option<Arc<Coverage>>,
    edges: Option<Arc<Edges>>,
    distance: Option<(Arc<Field>, Depths)>,
    grown: Vec<(f64, Arc<Coverage>)>,
    traced: Vec<(Arc<Coverage>, Arc<Edges>)>,
    offset: Vec<(Offset, Arc<Outline>)>,
}

impl Silhouette {
    /// The union of an exact outline and of pixels, either of which may be absent.
    pub fn new(vector: Arc<Edges>, raster: Option<Arc<Coverage>>, budget: Budget) -> Self {
        Self {
            vector,
            raster,
            budget,
            faint_edges: false,
            expected: (Region::EMPTY, Depths::default()),
            made: RefCell::default(),
        }
    }

    pub fn expecting(self, region: Region, depths: Depths) -> Self {
        Self { expected: (region, depths), ..self }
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

    /// What to compute for a request, given that nothing outside `within` matters.
    fn widened(&self, wanted: Region, within: Region) -> Result<Region> {
        let expected = self.expected.0.intersect(within);
        let region = if expected.contains(wanted) { expected } else { wanted };
        self.budget.limits().check_region("a mask", region)?;
        Ok(region)
    }

    /// Right in `region`; it may hold more.
    pub fn coverage(&self, region: Region) -> Result<Arc<Coverage>> {
        if let Some(raster) = self.raster.as_ref().filter(|_| self.vector.lines().is_empty()) {
            return Ok(raster.clone());
        }
        let wanted = region.intersect(self.bounds());
        if let Some(made) = self.made.borrow().coverage.as_ref().filter(|made| made.region().contains(wanted))
        {
            return Ok(made.clone());
        }
        let region = self.widened(wanted, self.bounds())?;
        let mut coverage = fill(&self.vector, region);
        if let Some(raster) = &self.raster {
            coverage = coverage.zip(raster, region, u8::saturating_add);
        }
        Ok(self.made.borrow_mut().coverage.insert(Arc::new(coverage)).clone())
    }

    pub fn edges(&self) -> Result<Arc<Edges>> {
        let Some(raster) = &self.raster else { return Ok(self.vector.clone()) };
        if let Some(edges) = &self.made.borrow().edges {
            return self.metered(edges.clone());
        }
        let edges = self.vector.joined(&trace(raster, self.budget.limits())?);
        self.metered(self.made.borrow_mut().edges.insert(Arc::new(edges)).clone())
    }

    /// Pays for one kernel's use of traced edges. Only tracing tells how many a picture has.
    fn metered(&self, edges: Arc<Edges>) -> Result<Arc<Edges>> {
        let work = rates::TRACED_EDGE * if self.raster.is_some() { edges.lines().len() } else { 0 };
        self.budget.meter(work, "following the outlines of pictures and groups").map(|()| edges)
    }

    /// The signed distance, negative inside, all over `region` and exact up to at least `depth`.
    pub fn distance(&self, region: Region, depth: f64) -> Result<Arc<Field>> {
        self.distance_within(region, Depths::both(depth))
    }

    fn distance_within(&self, region: Region, depths: Depths) -> Result<Arc<Field>> {
        if let Some((made, reach)) = &self.made.borrow().distance
            && reach.contains(depths)
            && made.region().contains(region)
        {
            return Ok(made.clone());
        }
        let depths = depths.max(self.expected.1);
        let region = self.widened(region, self.bounds().inflate(depths.farthest() + 1.0).union(region))?;
        // Slopes are read across the edge too.
        let margined = |depth: f64| depths.farthest().min(depth.max(1.0)) + 1.0;
        let exact = Depths { inside: margined(depths.inside), outside: margined(depths.outside) };
        let field = signed_distance(&*self.edges()?, &*self.coverage(region)?, region, exact);
        Ok(self.made.borrow_mut().distance.insert((Arc::new(field), depths)).0.clone())
    }

    /// Everything within `radius` of the shape; a negative radius shrinks it. Right in `region`.
    pub fn grown(&self, radius: f64, region: Region) -> Result<Arc<Coverage>> {
        if radius == 0.0 {
            return self.coverage(region);
        }
        let within = self.bounds().inflate(radius.max(0.0));
        let wanted = region.intersect(within);
        let serves =
            |(made, plane): &&(f64, Arc<Coverage>)| *made == radius && plane.region().contains(wanted);
        if let Some((_, plane)) = self.made.borrow().grown.iter().find(serves) {
            return Ok(plane.clone());
        }
        let region = self.widened(wanted, within)?;
        let plane = Arc::new(match &self.raster {
            Some(raster) if self.faint_edges && self.vector.lines().is_empty() => {
                self.budget.limits().check_region("a mask", faint_region(raster, radius, region))?;
                grow_faint(raster, radius, region)
            }
            _ => {
                let depths = Depths { inside: (-radius).max(0.0), outside: radius.max(0.0) };
                // An exact outline that is grown this far is clear of every pixel that it crossed.
                let is_clear = self.raster.is_none() && radius.abs() >= 1.5;
                let (distance, coverage) = (self.distance_within(region, depths)?, self.coverage(region)?);
                grow(&distance, (!is_clear).then_some(&*coverage), radius as f32, region)
            }
        });
        self.made.borrow_mut().grown.push((radius, plane.clone()));
        Ok(plane)
    }

    /// The outline of `grown`, right in `region`.
    pub fn grown_edges(&self, radius: f64, region: Region) -> Result<Arc<Edges>> {
        if radius == 0.0 {
            return self.edges();
        }
        let region = whole_if_small(region.inflate(2.0), self.bounds().inflate(radius));
        let affordable = MOST_TRACED + self.expected.0.area() as f64;
        let shrink = (region.area() as f64 / affordable).sqrt();
        if shrink > 1.0 && self.raster.is_none() {
            let small = self.scaled(1.0 / shrink).grown(radius / shrink, region.scale(1.0 / shrink))?;
            return Ok(Arc::new(trace(&small, self.budget.limits())?.scaled(shrink)));
        }
        let grown = self.grown(radius, region)?;
        if let Some((_, edges)) = self.made.borrow().traced.iter().find(|made| Arc::ptr_eq(&made.0, &grown)) {
            return self.metered(edges.clone());
        }
        let edges = Arc::new(trace(&grown, self.budget.limits())?);
        self.made.borrow_mut().traced.push((grown, edges.clone()));
        self.metered(edges)
    }

    /// The shape grown or shrunk in each of these ways, all together.
    pub fn offset(&self, offsets: &[Offset]) -> Result<Edges> {
        let outlines =
            offsets.iter().map(|&offset| self.offset_outline(offset)).collect::<Result<Vec<_>>>()?;
        if let [only] = &outlines[..] {
            return Ok(only.edges());
        }
        if let ([a, b], [first, second]) = (offsets, &outlines[..]) {
            if a.surrounds(*b) {
                return Ok(first.with_holes_filled_by(second, &self.budget)?.edges());
            } else if b.surrounds(*a) {
                return Ok(second.with_holes_filled_by(first, &self.budget)?.edges());
            }
        }
        let contours = outlines.iter().flat_map(|outline| outline.contours.clone()).collect();
        Ok(Outline { contours }.united_within(&self.budget)?.edges())
    }

    fn offset_outline(&self, offset: Offset) -> Result<Arc<Outline>> {
        if let Some((_, outline)) = self.made.borrow().offset.iter().find(|made| made.0 == offset) {
            return Ok(outline.clone());
        }
        let traced = Edges::new(self.edges()?.lines()[self.vector.lines().len()..].to_vec());
        let traced = Ring::all(&traced).filter_map(|ring| {
            if offset.joint == Joint::Round { Some(ring) } else { ring.with_traced_corners() }
        });
        let rings: Vec<_> = Ring::all(&self.vector).map(Ring::with_exact_corners).chain(traced).collect();
        let outline = Arc::new(offset.apply(&rings, &self.budget)?);
        self.made.borrow_mut().offset.push((offset, outline.clone()));
        Ok(outline)
    }

    /// Grown, then blurred: the mask of every shadow and glow.
    pub fn soft<Out: Blurred>(&self, radius: f64, blur: Blur, want: Region) -> Result<Plane<Out>> {
        let needed = blur.needs(want);
        // A wide blur loses all detail, so an outline is drawn small to begin with. Growth by less than
        // a small pixel would be coarse, and is given finer ones while that is affordable.
        let mut shrunk = (blur.sigma / SHRUNK_SIGMA).max(1.0).log2() as u32;
        if radius != 0.0 {
            shrunk = (radius.abs().max(1.0).log2() as u32).clamp(shrunk.saturating_sub(4), shrunk);
        }
        if shrunk == 0 || self.raster.is_some() {
            return Ok(blur.apply(&*self.grown(radius, needed)?, want));
        }
        let scale = 0.5f64.powi(shrunk as i32);
        let small = self.scaled(scale).grown(radius * scale, needed.scale(scale))?;
        Ok(Out::blurred(blur, &small, shrunk, want))
    }

    fn scaled(&self, by: f64) -> Self {
        Self::new(Arc::new(self.vector.scaled(by)), None, self.budget.clone())
    }
}
