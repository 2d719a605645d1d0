//! Reads pictures back as a viewer would.

use std::io::Cursor;

use clothesline::view::picture::Picture;

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

/// One image for a PNG, and each frame as it is shown for a GIF.
pub fn frames(picture: &Picture) -> Vec<Image> {
    if picture.file_name.ends_with(".gif") {
        gif(&picture.bytes)
    } else {
        vec![png(&picture.bytes)]
    }
}

fn png(bytes: &[u8]) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![[0; 3]; reader.output_buffer_size().unwrap() / 3];
    let width = reader.next_frame(pixels.as_flattened_mut()).unwrap().width as usize;
    Image { width, pixels }
}

fn gif(bytes: &[u8]) -> Vec<Image> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let palette: Vec<[u8; 3]> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let width = usize::from(decoder.width());
    let mut screen = Image { width, pixels: vec![[0; 3]; width * usize::from(decoder.height())] };
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            let shown = &mut screen.pixels[y * width + usize::from(frame.left)..];
            let clear = frame.transparent.unwrap();
            for (pixel, &index) in shown.iter_mut().zip(row).filter(|(_, index)| **index != clear) {
                *pixel = palette[usize::from(index)];
            }
        }
        frames.push(screen.clone());
    }
    frames
}
