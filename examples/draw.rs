//! Draws a hollow cube level by level: `cargo run --example draw [FILE.png]`.

use gridsmith_draw::{Colour, PAPER, Panel, Scene, Square};

const SIDE: usize = 5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let wall = Square::lettered(Colour(0xb8, 0xbc, 0xc2), '#');
    let core = Square::lettered(Colour(0xf2, 0x6b, 0x5b), 'o').with_gauge(Some(0.75));
    let square = |position: [usize; 3]| match position {
        _ if position.iter().any(|&step| step == 0 || step == SIDE - 1) => wall,
        _ if position == [SIDE / 2; 3] => core,
        _ => Square::ground(PAPER, '.'),
    };
    let level = |z| (0..SIDE).map(|y| (0..SIDE).map(|x| square([x, y, z])).collect()).collect();

    let mut scene = Scene::default().with_legend([(wall, "Wall".into()), (core, "Core".into())]);
    scene.panels = (0..SIDE).map(|z| Panel::new(format!("Level {z}"), level(z))).collect();
    scene.captions.push("A hollow cube.".into());
    println!("{scene}");
    if let Some(path) = std::env::args().nth(1) {
        std::fs::write(path, scene.to_png()?)?;
    }
    Ok(())
}
