//! Editing a curve file's text, and plotting it.

use std::sync::Arc;

use second_wind::curve::{CurveFile, Draft, Interpolation, ResponseCurve, Value, plot};
use second_wind::media::Drawing;
use second_wind::source::{DataSource, SourceFile, TextFiles};

use crate::harness::pictures::picture;
use crate::harness::{Project, assert_says};

fn parse(text: &str) -> CurveFile {
    CurveFile::parse(SourceFile::new("test.xml", text)).unwrap()
}

fn curve(inputs: &[f64], outputs: &[f64]) -> Value {
    Value::Curve(ResponseCurve::new("c", inputs, outputs).unwrap())
}

#[test]
fn an_edit_keeps_the_spelling_and_spacing_of_every_other_number() {
    let lists = |input: &str, output: &str| format!("<Curve Name='c' Input='{input}' Output='{output}'/>");
    let cases = [
        (("0  0.50  1", "1.0  2  3e0"), curve(&[0.0, 0.5, 1.0], &[1.0, 2.5, 3.0]), ("0  0.50  1", "1.0  2.5  3e0")),
        (
            ("0; 0,5; 1", "1; 2,0; 3"),
            curve(&[0.0, 0.25, 0.5, 1.0], &[1.0, 1.5, 2.0, 3.0]),
            ("0; 0,25; 0,5; 1", "1; 1,5; 2,0; 3"),
        ),
        (("0,0.5,1", "1.0, 2.0, 3.0"), curve(&[0.5, 1.0], &[2.0, 3.0]), ("0.5,1", "2.0, 3.0")),
        (("0 1", "−1 2"), curve(&[-1.0, 0.0, 1.0], &[7.0, -1.0, 2.0]), ("-1 0 1", "7 −1 2")),
        // "1,125" could be a thousand and more.
        (("0", "2,5"), curve(&[0.0], &[1.125]), ("0", "1.125")),
    ];
    for (before, value, after) in cases {
        let edited = parse(&lists(before.0, before.1)).with_value("c", &value).unwrap();
        assert_eq!(edited.source.text(), lists(after.0, after.1));
    }
}

#[test]
fn any_run_of_edits_reads_back_and_touches_nothing_outside_its_element() {
    let (head, tail) =
        ("<T>\r\n<!-- é Input=\"1\" -->\r\n<Parameter Name=\"p\" Value=\"0,50\"/>\r\n", " <!-- end -->\r\n</T>");
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let gap = random.choice([" ", "   ", ", ", ",", ";", "\r\n\t", "&#10;"]).unwrap();
        let (open, close) = random.choice([('"', '"'), ('\'', '\''), ('“', '”')]).unwrap();
        let half = if gap != "," && random.bool() { "0,5" } else { "0.5" };
        let list = format!("{open}0{gap}{half}{gap}1{close}");
        let mut file = parse(&format!("{head}<Curve Name=\"c\" Input={list} Output={list} />{tail}"));
        let mut points = vec![(0.0, 0.0), (0.5, 0.5), (1.0, 1.0)];
        for _ in 0..8 {
            let mut number = || f64::from(random.i32(-2000..2000)) / [1.0, 8.0, 1000.0][random.usize(..3)];
            let new = (number(), number());
            if points.len() > 1 && random.bool() {
                points.remove(random.usize(..points.len()));
            }
            if random.bool() && points.iter().all(|point| point.0 != new.0) {
                points.insert(points.partition_point(|point| point.0 < new.0), new);
            }
            let kind =
                random.choice([Interpolation::Linear, Interpolation::Smooth, Interpolation::CatmullRom]).unwrap();
            let (inputs, outputs): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
            let value = Value::Curve(ResponseCurve::new("c", inputs, outputs).unwrap().with_interpolation(kind));
            file = file.with_value("c", &value).unwrap();
            let text = file.source.text();
            assert_eq!(parse(text).entry("c").unwrap().value, value, "{text}");
            assert!(text.starts_with(head) && text.ends_with(tail), "{text}");
        }
    }
}

