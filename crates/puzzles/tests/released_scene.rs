//! Every item that release 0.1.0 had in `scene`, by its released path. They are re-exports, which
//! cargo-semver-checks cannot follow.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridsmith_puzzles::scene::{
    ALARM, Axis, Colour, FAINT, INK, Label, PALETTE, PAPER, Plot, Scene, Series, Square, Stroke,
    Style,
};

fn plain<T>()
where
    T: Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
{
}
fn copied<T: Copy>() {}
fn exact<T: Eq>() {}

#[test]
fn the_released_items_have_their_paths_fields_and_traits() {
    let _ = [plain::<Scene>, plain::<Square>, plain::<Stroke>, plain::<Label>, plain::<Style>];
    let _ = [plain::<Colour>, plain::<Plot>, plain::<Axis>, plain::<Series>];
    let _ = [copied::<Colour>, copied::<Style>, copied::<Square>, exact::<Colour>, exact::<Style>];
    let _ = |it: Stroke| -> (Vec<(f32, f32)>, Colour, f32) { (it.points, it.colour, it.width) };
    let _ = |it: Label| -> ((f32, f32), String, f32) { (it.at, it.text, it.width) };
    let _ = |it: Square| -> (Colour, u8, Option<f64>, bool) {
        (it.ink, it.salience, it.gauge, it.is_alarm)
    };
    let _ = |it: Scene| -> (Vec<Stroke>, Vec<Label>) { (it.strokes, it.labels) };
    let _: ([Colour; 8], [Colour; 3]) = (PALETTE, [INK, FAINT, ALARM]);
    let _ = (Plot::default(), Axis::default(), Series::default(), Style::Lines);

    let square = Square::lettered(Colour(255, 255, 255), 'a').followed_by('b');
    assert_eq!(
        (square.fill, square.glyph, square.plain, square.second),
        (PAPER, Some('a'), 'a', Some('b'))
    );
    let mut scene = Scene::default();
    scene.captions.push(String::new());
    scene.rows.push(vec![square]);
    scene.legend.push((Square::ground(PAPER, '.'), String::new()));
    scene.plots.push(Plot::new("x", "y", vec![Series::new("line", vec![(0.0_f64, 1.0)])]));
    let Plot { x, y, series, .. } = &scene.plots[0];
    assert_eq!((&*x.label, y.is_logarithmic, scene.style), ("x", false, Style::Parts));
    assert_eq!((&*series[0].name, series[0].points.len()), ("line", 1));
}
