//! Breaking, fitting, aligning and spans.

use glyphshade::*;

use crate::support::*;

fn boxed(text: &str, width: u32, height: u32) -> Text {
    Text::new(text).in_box(0, 0, width, height)
}

#[test]
fn size_is_pixels_to_the_em_and_at_is_on_the_baseline() {
    let [_, top, _, bottom] =
        alone(Text::new("H").size(200).at(20, 180).anchor(Anchor::BaselineLeft)).bounds();
    // Inter's capitals are 1490 units of 2048 high.
    assert_eq!((top, bottom), (180 - 146, 180));
}

#[test]
fn an_automatic_canvas_cuts_nothing_off() {
    let text = Text::new("Wjgy\nỖÅf")
        .font("Kalam")
        .effect(Stroke::new().width(9))
        .effect(OuterGlow::new().blur(60).intensity(3));
    let [tight, roomy] = [0, 80].map(|padding| draw(Scene::new().padding(padding).layer(text.clone())));
    tight.assert_near(&roomy.crop(80, 80, tight.width, tight.height), 1.0);
    assert!((tight.ink() - roomy.ink()).abs() < 1.0);
    assert!((0..tight.width).all(|x| tight.at(x, 0)[3] <= 1), "the glow has not faded out at the edge");
}

#[test]
fn a_stroke_moves_no_baseline() {
    let text = Text::new("Two\nlines").size(100);
    assert_eq!(measure(text.clone()).lines(), measure(text.effect(Stroke::new().width(20))).lines());
}

#[test]
fn titles_are_centred_by_their_capitals_and_do_not_jump() {
    let baseline = |text: &str| measure(Text::new(text).size(200)).lines()[0].baseline();
    assert_eq!(baseline("HHH"), baseline("gyp"));
    assert!((baseline("HHH") - (450.0 + 145.5 / 2.0)).abs() < 0.1);
}

#[test]
fn lines_are_balanced_unless_greedy() {
    let text = boxed("HH HH HH HH HH HH", 900, 400).size(100);
    assert_eq!(lines(&measure(text.clone())), ["HH HH HH", "HH HH HH"]);
    assert_eq!(lines(&measure(text.clone().wrap(Wrap::Greedy))), ["HH HH HH HH HH", "HH"]);
    assert_eq!(measure(text.wrap(Wrap::None)).lines().len(), 1);
}

#[test]
fn tracking_and_a_space_at_a_wrap_leave_text_centred() {
    for text in [Text::new("HHH").size(60).letter_spacing(40), Text::new("HHHH   HHHH").size(70)] {
        let [left, _, right, _] = alone(text).bounds();
        assert!((left - (400 - right)).abs() <= 1, "{left} {right}");
    }
}

#[test]
fn han_text_fits_in_large_lines_with_no_stranded_punctuation() {
    let layer = measure(boxed("今天我们来聊一聊《如何在短时间内》，写出“让人过目不忘”的标题。", 600, 120));
    assert!(layer.lines().len() > 1 && layer.size().unwrap() > 33.0, "{layer:?}");
    assert!(
        lines(&layer)
            .iter()
            .all(|line| !line.starts_with(['，', '。', '》', '”']) && !line.ends_with(['《', '“']))
    );
}

#[test]
fn chinese_words_numbers_and_last_characters_stay_together() {
    for width in (240..1200).step_by(45) {
        let layer = measure(boxed("Rust 入门：10 分钟做出爆款封面 🔥", width, 500));
        for word in ["Rust", "入门：", "10 分钟", "爆款", "封面 🔥"] {
            assert!(
                lines(&layer).iter().any(|line| line.contains(word)),
                "{word} is split in {:?}",
                lines(&layer)
            );
        }
    }
}

#[test]
fn special_spaces_and_soft_hyphens_are_obeyed() {
    let broken = |text: &str| lines(&measure(boxed(text, 420, 800).size(100).wrap(Wrap::Greedy))).join("|");
    assert_eq!(broken("HH HH\u{a0}HH"), "HH|HH\u{a0}HH");
    assert_eq!(broken("HHHH\u{200b}HHHH").replace('\u{200b}', ""), "HHHH|HHHH");
    assert_eq!(broken("Stoff\u{ad}farbe"), "Stoff-|farbe");
    assert_eq!(broken("a\u{ad}b"), "ab");
    assert_eq!(broken("Lift 25 kg"), "Lift|25 kg");
    assert_eq!(broken("a\r\n\nb\n"), "a||b");
}

#[test]
fn thai_breaks_between_words() {
    assert_eq!(lines(&measure(boxed("สวัสดีชาวโลก", 350, 800).size(100))).join("|"), "สวัสดี|ชาวโลก");
}

#[test]
fn drawing_at_the_fitted_size_gives_the_same_lines() {
    for width in (300..1500).step_by(97) {
        let text = boxed("Why typography matters more than you think", width, 300)
            .effect(Stroke::new().width("0.08em"));
        let fitted = measure(text.clone());
        assert_eq!(fitted.lines(), measure(text.size(fitted.size().unwrap())).lines());
    }
}

