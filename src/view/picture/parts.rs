//! The pieces that give every picture the same look.

use super::paint::{Drawing, Ink, Shape, WIDTH, label};
use crate::basics::Seat;

pub const MARGIN: i32 = 12;
pub const RIGHT: i32 = WIDTH - 2 * MARGIN;
pub const BANNER: i32 = 56;
/// For the heads of columns.
pub const HEADING: u8 = 19;
/// The smallest size that a phone shows well.
pub const SMALL: u8 = 22;
pub const BODY: u8 = 25;
pub const LARGE: u8 = 34;
pub const HUGE: u8 = 52;
pub const BIB_RADIUS: u8 = 15;

/// The brand on its red flash, and a caption at the right.
pub fn banner(drawing: &mut Drawing, brand: &str) {
    drawing.block(0, 0, WIDTH, BANNER, Ink::PANEL);
    for (x, width, ink) in [(120, 300, Ink::RED), (283, 10, Ink::GOLD), (298, 5, Ink::WHITE)] {
        drawing.figure(x, BANNER / 2, Shape::Slant { width, height: BANNER as u8 }, ink);
    }
    drawing.write(20, BANNER / 2, label(brand, 30, Ink::WHITE).within(232));
}

pub fn caption(drawing: &mut Drawing, text: &str) {
    drawing.write(RIGHT, BANNER / 2, label(text, BODY, Ink::WHITE).right().within(376));
}

pub fn panel(drawing: &mut Drawing, top: i32, height: i32, ink: Ink) {
    drawing.block(MARGIN, top, WIDTH - 2 * MARGIN, height, ink);
}

/// A runner wears the same number and colour in every picture.
pub fn bib_number(seat: Seat) -> String {
    (seat.index() + 1).to_string()
}

pub fn bib(drawing: &mut Drawing, x: i32, y: i32, seat: Seat) {
    drawing.figure(x, y, Shape::Disc { radius: BIB_RADIUS }, Ink::bib(seat.index()));
    drawing.write(x, y, label(&bib_number(seat), SMALL, Ink::NIGHT).centred().within(24));
}

/// A bib with a rim, to stand out from whatever it crosses.
pub fn token(drawing: &mut Drawing, x: i32, y: i32, seat: Seat, rim: Ink) {
    drawing.figure(x, y, Shape::Disc { radius: BIB_RADIUS + 3 }, rim);
    bib(drawing, x, y, seat);
}

/// A bar that is `share` full, from 0 to 1. A sliver is never rounded away.
pub fn gauge(drawing: &mut Drawing, x: i32, y: i32, width: i32, share: f32, ink: Ink) {
    drawing.block(x, y - 6, width, 12, Ink::RULE);
    drawing.block(x, y - 6, (share.clamp(0.0, 1.0) * width as f32).ceil() as i32, 12, ink);
}

/// Green, amber or red, as what is left of something runs from 1 to 0.
pub fn warning(left: f32) -> Ink {
    match left {
        0.6.. => Ink::GREEN,
        0.3.. => Ink::AMBER,
        _ => Ink::ROSE,
    }
}

/// A finish line, two squares wide.
pub fn chequers(drawing: &mut Drawing, x: i32, top: i32, height: i32) {
    const SQUARE: i32 = 7;
    drawing.block(x - SQUARE, top, 2 * SQUARE, height, Ink::WHITE);
    for (row, down) in (0..height).step_by(SQUARE as usize).enumerate() {
        let left = x - SQUARE * (row % 2) as i32;
        drawing.block(left, top + down, SQUARE, SQUARE.min(height - down), Ink::NIGHT);
    }
}

/// Where a results card's rows begin, below its [`headline`].
pub const HEADLINE_END: i32 = BANNER + 144;

/// The top of a results card: a kicker, the winner in large type, and a line below.
pub fn headline(drawing: &mut Drawing, kicker: &str, winner: &str, detail: &str) {
    let top = BANNER + MARGIN;
    panel(drawing, top, 124, Ink::GOLD);
    drawing.figure(76, top + 62, Shape::Burst { radius: 52 }, Ink::NIGHT);
    drawing.write(76, top + 62, label("★", HUGE, Ink::GOLD).centred());
    let room = RIGHT - 144;
    drawing.write(144, top + 21, label(kicker, SMALL, Ink::TRACK).within(room));
    let size = if winner.chars().count() > 20 { LARGE } else { 46 };
    drawing.write(144, top + 59, label(winner, size, Ink::NIGHT).within(room));
    drawing.write(144, top + 101, label(detail, BODY, Ink::NIGHT).within(room));
}
