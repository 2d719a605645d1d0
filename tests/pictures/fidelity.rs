//! The fast canvas against an independent renderer.

use clothesline::view::picture::Still;

use crate::scenes::{self, USUAL};
use crate::{decode, svg};

fn pixels_unlike_resvg(scene: &impl Still) -> usize {
    let ours = decode::frames(&scene.picture().unwrap()).remove(0);
    let theirs = svg::render(&svg::write(&scene.drawing()));
    assert_eq!(ours.pixels.len(), theirs.pixels().len());
    // Glyphs snap to whole pixels here, which may move an edge by half of one.
    let unlike = |(a, b): &(&[u8; 3], &[u8; 4])| (0..3).any(|c| a[c].abs_diff(b[c]) > 170);
    ours.pixels.iter().zip(theirs.data().as_chunks().0).filter(unlike).count()
}

#[test]
fn the_boards_look_as_resvg_would_draw_them() {
    let gauntlet = scenes::gauntlet_board(&USUAL, &["Bullwhip +1"]);
    let unlike = [pixels_unlike_resvg(&scenes::usual_race()), pixels_unlike_resvg(&gauntlet)];
    assert!(unlike.iter().all(|&pixels| pixels < 20), "{unlike:?}");
}
