//! The pictures: how they look, what they say, and that no game or name breaks them.

mod decode;
mod fidelity;
mod games;
mod gauntlet;
mod names;
mod race;
mod readme;
mod scenes;
mod snapshots;
mod svg;

use clothesline::view::picture::Picture;

#[track_caller]
fn assert_postable(picture: &Picture) {
    assert!((1..=1024).contains(&picture.alt.encode_utf16().count()), "{}", picture.alt);
    assert!(picture.bytes.len() < 2 << 20);
    let signature: &[u8] = if picture.file_name.ends_with(".gif") { b"GIF89a" } else { b"\x89PNG" };
    assert!(picture.bytes.starts_with(signature));
}
