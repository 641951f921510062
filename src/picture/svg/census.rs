//! What an SVG amounts to once each reference is replaced by what it refers to, worked out before usvg does that.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::xml::malformed;
use crate::budget::Budget;
use crate::error::{Result, quoted};

/// Elements may lie this many times as deep as the limit `group_depth` lets groups.
const DEPTH_FACTOR: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    /// Of making usvg's tree.
    pub work: f64,
    /// For each pixel of its heaviest filter.
    pub filter_work: f64,
}

impl Census {
    /// Refuses a document that is too large or too deep, or that has what would be left out.
    pub fn of(document: &Document<'_>, budget: &Budget) -> Result<Self> {
        let elements = || document.descendants().filter(Node::is_element);
        elements().try_for_each(check_drawable)?;
        let sheets: Vec<_> = elements()
            .filter(|node| node.has_tag_name("style"))
            .flat_map(|node| node.children())
            .filter_map(|node| node.text())
            .collect();
        let rules: Vec<_> = sheets
            .iter()
            .flat_map(|sheet| sheet.split('}'))
            .filter_map(|rule| rule.split_once('{'))
            .collect();
        let selectors = rules.iter().map(|(selectors, _)| selectors.split(',').count()).sum::<usize>() as f64;
        let per_element = 2000.0 + 40.0 * selectors;
        budget.meter(elements().count() as f64 * 20.0 * selectors, "matching its style sheet")?;

        let mut ids = HashMap::new();
        elements()
            .filter_map(|node| Some((node.attribute("id")?, node)))
            .for_each(|(id, node)| _ = ids.entry(id).or_insert(node));
        let rules = rules.into_iter().filter(|(_, declarations)| declarations.contains("url(")).collect();
        let work = Counter { ids, rules, per_element, known: HashMap::new(), budget }
            .count(document.root_element(), 0)?
            .work;
        budget.meter(work, "its elements, with all that they refer to,")?;
        let filter_work =
            |filter: Node<'_, '_>| filter.children().filter(Node::is_element).map(primitive_work).sum();
        // A CSS filter function is about one primitive.
        let filter_work =
            elements().filter(|node| node.has_tag_name("filter")).map(filter_work).fold(PRIMITIVE, f64::max);
        Ok(Self { work, filter_work })
    }
}

fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "href").map(|attribute| attribute.value().trim())
}

fn check_drawable(node: Node<'_, '_>) -> Result<()> {
    let has_words = || {
        node.descendants().any(|node| node.is_text() && !node.text().unwrap_or_default().trim().is_empty())
    };
    let has_fallback = || node.parent_element().is_some_and(|parent| parent.has_tag_name("switch"));
    match (node.tag_name().name(), href(node)) {
        ("use", Some(href)) if !href.starts_with('#') => {
            Err(malformed(format!("it uses {} from another file. Copy that part into it", quoted(href))))
        }
        ("foreignObject", _) if !has_fallback() && has_words() => {
            Err(malformed("it holds HTML, in a foreignObject. Export it with plain SVG text, or as a PNG"))
        }
        _ => Ok(()),
    }
}

/// For each pixel of an ordinary filter primitive.
const PRIMITIVE: f64 = 60.0;

fn primitive_work(primitive: Node<'_, '_>) -> f64 {
    let largest = |name: &str, default: f64| {
        let numbers = svgtypes::NumberListParser::from(primitive.attribute(name).unwrap_or_default());
        numbers.map_while(|number| number.ok()).reduce(f64::max).unwrap_or(default).max(1.0)
    };
    match primitive.tag_name().name() {
        "feTurbulence" => 2.0 * PRIMITIVE * largest("numOctaves", 1.0),
        "feConvolveMatrix" => PRIMITIVE + 5.0 * largest("order", 3.0).powi(2),
        "feMerge" => PRIMITIVE + 5.0 * primitive.children().count() as f64,
        _ => PRIMITIVE,
    }
}

