//! The little HTML and SVG that pocketlud's reports need. A page uses no other file and no script.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A parameter named `body`, `sections` or `shapes` is markup. Every other is plain text, and is
//! escaped here. [`text`] does the same for terminals and spreadsheets.

pub mod text;

/// Colours that readers with any common colour blindness can tell apart.
pub const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

const STYLE: &str = "body{font:15px/1.5 sans-serif;max-width:60em;margin:2em auto;padding:0 1em}\
                     table{border-collapse:collapse}svg{width:100%}\
                     td,th{border-bottom:1px solid #ccc;padding:.2em .8em;text-align:left;\
                     vertical-align:top}pre{background:#f4f4f4;padding:.6em;overflow-x:auto}";

/// Text as it must be written in an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let is_barred_from_xml =
        |c: char| c.is_control() && c != '\n' || "\u{fffe}\u{ffff}".contains(c);
    let text = text.replace(is_barred_from_xml, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A whole document.
pub fn page(title: &str, sections: &[String]) -> String {
    let title = escape(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>{STYLE}</style>\n<h1>{title}</h1>\n{}</html>\n",
        sections.concat()
    )
}

/// A heading, a paragraph, and what they introduce.
pub fn section(title: &str, text: &str, body: &str) -> String {
    format!("<h2>{}</h2>\n{}{body}\n", escape(title), element("p", text))
}

/// One element that holds only text, such as a `pre`.
pub fn element(tag: &'static str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape(text))
}

/// A list with bullets.
pub fn list(items: impl Iterator<Item = String>) -> String {
    format!("<ul>\n{}</ul>\n", items.map(|item| element("li", &item)).collect::<String>())
}

/// A table with a row of heads.
pub fn table(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let cell = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", escape(text));
    let row = |cells: String| format!("<tr>{cells}</tr>\n");
    let body: String =
        rows.map(|cells| row(cells.iter().map(|text| cell("td", text)).collect())).collect();
    format!("<table>\n{}{body}</table>", row(heads.iter().map(|text| cell("th", text)).collect()))
}

/// A picture with a small margin round it, for a page or a file of its own.
pub fn svg(width: f64, height: f64, shapes: &[String]) -> String {
    let (width, height) = (width + 20.0, height + 20.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-10 -10 {width} {height}\" \
         font-family=\"sans-serif\" style=\"background:#fff\">\n{}\n</svg>\n",
        shapes.join("\n")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_wherever_it_is_put() {
        let text = "<b a=\"&\">\u{1b}";
        let rows = [vec![text.to_owned()]].into_iter();
        let body = table(&[text], rows) + &list([text.to_owned()].into_iter());
        let html = page(text, &[section(text, text, &body)]);
        assert_eq!(html.matches("&lt;b a=&quot;&amp;&quot;&gt; ").count(), 7);
        assert!(!html.contains("<b "));
    }
}
