//! What charts are drawn on.

use plotters::prelude::SVGBackend;
use plotters_backend::{
    BackendColor, BackendCoord as Point, BackendStyle as Style, BackendTextStyle as TextStyle,
    DrawingBackend, DrawingErrorKind,
};

pub type Drawn<T = ()> = Result<T, DrawingErrorKind<std::io::Error>>;

/// SVG that estimates the size of text itself. In a browser plotters would ask the document, and a
/// worker has none.
pub struct Canvas<'a>(pub SVGBackend<'a>);

impl DrawingBackend for Canvas<'_> {
    type ErrorType = std::io::Error;

    fn estimate_text_size<S: TextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        let (letters, size) = (text.chars().count() as f64, style.size());
        Ok(((0.45 * size * letters) as u32, (0.8 * size) as u32))
    }

    fn get_size(&self) -> (u32, u32) {
        self.0.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.0.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.0.present()
    }

    fn draw_pixel(&mut self, point: Point, colour: BackendColor) -> Drawn {
        self.0.draw_pixel(point, colour)
    }

    fn draw_line<S: Style>(&mut self, from: Point, to: Point, style: &S) -> Drawn {
        self.0.draw_line(from, to, style)
    }

    fn draw_rect<S: Style>(&mut self, from: Point, to: Point, style: &S, fill: bool) -> Drawn {
        self.0.draw_rect(from, to, style, fill)
    }

    fn draw_path<S: Style, I: IntoIterator<Item = Point>>(&mut self, path: I, style: &S) -> Drawn {
        self.0.draw_path(path, style)
    }

    fn draw_circle<S: Style>(&mut self, at: Point, radius: u32, style: &S, fill: bool) -> Drawn {
        self.0.draw_circle(at, radius, style, fill)
    }

    fn draw_text<S: TextStyle>(&mut self, text: &str, style: &S, at: Point) -> Drawn {
        self.0.draw_text(text, style, at)
    }
}