#[derive(Clone, Copy, Default)]
struct Count {
    work: f64,
    elements: f64,
    /// At most.
    vertices: f64,
    depth: usize,
}

struct Counter<'a, 'input> {
    ids: HashMap<&'a str, Node<'a, 'input>>,
    /// The selectors and declarations of the rules that refer to anything.
    rules: Vec<(&'a str, &'a str)>,
    per_element: f64,
    known: HashMap<NodeId, Count>,
    budget: &'a Budget,
}

impl<'a, 'input> Counter<'a, 'input> {
    fn count(&mut self, node: Node<'a, 'input>, depth: usize) -> Result<Count> {
        let known = self.known.get(&node.id()).copied();
        let deepest = depth + known.map_or(0, |known| known.depth);
        let described =
            || format!("its depth of {deepest} elements, of which {DEPTH_FACTOR} count as a group,");
        self.budget.limits().group_depth.check(deepest as f64 / DEPTH_FACTOR, described)?;
        if let Some(known) = known {
            return Ok(known);
        }
        // usvg drops a reference that leads back to itself.
        self.known.insert(node.id(), Count::default());
        let points =
            ["d", "points"].iter().filter_map(|name| node.attribute(*name)).map(str::len).sum::<usize>()
                as f64;
        let is_text = ["text", "tspan", "textPath"].contains(&node.tag_name().name());
        let letters =
            node.children().filter(|child| is_text && child.is_text()).filter_map(|child| child.text());
        let letters = letters.map(|text| text.trim().len()).sum::<usize>() as f64;
        let bytes = node.attributes().map(|attribute| attribute.value().len()).sum::<usize>() as f64;
        let work = self.per_element + 10.0 * bytes + 60.0 * points + 30_000.0 * letters;
        let mut total = Count { work, elements: 1.0, vertices: 4.0 + points / 2.0, depth: 0 };

        let used = href(node).and_then(|href| self.ids.get(href.strip_prefix('#')?).copied());
        for inner in node.children().filter(Node::is_element).chain(used) {
            let inner = self.count(inner, depth + 1)?;
            total.work += inner.work;
            total.elements += inner.elements;
            total.vertices += inner.vertices;
            total.depth = total.depth.max(inner.depth + 1);
        }
        for target in self.targets(node) {
            let copies = match target.tag_name().name() {
                "marker" => total.vertices,
                "pattern" => total.elements,
                _ => 1.0,
            };
            let inner = self.count(target, depth + 1)?;
            total.work += inner.work * copies;
            total.depth = total.depth.max(inner.depth + 1);
        }
        self.known.insert(node.id(), total);
        Ok(total)
    }

    /// What an element names in a `url(#id)`, in its attributes or in the rules that may select it.
    fn targets(&self, node: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
        let selected = self
            .rules
            .iter()
            .filter(|(selectors, _)| selectors.split(',').any(|selector| may_select(selector, node)));
        let values = node
            .attributes()
            .map(|attribute| attribute.value())
            .chain(selected.map(|&(_, declarations)| declarations));
        let urls =
            values.flat_map(|value| value.split("url(").skip(1)).filter_map(|url| url.split(')').next());
        urls.filter_map(|url| self.ids.get(url.trim_matches([' ', '"', '\'']).strip_prefix('#')?).copied())
            .collect()
    }
}

/// Only a lone class or id at the selector's end can rule an element out.
fn may_select(selector: &str, node: Node<'_, '_>) -> bool {
    let last = selector.trim().rsplit([' ', '>', '+']).next().unwrap_or_default();
    let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    match (last.strip_prefix('.').filter(is_name), last.strip_prefix('#').filter(is_name)) {
        (Some(class), _) => {
            node.attribute("class").is_some_and(|own| own.split_whitespace().any(|own| own == class))
        }
        (_, Some(id)) => node.attribute("id") == Some(id),
        _ => true,
    }
}
