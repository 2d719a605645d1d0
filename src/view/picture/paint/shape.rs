//! Outlines, and the coverage that tiny-skia makes of them.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

use super::cache::Cache;
use super::font::{EM, Glyph};
use super::ink::FULL;

/// A small figure that is used again and again. All but glyphs are centred on their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Disc {
        radius: u8,
    },
    Burst {
        radius: u8,
    },
    Drop {
        radius: u8,
    },
    /// A pictogram about 44 pixels high.
    Sprinter,
    /// A parallelogram that leans forward.
    Slant {
        width: u16,
        height: u8,
    },
    Glyph {
        glyph: Glyph,
        size: u8,
        percent_wide: u8,
    },
}

impl Shape {
    pub fn outline(self) -> Option<Path> {
        match self {
            Shape::Disc { radius } => PathBuilder::from_circle(0.0, 0.0, radius.into()),
            Shape::Burst { radius } => polygon((0..18u8).map(|corner| {
                let reach = f32::from(radius) * if corner % 2 == 0 { 1.0 } else { 0.66 };
                let (sin, cos) = (f32::from(corner) * PI / 9.0).sin_cos();
                (reach * sin, -reach * cos)
            })),
            Shape::Drop { radius } => {
                let r = f32::from(radius);
                let mut path = PathBuilder::new();
                path.move_to(0.0, -r);
                path.cubic_to(r * 0.5, -r * 0.1, r * 1.3, r, 0.0, r);
                path.cubic_to(-r * 1.3, r, -r * 0.5, -r * 0.1, 0.0, -r);
                path.finish()
            }
            Shape::Sprinter => {
                let arms = [(-15.0, -2.0), (-8.0, -10.0), (4.0, -9.0), (10.0, 0.0), (18.0, -3.0)];
                let front = [(3.0, -8.0), (-2.0, 4.0), (8.0, 10.0), (4.0, 20.0)];
                let back = [(-2.0, 4.0), (-7.0, 13.0), (-18.0, 13.0)];
                let mut path = PathBuilder::new();
                path.push_circle(8.0, -18.0, 5.0);
                for limb in [&arms[..], &front, &back] {
                    path.push_path(&stroke(limb.iter().copied(), 5.0)?);
                }
                path.finish()
            }
            Shape::Slant { width, height } => {
                let (x, y) = (f32::from(width) / 2.0, f32::from(height) / 2.0);
                let lean = y / 4.0;
                polygon([(lean - x, -y), (x + lean, -y), (x - lean, y), (-x - lean, y)])
            }
            Shape::Glyph { glyph, size, percent_wide } => {
                let scale = f32::from(size) / EM as f32;
                let across = scale * f32::from(percent_wide) / 100.0;
                glyph.outline()?.transform(Transform::from_scale(across, -scale))
            }
        }
    }

    pub(super) fn stamp(self) -> Arc<Stamp> {
        static STAMPS: LazyLock<Cache<Shape, Stamp>> = LazyLock::new(|| Cache::new(1536));
        STAMPS.get(&self, || self.outline().as_ref().and_then(Stamp::of).unwrap_or_default())
    }
}

fn through(points: impl IntoIterator<Item = (f32, f32)>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

fn polygon(corners: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    let mut path = through(corners);
    path.close();
    path.finish()
}

/// The outline of a thick line.
pub fn stroke(points: impl IntoIterator<Item = (f32, f32)>, width: f32) -> Option<Path> {
    let pen =
        Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    through(points).finish()?.stroke(&pen, 1.0)
}

/// Two straights joined by half circles around `left` and `right`.
pub fn stadium(left: f32, right: f32, y: f32, radius: f32) -> Option<Path> {
    stroke([(left, y), (right, y)], radius * 2.0)
}

/// How much of each pixel an outline covers, from 0 to [`FULL`].
#[derive(Debug, Default)]
pub struct Stamp {
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub coverage: Vec<u8>,
}

impl Stamp {
    pub fn of(outline: &Path) -> Option<Stamp> {
        let bounds = outline.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let to_corner = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(outline, FillRule::Winding, true, to_corner);
        let mut coverage = mask.take();
        for alpha in &mut coverage {
            *alpha = ((u16::from(*alpha) * u16::from(FULL) + 128) >> 8) as u8;
        }
        Some(Stamp { left: bounds.x(), top: bounds.y(), width: bounds.width() as usize, coverage })
    }
}
