//! The plain route to the same picture: write it as SVG, then have resvg parse and draw that.

use clothesline::view::picture::paint::{Drawing, Ink, Mark};
use resvg::tiny_skia::{Path, PathSegment, Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

struct EmbeddedFont;

impl FontResolver for EmbeddedFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans_condensed::bold(), 0))
    }
}

pub fn render(svg: &str) -> Pixmap {
    let resolvers = Resolvers { font: &EmbeddedFont, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    pixmap
}

pub fn write(drawing: &Drawing) -> String {
    let (width, height) = drawing.size();
    let ground = Mark::Block { x: 0, y: 0, width, height, ink: Ink::NIGHT };
    let marks: String = [&ground].into_iter().chain(drawing.marks()).map(element).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{marks}</svg>"#
    )
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Block { x, y, width, height, ink } => {
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {}/>"#, fill(*ink))
        }
        Mark::Figure { x, y, shape, ink } => {
            let data = data(&shape.outline().unwrap());
            format!(r#"<path transform="translate({x} {y})" d="{data}" {}/>"#, fill(*ink))
        }
        Mark::Outline { path, ink } => format!(r#"<path d="{}" {}/>"#, data(path), fill(*ink)),
        Mark::Text(text) => format!(
            r#"<text transform="translate({} {}) scale({} 1)" font-size="{}" {}>{}</text>"#,
            text.left,
            text.baseline,
            f32::from(text.percent_wide) / 100.0,
            text.size,
            fill(text.ink),
            text.as_str().replace('&', "&amp;").replace('<', "&lt;"),
        ),
    }
}

fn fill(ink: Ink) -> String {
    format!(r##"fill="#{}""##, hex::encode(ink.rgb()))
}

fn data(path: &Path) -> String {
    let command = |segment: PathSegment| match segment {
        PathSegment::MoveTo(to) => format!("M{} {}", to.x, to.y),
        PathSegment::LineTo(to) => format!("L{} {}", to.x, to.y),
        PathSegment::QuadTo(a, to) => format!("Q{} {} {} {}", a.x, a.y, to.x, to.y),
        PathSegment::CubicTo(a, b, to) => {
            format!("C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, to.x, to.y)
        }
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(command).collect()
}