#[test]
fn a_long_word_shrinks_and_then_follows_overflow() {
    let word = "Donaudampfschifffahrtsgesellschaftsboote";
    assert_eq!(lines(&measure(boxed(word, 400, 400))), [word]);
    let cramped = boxed(word, 400, 400).min_size(40);
    let warned = render(scene(400, 400).layer(cramped.clone()));
    assert_eq!(
        (warned.warnings()[0].kind(), lines(&warned.measurement().layers()[0]).concat()),
        (WarningKind::Overflow, word.into())
    );
    assert_eq!(
        lines(&measure(cramped.clone().overflow(Overflow::Ellipsis))).concat().chars().last(),
        Some('…')
    );
    assert_says(
        refusal(scene(400, 400).layer(cramped.overflow(Overflow::Error))),
        &["layers[0]", "does not fit", "min_size"],
    );
}

#[test]
fn a_long_title_shrinks_then_ends_in_an_ellipsis_above_its_byline() {
    let title = Text::new("A very long title that goes on ".repeat(4))
        .min_size(44)
        .max_lines(3)
        .overflow(Overflow::Ellipsis);
    let card = measure(
        Group::new()
            .stack(Stack::Vertical)
            .gap(10)
            .in_box(0, 0, 600, 300)
            .layer(title)
            .layer(Text::new("by Someone").size(30)),
    );
    let [title, byline] = card.layers() else { panic!() };
    assert_eq!((title.size(), title.lines().len()), (Some(44.0), 3));
    assert!(title.lines()[2].text().ends_with('…'));
    assert!((8..=12).contains(&(byline.bounds()[1] - title.bounds()[1] - title.bounds()[3])), "{card:?}");
}

#[test]
fn alignment_and_size_bounds_hold() {
    let text = || Text::new("Ỗg").in_box(50, 20, 300, 160).max_size(60);
    let [left, top, ..] = alone(text().align(Align::Left).valign(Valign::Top)).bounds();
    let [.., right, bottom] = alone(text().align(Align::Right).valign(Valign::Bottom)).bounds();
    assert!(
        (50..55).contains(&left) && top == 20 && (345..=350).contains(&right) && bottom == 180,
        "{left} {top} {right} {bottom}"
    );
    assert_eq!(measure(text()).size(), Some(60.0));
    assert!(measure(boxed("שלום", 800, 100).size(50).align(Align::Start)).lines()[0].x() > 600.0);
}

#[test]
fn a_span_of_paint_moves_no_glyph_even_inside_a_ligature() {
    for (marked, plain) in
        [("A<hot>V</hot>ATAR", "AVATAR"), ("of<hot>fi</hot>ce", "office"), ("س<hot>ل</hot>ام", "سلام")]
    {
        let draw = |text: &str| alone(word(text).font("Kalam").span("hot", Span::new().fill("red")));
        draw(marked).alpha().assert_near(&draw(plain).alpha(), 0.0);
        assert!(
            draw(marked).count(|pixel| pixel == [255, 0, 0, 255]) > 100
                && draw(marked).count(|pixel| pixel == [255; 4]) > 100
        );
    }
}

#[test]
fn all_but_declared_and_paired_tags_is_text() {
    let typed = r"C++ <vector> & R&D 100%w @home C:\new {{x}} <hot>";
    let rendered = render(scene(1600, 100).layer(Text::new(typed).size(30).span("hot", Span::new())));
    assert_eq!(lines(&rendered.measurement().layers()[0]), [typed]);
    assert_eq!(rendered.warnings()[0].kind(), WarningKind::Markup);
}

#[test]
fn spans_change_size_rules_plates_and_wrapping() {
    let with = |span: Span| word("H <s>H H</s>").size(60).span("s", span);
    let plain = alone(with(Span::new()));
    assert_eq!(alone(with(Span::new().size(2))).bounds()[1], 130 - 88);
    assert!(alone(with(Span::new().underline(true))).bounds()[3] > 133);
    assert!(alone(with(Span::new().strike(true))).ink() > plain.ink() + 100.0);
    let plate = alone(with(Span::new().highlight(Highlight::new().color("blue").padding(0, 10))))
        .bounds_of(|pixel| pixel == [0, 0, 255, 255]);
    assert!(plate[0] > 90 && plate[3] == 140, "{plate:?}");
    let held =
        boxed("HH <s>HH HH</s>", 420, 800).size(100).wrap(Wrap::Greedy).span("s", Span::new().nowrap(true));
    assert_eq!(lines(&measure(held)), ["HH", "HH HH"]);
}

