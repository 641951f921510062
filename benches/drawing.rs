//! Times drawing, from text to pixels: `cargo bench --bench drawing`.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use glyphshade::*;

const WORDS: [&str; 6] = ["Quick", "Brown", "Jumps", "Vexing", "SHADOW", "Sphinx"];

fn title(run: usize) -> Text {
    let text = format!("{} {run}\n{} {}", WORDS[run % 6], WORDS[run / 6 % 6], WORDS[run * 5 % 6]);
    Text::new(text).size(148).wrap(Wrap::None)
}

/// Gives a layer a new name, so that the renderer's cache has never seen it and it is really laid out and drawn.
fn uncached(layer: impl Into<Layer>) -> Layer {
    static NAMED: AtomicUsize = AtomicUsize::new(0);
    let name = format!("layer {}", NAMED.fetch_add(1, Ordering::Relaxed));
    layer.into().set("name", &name).expect("every layer takes a name")
}

fn blank_page() -> Scene {
    Scene::new().canvas(1280, 720).background("#336699")
}

fn page(layer: impl Into<Layer>) -> Scene {
    blank_page().layer(uncached(layer))
}

/// For each count of threads, gives the best of three rounds' medians. The counts take turns, so that a busy spell
/// on the machine falls on them alike.
fn best_ms<const N: usize>(threads: [usize; N], work: impl Fn(usize, usize) + Sync) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..3 {
        for (best, threads) in best.iter_mut().zip(threads) {
            *best = best.min(median_ms(threads, |run| work(threads, run)));
        }
    }
    best
}

