//! Scenes in each of their forms.

use gridsmith_draw::{ALARM, Colour, Label, Panel, Plot, Scene, Series, Square, Stroke, Style};

const GREEN: Colour = Colour(0x00, 0xff, 0x00);

/// Has one of everything, with hostile texts and numbers.
fn crowded() -> Scene {
    let (text, square) = ("<b>&\u{1b}[2J\u{202e}", Square::lettered(GREEN, '\u{1b}'));
    let mut scene = Scene::new(vec![vec![square.with_gauge(Some(7.0)), square.with_alarm(true)]])
        .with_legend([(square, text.into())]);
    scene.captions.push(text.into());
    scene.panels.push(Panel::new(text, vec![vec![square], vec![]]));
    scene.strokes.push(Stroke::new(vec![(-1e30, 0.5), (1e30, 0.5)], ALARM, 1e30));
    scene.strokes.push(Stroke::new(Vec::new(), ALARM, 0.1));
    scene.labels.push(Label::new((-5.0, 1e30), text, 9.0));
    let points = vec![(1.0, f64::MAX), (2.0, f64::MIN)];
    scene.plots.push(Plot::new(text, text, vec![Series::new(text, points)]));
    scene
}

#[test]
fn text_stays_text() {
    let scene = crowded();
    let svg = scene.to_svg();
    assert!(svg.contains("&lt;b&gt;&amp;\\u{1b}[2J") && !svg.contains("<b>"));
    assert!(!(svg + &scene.to_string()).contains(['\u{1b}', '\u{202e}']));
    assert!(!scene.to_lines(true).concat().contains("\u{1b}[2J"));
}

#[test]
fn panels_stand_side_by_side_under_their_coordinates() {
    let rows = |glyph| vec![vec![Square::lettered(GREEN, glyph); 3]; 2];
    let mut scene = Scene::default();
    scene.panels = vec![Panel::new("z 0", rows('a')), Panel::new("z 1", rows('b'))];
    assert_eq!(
        scene.to_lines(false),
        ["    z 0     z 1", "    012     012", "  0 aaa   0 bbb", "  1 aaa   1 bbb", ""]
    );
    scene.panels = vec![scene.panels[0].clone(); 11];
    assert_eq!(scene.to_lines(false).len(), 2 * 5, "the eleventh starts a new band");
    assert_eq!(scene.to_svg().matches(">a<").count(), 11 * 6);
}

#[test]
fn a_plot_counts_the_points_that_it_leaves_out() {
    let points = vec![(1.0, 0.0), (2.0, f64::NAN), (3.0, 1e308), (4.0, 1e-308)];
    let mut scene = Scene::default();
    scene.plots.push(Plot::new("x", "y", vec![Series::new("line", points)]));
    assert!(scene.to_svg().contains("Left out: 1 point that"));
    scene.plots[0].y.is_logarithmic = true;
    assert!(scene.to_svg().contains("Left out: 2 points that"));
}

#[test]
fn shrinking_keeps_the_most_salient_square_of_each_block() {
    let mut rows = vec![vec![Square::lettered(GREEN, '.'); 4]; 4];
    rows[3][0] = Square::lettered(GREEN, '!').with_salience(1);
    let mut scene = Scene::new(rows).with_style(Style::Lines);
    scene.shrink_to(4, 9);
    assert_eq!(scene.to_lines(false), ["..", "!.", "", "Each square stands for 2 x 2 cells."]);
}

#[cfg(feature = "serde")]
#[test]
fn a_scene_survives_json() {
    let json = serde_json::to_string(&crowded()).unwrap();
    assert_eq!(serde_json::from_str::<Scene>(&json).unwrap(), crowded());
}

#[cfg(feature = "png")]
#[test]
fn a_png_has_the_scenes_squares_strokes_and_letters() {
    let count = |scene: &Scene, Colour(red, green, blue): Colour| {
        let pixmap = tiny_skia::Pixmap::decode_png(&scene.to_png().unwrap()).unwrap();
        pixmap.data().chunks(4).filter(|&pixel| pixel == [red, green, blue, 255]).count()
    };
    let mut scene = Scene::new(vec![vec![Square::ground(GREEN, '.')]]);
    assert_eq!(count(&scene, GREEN), 32 * 32);
    scene.strokes.push(Stroke::new(vec![(0.5, 0.5)], ALARM, 0.5));
    assert!((150..=201).contains(&count(&scene, ALARM)), "a disc of radius 8");
    let lettered = |glyph| count(&Scene::new(vec![vec![Square::lettered(GREEN, glyph)]]), GREEN);
    assert!(lettered('#') < lettered('.') && lettered('.') < lettered(' '));

    assert!(crowded().to_png().is_ok());
    assert!(Scene::new(vec![Vec::new(); 100_000]).to_png().is_err());
}

#[test]
fn coordinates_and_marks_are_in_pictures_and_in_colour_but_not_in_plain_text() {
    let square = Square::lettered(GREEN, 'a');
    let bare = Scene::new(vec![vec![square; 12]]);
    let mut scene = bare.clone().with_coordinates();
    scene.rows[0][3] = square.with_mark(true);
    assert_eq!(scene.to_lines(false), bare.to_lines(false));
    let lines = scene.to_lines(true);
    assert!(lines[0].starts_with("    0 1 2") && lines[1].starts_with("  0 "), "{lines:?}");
    assert_eq!(lines[1].matches("a*").count(), 1);
    let has = |text: &str| [&scene, &bare].map(|it| it.to_svg().contains(text));
    assert_eq!([has(">11<"), has("<polyline")], [[true, false]; 2]);
}
