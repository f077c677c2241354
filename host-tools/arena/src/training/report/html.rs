//! The little HTML that the report needs.

const STYLE: &str = "body{font:15px/1.5 sans-serif;max-width:60em;margin:2em auto;padding:0 1em}\
                     table{border-collapse:collapse}svg{width:100%}\
                     td,th{border-bottom:1px solid #ccc;padding:.2em .8em;text-align:left}";

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn page(title: &str, sections: &[String]) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>{STYLE}</style>\n<h1>{title}</h1>\n{}</html>\n",
        sections.concat()
    )
}

/// `text` is plain, and `body` is HTML.
pub(super) fn section(title: &str, text: &str, body: &str) -> String {
    format!("<h2>{title}</h2>\n<p>{}</p>\n{body}\n", escape(text))
}

pub(super) fn table(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let cell = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", escape(text));
    let row = |cells: String| format!("<tr>{cells}</tr>\n");
    let body: String =
        rows.map(|cells| row(cells.iter().map(|text| cell("td", text)).collect())).collect();
    format!("<table>\n{}{body}</table>", row(heads.iter().map(|text| cell("th", text)).collect()))
}