fn median_ms(threads: usize, work: impl Fn(usize) + Sync) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    pool.install(|| {
        let mut times = Vec::new();
        let began = Instant::now();
        while times.len() < 7 || began.elapsed() < Duration::from_millis(400) {
            let start = Instant::now();
            work(times.len());
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn main() -> Result<()> {
    let renderer = Renderer::new();
    let draw = |scene: &Scene| black_box(renderer.render(scene).expect("the scene is valid"));
    let time = |name: &str, scene: &(dyn Fn(usize) -> Scene + Sync)| {
        println!("{name:36}{:8.2} ms", best_ms([1], |_, run| drop(draw(&scene(run))))[0])
    };

    println!("1280 × 720, two lines at 148 px, one core");
    time("no effect", &|run| page(title(run)));
    for (kind, values) in [
        ("drop-shadow", "10 10 24"),
        ("inner-shadow", "5 5 8"),
        ("long-shadow", "200 fade=0"),
        ("long-shadow", "200 fade=1"),
        ("floor-shadow", ""),
        ("reflection", ""),
        ("reflection", "blur=6"),
    ] {
        let effect = Effect::parse(kind, values)?;
        time(&format!("{kind} {values}"), &|run| page(title(run).effect(effect.clone())));
    }
    let glass = |layer: Layer| page(layer.effect(BackdropBlur::new().blur(30)));
    time("backdrop-blur 30", &|run| glass(title(run).fill("#fff4").into()));
    time("backdrop-blur 30, half the canvas", &|_| {
        glass(Shape::rect().in_box(0, 360, 1280, 360).fill("#fff4").into())
    });
    let strokes = [Stroke::new().width(8), Stroke::new().width(14).color("white")];
    time("double stroke and shadow", &|run| {
        page(title(run).effects(strokes.clone()).effect(DropShadow::new().offset(10, 10).blur(24)))
    });
    for (key, value) in [("warp", "arch"), ("warp", "flag"), ("tilt", "35 10")] {
        let moved = |run| Layer::from(title(run)).set(key, value).expect("the key is valid");
        time(&format!("{key} {value}"), &|run| page(moved(run)));
    }
    for (key, value) in [
        ("fill", "pattern=clouds"),
        ("fill", "pattern=cells"),
        ("fill", "pattern=dots size=0.08em"),
        ("grow", "0.02em"),
        ("round", "0.08em"),
        ("roughen", "0.01em"),
        ("underline", "red style=wavy"),
        ("highlight", "brush"),
        ("highlight", "burst"),
    ] {
        let changed = |run| Layer::from(title(run)).set(key, value).expect("the key is valid");
        time(&format!("{key} {value}"), &|run| page(changed(run)));
    }
    let inflated = || Bevel::new().profile(BevelProfile::Inflate);
    time("inflated bevel", &|run| page(title(run).effect(inflated())));
    time("inflated bevel, specular", &|run| page(title(run).effect(inflated().specular(1))));
    let chrome = inflated().environment("linear-gradient(white 45%, navy 50%, tan)");
    time("inflated bevel, environment", &|run| page(title(run).effect(chrome.clone())));
    let twenty = |run: usize| {
        Text::new(format!("Happy Birth{}\ndays To You", run % 10)).size(148).effect(Stroke::new())
    };
    let turns = Letters::new().fill(["tomato", "gold", "turquoise"]).rise([0, 8]).rotate([-6, 6]);
    time("twenty letters, one look", &|run| page(twenty(run)));
    time("twenty letters, their own looks", &|run| page(twenty(run).letters(turns.clone())));
    time("twenty letters, separate", &|run| page(twenty(run).separate(Separate::Letter)));
    for style in Style::all() {
        time(&format!("style {}", style.name()), &|run| page(title(run).style(style.name())));
    }
    if cfg!(feature = "photoshop") {
        for name in ["Gold", "Neon"] {
            let style = format!("{}/tests/v1/photoshop/pack.asl#{name}", env!("CARGO_MANIFEST_DIR"));
            time(&format!("style pack.asl#{name}"), &|run| page(title(run).style(&style)));
        }
    }

    println!("\nWhat the cache saves");
    let styled = |run| title(run).effects(strokes.clone()).effect(DropShadow::new());
    time("a new title", &|run| page(styled(run)));
    time("the same title again", &|_| blank_page().layer(styled(0)));
    let logo = Image::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pictures/gem.png"))
        .in_box(40, 40, 160, 160)
        .effect(DropShadow::new());
    let badge = Text::new("NEW").size(90).at(1100, 110).rotate(12).style("gold");
    time("a new title under a logo and badge", &|run| {
        page(styled(run)).layer(logo.clone()).layer(badge.clone())
    });

    println!("\nThe cost of reach, on a canvas that holds all of it");
    for (kind, small, large) in
        [("drop-shadow", "0 0 20", "0 0 200"), ("long-shadow", "100", "1000"), ("stroke", "10", "100")]
    {
        for values in [small, large] {
            let layer = title(1).effect(Effect::parse(kind, values)?);
            let scene = || Scene::new().padding(0).layer(uncached(layer.clone()));
            let painted =
                draw(&scene()).picture().alpha().coverage().iter().filter(|&&level| level > 0).count();
            let [ms] = best_ms([1], |_, _| drop(draw(&scene())));
            println!(
                "{:36}{ms:8.2} ms {:6.2} ns a painted pixel",
                format!("{kind} {values}"),
                ms * 1e6 / painted as f64
            );
        }
    }

    println!("\nThe cost of size");
    for scale in [1.0, 10f64.sqrt()] {
        time(&format!("{:.0} times the pixels", scale * scale), &|run| {
            page(title(run).effects(strokes.clone()).effect(DropShadow::new())).scale(scale)
        });
    }
    for words in [300, 3000] {
        let text = Text::new("quick jumps vexed ".repeat(words / 3))
            .size(20)
            .in_box(0, 0, 1200, 9000)
            .effect(DropShadow::new());
        time(&format!("{words} words"), &|_| Scene::new().layer(uncached(text.clone())));
    }
    // Off the canvas nothing is drawn, which leaves shaping, breaking and fitting.
    let sixty =
        Text::new("Why typography matters far more than you think, in one title").in_box(9, 9, 900, 400);
    time("fitting 60 characters", &|_| {
        Scene::new().canvas(1, 1).layer(uncached(sixty.clone().effect(Stroke::new())))
    });
    let han = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts/Han.ttc#1");
    let sixty = "今天我们来聊一聊《如何在短时间内》，写出“让人过目不忘”的标题。学会设计，十分钟做出漂亮封面：为什么你的代码总是很慢？好";
    let columns = Text::new(sixty).font(han).writing(Writing::Vertical).in_box(9, 9, 400, 900);
    time("fitting 60 characters in columns", &|_| {
        Scene::new().canvas(1, 1).layer(uncached(columns.clone().effect(Stroke::new())))
    });

    filters(&renderer);
    subjects(&renderer)?;
    svg_logo(&renderer)?;

    println!("\nOne core against two");
    let poster = |run| page(title(run).effect(DropShadow::new().offset(10, 10).blur(40))).scale(3);
    let [one, two] = best_ms([1, 2], |_, run| drop(draw(&poster(run))));
    println!("{:36}{one:8.2} ms {two:8.2} ms {:6.2} times", "4K poster", one / two);
    let template = Template::from(page(Text::new("Episode {{n}}").style("youtube")));
    let batch = Batch::new(template, Rows::from_records((0..100).map(|n| [("n", n.to_string())])))
        .output(Format::Jpeg);
    // Each run has a new renderer, whose cache has seen none of the rows.
    let run = |jobs| {
        batch
            .clone()
            .jobs(jobs)
            .stream(&Renderer::new(), std::io::sink(), |_| ControlFlow::Continue(()))
            .expect("the batch runs")
    };
    let [one, two] =
        best_ms([1, 2], |jobs, _| assert_eq!(run(jobs).count(Status::Error), 0)).map(|ms| ms / 100.0);
    println!("{:36}{one:8.2} ms {two:8.2} ms {:6.2} times", "a row of a batch, to JPEG", one / two);
    Ok(())
}

/// Times each filter on a photo that fills the canvas. A filter's cost is its time less that of `none`.
fn filters(renderer: &Renderer) {
    let photo = Paint::image(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pictures/coffee.jpg"));
    let time = |name: &str, scene: &(dyn Fn(usize) -> Scene + Sync)| {
        let [ms] =
            best_ms([1], |_, run| drop(black_box(renderer.render(&scene(run)).expect("the scene is valid"))));
        println!("{name:64}{ms:8.2} ms");
    };
    println!("\nFilters on a photo of 1280 × 720");
    for filter in [
        "none",
        "contrast(1.2)",
        "brightness(1.1) contrast(1.2) saturate(1.4)",
        "sepia(0.3) saturate(1.4) hue-rotate(20deg) contrast(1.1)",
        "levels(0.1 0.9 1.2) curves(s-curve) saturate(1.2)",
        "contrast(1.2) gradient-map(navy, tomato 60%, gold)",
        "exposure(0.3) color-balance(0.1 0 -0.1) curves(s-curve)",
        "hue-saturation(20deg 0.2 0)",
        "hue-saturation(20deg 0.2 0 blues=0 -0.5 0)",
        "photo-filter(orange)",
        "vibrance(0.5)",
        "blur(2px)",
        "blur(10px)",
        "blur(30px)",
        "blur(300px)",
        "motion-blur(20px 0deg)",
        "motion-blur(400px 30deg)",
        "motion-blur(400px 90deg)",
        "pixelate(12px)",
        "halftone(10px 45deg)",
        "rgb-split(6px 0)",
        "displace(radial-gradient(white, black) 9px 9px)",
        "sharpen(0.5)",
        "vignette(0.5)",
        "grain(0.2)",
    ] {
        time(filter, &|_| page(Shape::rect().fill(photo.clone().filter(filter))));
    }
    let on_photo = || blank_page().background(photo.clone());
    for filter in
        ["contrast(1.2) saturate(1.4)", "blur(10px)", "motion-blur(20px 0deg)", "motion-blur(400px 30deg)"]
    {
        time(&format!("adjust {filter}"), &|_| on_photo().layer(uncached(Adjust::new(filter))));
    }
    time("a new title on the photo", &|run| on_photo().layer(uncached(title(run))));
    let graded = photo.clone().filter("contrast(1.2) blur(4px) vignette(0.5)");
    time("a new title on the graded photo", &|run| page(title(run)).background(graded.clone()));
}

/// Times `behind` and `avoid` on a photo that fills the canvas. Each one's cost is its time less that of the line above it.
fn subjects(renderer: &Renderer) -> Result<()> {
    let on_canvas = |name: &str| -> Result<Picture> {
        let file = format!("{}/examples/pictures/{name}", env!("CARGO_MANIFEST_DIR"));
        Ok(renderer.render(&blank_page().background(Paint::image(file).focus(0.5, 0)))?.picture().clone())
    };
    let photo = Paint::from(on_canvas("photographer.jpg")?);
    let matte = on_canvas("photographer-matte.png")?;
    let time = |name: &str, scene: &(dyn Fn(usize) -> Scene + Sync)| {
        let [ms] =
            best_ms([1], |_, run| drop(black_box(renderer.render(&scene(run)).expect("the scene is valid"))));
        println!("{name:64}{ms:8.2} ms");
    };
    let fitted = |run| Text::new(format!("Ten tips for better sleep, part {run}"));
    let over = |matte: &Picture, title: Text| page(title).background(photo.clone().subject(matte.clone()));

    println!("\nSubjects in a photo of 1280 × 720");
    time("a new title", &|run| over(&matte, title(run)));
    time("a new title behind the subject", &|run| over(&matte, title(run).behind(true)));
    time("a new fitted title", &|run| over(&matte, fitted(run).max_size(90)));
    time("a new fitted title that avoids the subject", &|run| {
        over(&matte, fitted(run).max_size(90).avoid(true))
    });
    // A copy of the matte is new to the renderer, as the matte of each row of a batch is.
    let rgba = matte.to_rgba();
    let copy = || Picture::from_rgba(1280, 720, rgba.clone()).expect("the copy has the matte's size");
    time("a new fitted title, and copying a matte", &|run| {
        black_box(copy());
        page(fitted(run)).background(photo.clone())
    });
    time("a new fitted title that avoids a new matte", &|run| over(&copy(), fitted(run).avoid(true)));
    Ok(())
}

/// A logo of 2,000 paths costs its parsing once, and its drawing once for each size.
fn svg_logo(renderer: &Renderer) -> Result<()> {
    let petal =
        |turn| format!("<path d='M0 0Q30 -9 49 0Q30 9 0 0' fill='#f535' transform='rotate({turn})'/>");
    let petals: String = (0..2000).map(petal).collect();
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let logo = folder.path().join("logo.svg");
    std::fs::write(
        &logo,
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-50 -50 100 100'>{petals}</svg>"),
    )
    .expect("the logo is written");
    println!("\nA title with an SVG logo");
    for (name, side) in
        [("first row", 200), ("next row", 200), ("a second size", 300), ("the first size again", 200)]
    {
        let start = Instant::now();
        renderer.render(&page(title(side)).layer(Image::new(&logo).in_box(
            20,
            20,
            side as f64,
            side as f64,
        )))?;
        println!("{name:36}{:8.2} ms", start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(())
}