#[test]
fn saving_keeps_the_encoding() {
    let project = Project::small();
    let text = |value| format!("<!-- café -->\r\n<Parameter Name=\"p\" Value=\"{value}\"/>\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    for encode in encodings {
        project.write("p.xml", encode(&text("1")));
        let file = CurveFile::parse(project.data().read_text("p.xml").unwrap()).unwrap();
        let edited = file.with_value("p", &Value::Parameter(2.5)).unwrap();
        project.data().replace_text(&file.source, edited.source.text()).unwrap();
        assert_eq!(std::fs::read(project.path("p.xml")).unwrap(), encode(&text("2.5")));
    }
}

#[test]
fn saving_refuses_a_file_that_has_changed_and_the_built_in_data() {
    let project = Project::small();
    project.write("p.xml", "theirs");
    let stale = SourceFile::new("p.xml", "earlier");
    assert_says(project.data().replace_text(&stale, "mine").unwrap_err(), &["p.xml", "changed outside"]);
    assert_eq!(project.read("p.xml"), "theirs");
    assert_says(DataSource::BuiltIn.replace_text(&stale, "mine").unwrap_err(), &["built into", "unpack"]);
}

#[test]
fn a_draft_keeps_its_changes_over_a_newer_file_unless_that_changed_the_same_entry() {
    let text = |a, b| format!("<Parameter Name='a' Value='{a}'/><Parameter Name='b' Value='{b}'/>");
    let mut draft = Draft::of(Arc::new(parse(&text(1, 1))));
    for name in ["a", "b"] {
        draft = draft.with_value(name, &Value::Parameter(2.0)).unwrap();
    }
    assert_eq!(draft.rebase(Arc::new(parse(&(text(1, 3) + "<!-- new -->")))), ["b"]);
    assert_eq!(draft.edited.source.text(), text(2, 3) + "<!-- new -->");
}

#[test]
fn any_curve_plots_within_its_axes_as_a_whole_picture() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..40 {
        let size = 10_f64.powi(random.choice([-90, -6, 0, 0, 3, 90]).unwrap());
        let first = random.i32(-5..5);
        let inputs: Vec<_> = (first..first + random.i32(1..6)).map(|x| format!("{:e}", f64::from(x) * size)).collect();
        let outputs: Vec<_> = inputs.iter().map(|_| format!("{:e}", f64::from(random.i32(-2..3)) * size)).collect();
        let (inputs, outputs) = (inputs.join(" "), outputs.join(" "));
        let file = parse(&format!("<Curve Name='c' Input='{inputs}' Output='{outputs}' Interpolation='catmull-rom'/>"));
        let svg = plot::to_svg(&file);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        Drawing::new(&picture("plot.svg", svg).unwrap(), &[]).unwrap();

        let Value::Curve(curve) = &file.entries[0].value else { panic!("not a curve") };
        let frame = second_wind::media::sketch::Frame::new(10.0, 10.0, 500.0, 200.0);
        let plot = plot::Plot::fitting(frame, [curve].into_iter());
        for point in plot::points(curve) {
            assert!((plot.value_at(plot.place(point)) - point).abs().max_element() <= 1e-5 * size.max(1.0), "{point}");
        }
    }
}

#[test]
fn curve_plot_draws_names_as_text_and_never_writes_over_its_input() {
    let project = Project::small();
    let xml = "<Curve Name='&lt;b&gt; &amp; co' Input='0 1' Output='10 30' OutputUnit='km/h'/><Parameter Name='Grip' Value='7'/>";
    project.write("in.xml", xml);
    let [file, out, missing] = ["in.xml", "out.svg", "no.xml"].map(|name| project.path(name).display().to_string());
    project.run(&["curve", "plot", &file, "--out", &out]).succeeds();
    assert_says(project.read("out.svg"), &[">&lt;b&gt; &amp; co<", ">km/h<", ">30<", ">0.2<", ">Grip<", "<polyline"]);
    project.run(&["curve", "plot", &file, "--out", &file]).fails_with(2);
    assert_eq!(project.read("in.xml"), xml);
    assert_says(project.run(&["curve", "plot", &missing, "--out", &out]).fails_with(1), &["no.xml", "missing"]);
}
