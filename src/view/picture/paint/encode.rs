use std::borrow::Cow;

use super::Drawing;
use super::canvas::{Canvas, ROW};
use super::ink::PALETTE;
use crate::view::picture::PictureError;

/// A palette index that no ink or shade uses.
const UNCHANGED: u8 = u8::MAX;

impl Drawing {
    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let canvas = self.canvas();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, ROW as u32, canvas.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.as_flattened());
        encoder.set_compression(png::Compression::Fast);
        // The fast setting packs only runs of zeros, which is what a row like the last becomes.
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&canvas.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// A looping animation. Each frame is painted over `stage` and shown for so many hundredths of a second.
pub fn gif(
    stage: &Drawing,
    frames: impl Iterator<Item = (Drawing, u16)>,
) -> Result<Vec<u8>, PictureError> {
    let stage = stage.canvas();
    let mut palette = PALETTE.clone();
    palette.resize(usize::from(UNCHANGED) + 1, [0; 3]);
    let mut encoder =
        gif::Encoder::new(Vec::new(), ROW as u16, stage.height() as u16, palette.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = Canvas { pixels: vec![UNCHANGED; stage.pixels.len()] };
    for (drawing, delay) in frames {
        let next = drawing.canvas_over(&stage.pixels);
        encoder.write_frame(&gif::Frame { delay, ..difference(&shown, &next) })?;
        shown = next;
    }
    Ok(encoder.into_inner()?)
}

/// The box around what changed, and transparent wherever nothing did.
fn difference(before: &Canvas, after: &Canvas) -> gif::Frame<'static> {
    /// Columns are compared this many at a time.
    const STEP: usize = 16;
    let rows = || before.pixels.chunks_exact(ROW).zip(after.pixels.chunks_exact(ROW));
    let mut changed: Option<[usize; 4]> = None;
    for (y, (old, new)) in rows().enumerate().filter(|(_, (old, new))| old != new) {
        let steps = old.as_chunks::<STEP>().0.iter().zip(new.as_chunks::<STEP>().0);
        let first = steps.clone().position(|(old, new)| old != new).unwrap_or(0);
        let last = steps.clone().rposition(|(old, new)| old != new).unwrap_or(0);
        let [left, right, top, _] = changed.unwrap_or([ROW, 0, y, y]);
        changed = Some([left.min(first * STEP), right.max((last + 1) * STEP), top, y + 1]);
    }
    let [left, right, top, bottom] = changed.unwrap_or([0, 1, 0, 1]);
    let mut pixels = Vec::with_capacity((right - left) * (bottom - top));
    for (old, new) in rows().take(bottom).skip(top) {
        let pairs = old[left..right].iter().zip(&new[left..right]);
        pixels.extend(pairs.map(|(old, &new)| if *old == new { UNCHANGED } else { new }));
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: (bottom - top) as u16,
        transparent: Some(UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: Cow::Owned(pixels),
        ..gif::Frame::default()
    }
}
