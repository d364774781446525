//! Response curves, and curve files as people write them.

use std::fs;

use second_wind::curve::{CurveError, CurveFile, Interpolation, ResponseCurve, Value};
use second_wind::source::{Problems, SourceFile};
use second_wind::tuning::Tuning;

use crate::harness::{Project, Run, assert_near, assert_says, binary, repository};

const SPEED: &str = "Max speed per stamina";

fn fixture(name: &str) -> std::path::PathBuf {
    repository().join("tests/fixtures/curves").join(name)
}

fn parse(bytes: impl AsRef<[u8]>) -> Result<CurveFile, Problems> {
    CurveFile::parse(SourceFile::decode("test.xml", bytes.as_ref())?)
}

#[track_caller]
fn curve(text: impl AsRef<[u8]>) -> ResponseCurve {
    match parse(text).unwrap().entries.remove(0).value {
        Value::Curve(curve) => curve,
        Value::Parameter(_) => panic!("not a curve"),
    }
}

#[test]
fn the_games_own_speed_curve_gives_ten_and_a_half_at_a_tenth() {
    let run = Run::of(
        binary(&["curve", "eval", "assets/curves/pepe.xml", "--name", SPEED, "0.1", "-1", "0.425", "7"])
            .current_dir(repository()),
        "",
    );
    assert_eq!(run.succeeds(), "10.5\n10\n12.5\n30\n");
}

