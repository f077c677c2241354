//! The templates that every report shares.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::text::printable;

const STYLE: &str = "body{font:15px/1.5 sans-serif;max-width:60em;margin:2em auto;padding:0 1em}\
                     table{border-collapse:collapse}svg{width:100%;height:auto}\
                     td,th{border-bottom:1px solid #ccc;padding:.2em .8em;text-align:left;\
                     vertical-align:top}pre{background:#f4f4f4;padding:.6em;overflow-x:auto}";

/// A whole document.
pub fn page(title: &str, sections: &[Markup]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            title { (title) }
            style { (PreEscaped(STYLE)) }
            h1 { (title) }
            @for section in sections { "\n" (section) }
        }
    };
    printable(&page.into_string()) + "\n"
}

/// A heading, a paragraph, and what they introduce.
pub fn section(title: &str, text: &str, parts: &[Markup]) -> Markup {
    html! { h2 { (title) } p { (text) } @for part in parts { (part) } }
}

/// A list with bullets.
pub fn list(items: impl Iterator<Item = String>) -> Markup {
    html! { ul { @for item in items { li { (item) } } } }
}

/// A table with a row of heads.
pub fn table(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Markup {
    html! {
        table {
            tr { @for head in heads { th { (head) } } }
            @for row in rows { tr { @for cell in row { td { (cell) } } } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::bars;

    #[test]
    fn text_stays_text_wherever_it_is_put() {
        let text = "<b a=\"&\">\u{1b}";
        let rows = [vec![text.to_owned()]].into_iter();
        let chart = bars(&[text], &[(text.to_owned(), vec![0.5])]);
        let parts = [table(&[text], rows), list([text.to_owned()].into_iter()), chart];
        let html = page(text, &[section(text, text, &parts)]);
        assert_eq!(html.matches("&lt;b a=&quot;&amp;&quot;&gt;\\u001b").count(), 9);
        assert!(!html.contains("<b "));
    }
}