#[test]
fn transforms_follow_the_language() {
    let cased = |text: Text, transform| lines(&measure(text.size(50).transform(transform))).concat();
    assert_eq!(cased(Text::new("straße isn't (big)"), Transform::Capitalize), "Straße Isn't (Big)");
    assert_eq!(cased(Text::new("straße"), Transform::Uppercase), "STRASSE");
    assert_eq!(cased(Text::new("iyi").language("tr"), Transform::Uppercase), "İYİ");
    assert_eq!(cased(Text::new("IŞIK").language("tr-TR"), Transform::Lowercase), "ışık");
    assert_eq!(cased(Text::new("ijs en ﬁlm").language("nl"), Transform::Capitalize), "IJs En Film");
}

#[test]
fn greek_capitals_keep_no_accent_but_the_diaeresis() {
    let cased = |text: Text, transform| {
        lines(&measure(text.size(50).span("s", Span::new().fill("red")).transform(transform))).concat()
    };
    for text in [Text::new("Καλημέρα Μάιο, café"), Text::new("Καλημέρα Μάιο, café").language("el")]
    {
        assert_eq!(cased(text, Transform::Uppercase), "ΚΑΛΗΜΕΡΑ ΜΑΪΟ, CAFÉ");
    }
    assert_eq!(cased(Text::new("ένα όνειρο"), Transform::Capitalize), "Ένα Όνειρο");
    // A span does not end a word, where eta would keep its accent and sigma take its final form.
    assert_eq!(cased(Text::new("ζω<s>ή</s>"), Transform::Uppercase), "ΖΩΗ");
    assert_eq!(cased(Text::new("ΚΟΣ<s>ΜΟΣ</s>"), Transform::Lowercase), "κοσμος");
}

#[test]
fn an_arc_bends_both_ways_and_still_fits() {
    for (arc, middle_is_higher) in [(120, true), (-120, false)] {
        let bent = alone(Text::new("HHHHHHHHH").arc(arc).in_box(20, 20, 360, 160));
        let [left, top, right, bottom] = bent.bounds();
        assert!(left >= 20 && top >= 20 && right <= 380 && bottom <= 180 && right - left > 340);
        assert_eq!(
            bent.crop(180, 0, 40, 200).bounds()[1] < bent.crop(20, 0, 40, 200).bounds()[1],
            middle_is_higher
        );
    }
}

#[test]
fn text_that_leaves_the_canvas_is_reported() {
    assert_eq!(render(scene(100, 200).layer(word("HHH"))).warnings()[0].kind(), WarningKind::OffCanvas);
    assert_eq!(render(scene(100, 200).layer(Text::new("HHH").in_box(500, 0, 200, 200))).warnings().len(), 1);
    assert!(render(scene(100, 200).layer(Text::new("HHH").in_box(-50, 0, 200, 200))).warnings().is_empty());
}

#[test]
fn words_that_the_dictionary_cuts_wrongly_stay_whole() {
    for (title, word) in [
        ("这3个人物改变了中国历史", "人物"),
        ("零基础也能学会的短视频剪辑技巧", "视频"),
        ("小红书爆款封面制作教程", "小红书爆款"),
        ("我在北京大学生活的一天", "生活"),
        ("程序员必备", "程序员"),
        ("2024年10月1日国庆节旅行攻略", "国庆节"),
        ("C++入门到放弃", "C++"),
    ] {
        for width in (200..900).step_by(50) {
            let layer = measure(boxed(title, width, 600).missing_glyphs(MissingGlyphs::Box));
            assert!(
                lines(&layer).iter().any(|line| line.contains(word)),
                "{word} is split in {:?}",
                lines(&layer)
            );
        }
    }
}

#[test]
fn the_default_box_keeps_an_extrusion_on_the_canvas() {
    let [.., right, bottom] =
        draw(scene(1200, 630).layer(Text::new("Sale").effect(Extrude::new().length("0.3em")))).bounds();
    assert!((1170..1200).contains(&right) && bottom < 630, "{right} {bottom}");
}

#[test]
fn a_spans_plate_leaves_its_neighbours_alone() {
    let text = |plate: Highlight| word("你<s>好</s>你").span("s", Span::new().highlight(plate));
    let [left, _, right, _] =
        alone(text(Highlight::new().color("blue"))).bounds_of(|pixel| pixel == [0, 0, 255, 255]);
    assert!(left >= 127 && right <= 224, "{left} {right}");
}

#[test]
fn a_plate_leaves_out_the_blank_half_of_full_width_punctuation() {
    let drawn = draw(scene(900, 200).layer(word("“你好。").highlight(Highlight::new().color("navy"))));
    let plate = drawn.bounds();
    let letters = drawn.bounds_of(|pixel| pixel == [255; 4]);
    let margins = [letters[0] - plate[0], plate[2] - letters[2]];
    let latin = draw(scene(900, 200).layer(word("HH").highlight(Highlight::new().color("navy"))));
    let usual = latin.bounds_of(|pixel| pixel == [255; 4])[0] - latin.bounds()[0];
    assert!(margins.iter().all(|margin| margin.abs_diff(usual) < 8), "{margins:?} beside {usual}");
}