#[test]
fn values_agree_with_the_reference() {
    let reference = fs::read_to_string(fixture("reference.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = reference.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 258);
    for row in rows {
        let (inputs, outputs) =
            if row[0] == "speed" { ("0 0.4 0.7 0.8 1", "10 12 18 25 30") } else { ("0 0.2 0.5 0.6 1", "5 5 20 20 8") };
        let curve =
            curve(format!(r#"<Curve Name="c" Input="{inputs}" Output="{outputs}" Interpolation="{}"/>"#, row[1]));
        assert_near(curve.get_result(row[2].parse().unwrap()), row[3].parse().unwrap(), 1e-8);
    }
}

#[test]
fn every_ordinary_file_reads_right() {
    let files: Vec<_> = fs::read_dir(fixture("ordinary")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 17);
    for file in files {
        let run = Run::of(&mut binary(&["curve", "eval", file.to_str().unwrap(), "--name", SPEED, "0.1"]), "");
        assert_eq!(run.succeeds(), "10.5\n", "{}", file.display());
    }
}

#[test]
fn every_refused_file_gets_its_message() {
    let expected = [
        ("output-missing-a-value.xml:2", "5 inputs but 4 outputs"),
        ("inputs-out-of-order.xml:2", "0.4 comes after 0.7; inputs must rise"),
        ("input-repeated.xml:2", "0.4 is there twice"),
        ("letter-for-digit.xml:2", "\"1O\" is not a number"),
        ("not-finite.xml:2", "\"NaN\" is not a number"),
        ("misspelt-attribute.xml:2", "unknown attribute \"Interpolaton\"; did you mean \"Interpolation\"?"),
        ("misspelt-element.xml:3", "unknown element \"Curv\"; did you mean \"Curve\"?"),
        ("unknown-interpolation.xml:2", "linear, smooth and catmull-rom"),
        ("name-twice.xml:3", "already used on line 2"),
        ("thousands-or-decimals.xml:2", "\"1,000\" could be 1 or 1000"),
        ("cut-inside-element.xml:2", "the file ends inside a Curve"),
        ("cut-before-closing-root.xml:1", "Tuning is never closed"),
        ("empty.xml", "the file is empty"),
    ];
    assert_eq!(fs::read_dir(fixture("refused")).unwrap().count(), expected.len());
    for (place, cause) in expected {
        let file = fixture("refused").join(place.split(':').next().unwrap());
        let run = Run::of(&mut binary(&["curve", "eval", file.to_str().unwrap(), "--name", SPEED, "0.1"]), "");
        assert_says(run.fails_with(1), &[&format!("{place}: "), cause]);
    }
}

#[test]
fn other_files_of_the_ordinary_kinds_read_right() {
    let clean = r#"<T><Curve Name="é" Input="-1 0.5" Output="2 1000"/></T>"#;
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| clean.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>();
    let typed = [
        "< T >\r< Curve Name=‘é’ Input=“-1 0.5\" Output=\"2 1000” / >\r</ t >",
        "<T><Curve\u{a0}Name='é' Input='–1\u{a0}0,5' Output='2;\n1000;'/></T>",
        "<T><Group Name='x'><Curve Name='&#233;' Input='-1,0.5' Output='+2&#10;1e3'></Curve></Group></T>",
        "<T>speeds & so on</T><Curve Name='é' Input='-1, .5' Output='2., 1000' Interpolation=''/>",
        "<!DOCTYPE T><t:T xmlns:t='x'><!-- <Curve “ --><t:Curve Name='é' Input='-1; 0,500' Output='2 1000'/></t:T>",
    ];
    for bytes in
        typed.map(|text| text.as_bytes().to_vec()).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(curve(&bytes), curve(clean), "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(curve("<Curve Name='c' Input='0' Output='2,5'/>").outputs(), [2.5]);
    assert_eq!(parse("<Parameter Name='p' Value='0,999'/>").unwrap().entries[0].value, Value::Parameter(0.999));
}

#[test]
fn mistakes_of_the_refused_kinds_name_their_own_line() {
    let mistakes = [
        ("<Curve Name='c'\r\n Input='0 1'\r\n Output='1\r\n x'/>", "test.xml:4: \"x\" is not a number"),
        ("\u{feff}<T>\r<Curve Name='c' Input='0 1'/></T>", "test.xml:2: this Curve has no Output"),
        ("<T>\n<Curve Name='c' Input='0' Output='1'>\n</T>", "test.xml:2: Curve is never closed"),
        (
            "<T>\nCurve Name='c' Input='0' Output='1'/></T>",
            "test.xml:2: this looks like an element that has lost its opening <",
        ),
        ("<Curv Name='c' Input='0' Output='1'></Curv>", "did you mean \"Curve\""),
        ("<Curve Name='c' Input=0 Output='1'/>", "needs quotes"),
        ("<Parameter Name='p' Value='1,000'/>", "could be 1 or 1000"),
        ("<Parameter Name='p' Value='1' value='2'/>", "Value is there twice"),
        ("<!DOCTYPE T [<!ENTITY n '1'>]><Curve Name='c' Input='0' Output='&n;'/>", "\"&n\" is not a number"),
    ];
    for (text, message) in mistakes {
        assert_says(parse(text).unwrap_err(), &[message]);
    }
}

#[test]
fn the_limits_are_held() {
    let points = |count: usize| {
        let list = (0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
        parse(format!("<Curve Name='c' Input='{list}' Output='{list}'/>"))
    };
    let nested = |depth| parse("<a>".repeat(depth) + "<Parameter Name='p' Value='1'/>" + &"</a>".repeat(depth));
    assert!(points(10_000).is_ok() && nested(64).is_ok());
    assert_says(points(10_001).unwrap_err(), &["limit of 10,000"]);
    assert_says(nested(65).unwrap_err(), &["limit of 64 levels"]);
    assert_says(parse(" ".repeat((1 << 20) + 1)).unwrap_err(), &["limit of 1 MB"]);
}

#[test]
fn the_game_refuses_values_that_it_cannot_use() {
    let mistakes = [
        ("Output=\"10 12", "Output=\"-1 12", "pepe.xml:2: \"Max speed per stamina\" reaches -1"),
        ("Output=\"10 12 18 25 30\"", "Output=\"1 1 30 30 30\" Interpolation=\"catmull-rom\"", "between its points"),
        ("Max speed per", "Max sped per", "is \"Max sped per stamina\" misspelt?"),
        ("</Tuning>", "<Parameter Name='Speed lost per second when stopping' Value='60'/></Tuning>", "at most 1"),
        ("</Tuning>", "<Parameter Name='Gardener: Aceleration' Value='1'/></Tuning>", "did you mean \"Acceleration\""),
    ];
    for (from, to, message) in mistakes {
        let project = Project::small();
        project.edit("assets/curves/pepe.xml", from, to);
        assert_says(Tuning::load(&project.data()).unwrap_err(), &[message]);
    }
}

#[test]
fn one_point_is_a_constant_and_bad_points_are_errors() {
    assert_eq!([-9.0, 3.0, f64::NAN].map(|x| ResponseCurve::new("c", [3.0], [7.0]).unwrap().get_result(x)), [7.0; 3]);
    assert_eq!(ResponseCurve::new("c", [], []), Err(CurveError::Empty));
    assert_eq!(ResponseCurve::new("c", [0.0], [f64::INFINITY]), Err(CurveError::Unusable(f64::INFINITY)));
}

#[test]
fn every_curve_meets_its_points_and_a_smooth_one_stays_between_them() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let inputs: Vec<f64> = (0..random.usize(2..8))
            .scan(0.0, |x, _| {
                *x += 0.01 + random.f64();
                Some(*x)
            })
            .collect();
        let outputs: Vec<f64> = inputs.iter().map(|_| f64::from(random.i8(-4..4))).collect();
        let linear = ResponseCurve::new("c", &inputs[..], &outputs[..]).unwrap();
        let [smooth, catmull_rom] =
            [Interpolation::Smooth, Interpolation::CatmullRom].map(|kind| linear.clone().with_interpolation(kind));
        for (x, y) in inputs.windows(2).zip(outputs.windows(2)) {
            [&linear, &smooth, &catmull_rom]
                .iter()
                .for_each(|curve| assert_near(curve.get_result(x[1] - 1e-12), y[1], 1e-6));
            assert_near(
                smooth.get_result(x[0] + random.f64() * (x[1] - x[0])),
                y[0].midpoint(y[1]),
                (y[0] - y[1]).abs() / 2.0 + 1e-9,
            );
        }
    }
}
