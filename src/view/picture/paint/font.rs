//! Shapes a line of text in the embedded font, with GNU Unifont's bitmaps for what that lacks.

use std::sync::{Arc, LazyLock};

use harfrust::{Buffer, ClusterLevel, Direction, Font, ShapeOptions, ShapePlan, ShaperFont};
use skrifa::MetadataProvider;
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use tiny_skia::{Path, PathBuilder, Rect};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unifont_bitmap::Unifont;

use super::cache::Cache;

/// Font units to the em.
pub const EM: i32 = 2048;
pub const CAP_HEIGHT: i32 = 1493;
/// One pixel of a 16 by 16 bitmap.
const DOT: i32 = EM / 15;
/// Marks stacked farther than this from the line would run into the next row.
const HIGHEST_MARK: i32 = EM / 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Glyph {
    Outline(u32),
    Bitmap([u16; 16]),
}

/// Glyphs from left to right, each with its place in font units.
#[derive(Debug, Default)]
pub struct Line {
    pub text: String,
    pub glyphs: Vec<(Glyph, i32, i32)>,
    pub width: i32,
}

fn face() -> &'static [u8] {
    dejavu::sans_condensed::bold()
}

#[expect(clippy::expect_used, reason = "the font is embedded, and every picture test loads it")]
static FONT: LazyLock<Font> = LazyLock::new(|| Font::new(face(), 0).expect("a TrueType font"));

pub fn line(text: &str) -> Arc<Line> {
    static LINES: LazyLock<Cache<String, Line>> = LazyLock::new(|| Cache::new(512));
    LINES.get(text, || {
        let mut line = Line { text: text.to_owned(), ..Line::default() };
        if text.is_empty() {
            return line;
        }
        let bidi = ParagraphBidiInfo::new(text, None);
        let (levels, runs) = bidi.visual_runs(0..text.len());
        for run in runs {
            let backwards = levels.get(run.start).is_some_and(Level::is_rtl);
            line.append(text.get(run).unwrap_or_default(), backwards);
        }
        line
    })
}

impl Line {
    fn append(&mut self, run: &str, backwards: bool) {
        let mut fallback: Option<Box<Unifont>> = None;
        let shaped = shape(run, backwards).unwrap_or_default();
        for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            if info.glyph_id != 0 {
                if place.y_offset.abs() <= HIGHEST_MARK {
                    let glyph = Glyph::Outline(info.glyph_id);
                    self.glyphs.push((glyph, self.width + place.x_offset, place.y_offset));
                }
                self.width += place.x_advance;
            } else if let Some(c) = run.get(info.cluster as usize..).and_then(|s| s.chars().next())
            {
                let unifont = fallback.get_or_insert_with(|| Box::new(Unifont::open()));
                self.append_bitmap(unifont, c, place.x_advance == 0);
            }
        }
    }

    fn append_bitmap(&mut self, unifont: &mut Unifont, c: char, combines: bool) {
        let bitmap = unifont.load_bitmap(c.into());
        let bytes_a_row = if bitmap.is_wide() { 2 } else { 1 };
        let mut rows = [0; 16];
        for (row, bytes) in rows.iter_mut().zip(bitmap.get_bytes().chunks(bytes_a_row)) {
            *row = u16::from_be_bytes([bytes[0], bytes.get(1).copied().unwrap_or(0)]);
        }
        let advance = (bytes_a_row as i32 * 8 + 1) * DOT;
        // A combining mark's bitmap is made to lie over the letter before it.
        self.width = if combines { self.width.max(advance) } else { self.width + advance };
        self.glyphs.push((Glyph::Bitmap(rows), self.width - advance, 0));
    }
}

fn shape(run: &str, backwards: bool) -> Option<Buffer> {
    type PlanKey = (Option<harfrust::Script>, Direction);
    static PLANS: LazyLock<Cache<PlanKey, ShapePlan>> = LazyLock::new(|| Cache::new(16));

    let direction = if backwards { Direction::RightToLeft } else { Direction::LeftToRight };
    let mut buffer = Buffer::new();
    buffer.push_str(run);
    buffer.set_direction(direction);
    // Each missing glyph must lead back to its own character.
    buffer.set_cluster_level(ClusterLevel::Characters);
    buffer.guess_segment_properties();
    let script = buffer.script();
    let plan =
        PLANS.get(&(script, direction), || ShapePlan::new(&FONT, direction, script, None, &[]));
    harfrust::shape(&ShaperFont::new(&FONT), &mut buffer, ShapeOptions::new().plan(Some(&plan)))
        .ok()?;
    Some(buffer)
}

impl Glyph {
    /// In font units, with y upwards. A space has none.
    pub fn outline(self) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        match self {
            Glyph::Outline(id) => {
                let outline = skrifa::FontRef::new(face()).ok()?.outline_glyphs().get(id.into())?;
                outline.draw(Size::unscaled(), &mut pen).ok()?;
            }
            Glyph::Bitmap(rows) => {
                let dot = DOT as f32;
                for (row, y) in rows.into_iter().zip((-2..14).rev()) {
                    for x in (0..16).filter(|x| row << x & 0x8000 != 0) {
                        // Widened, to match the bold letters beside it.
                        pen.0.push_rect(Rect::from_xywh(
                            x as f32 * dot,
                            y as f32 * dot,
                            dot * 1.4,
                            dot,
                        )?);
                    }
                }
            }
        }
        pen.0.finish()
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glyphs(text: &str) -> Vec<Glyph> {
        line(text).glyphs.iter().map(|&(glyph, ..)| glyph).collect()
    }

    #[test]
    fn hebrew_runs_from_right_to_left() {
        assert_eq!(glyphs("אב"), [glyphs("ב"), glyphs("א")].concat());
    }

    #[test]
    fn arabic_letters_join() {
        let joined = glyphs("بب");
        assert!(joined.iter().all(|glyph| matches!(glyph, Glyph::Outline(_))));
        assert!(!joined.contains(&glyphs("ب")[0]));
    }

    #[test]
    fn characters_that_the_font_lacks_each_get_their_own_bitmap() {
        let drawn = glyphs("龍虎한🔥🐉");
        assert!(drawn.iter().all(|glyph| matches!(glyph, Glyph::Bitmap(_))));
        assert_eq!(drawn.iter().collect::<std::collections::HashSet<_>>().len(), 5);
    }

    #[test]
    fn a_tower_of_marks_stays_in_its_row() {
        let tower = line(&format!("Z{}", "\u{301}\u{308}".repeat(15)));
        assert!(tower.glyphs.len() > 1);
        assert!(tower.glyphs.iter().all(|&(_, _, y)| y <= HIGHEST_MARK));
    }
}
