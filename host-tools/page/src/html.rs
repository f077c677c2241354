//! The templates that every report shares.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::text::printable;

const STYLE: &str = include_str!("style.css");

/// A whole document.
pub fn page(title: &str, sections: &[Markup]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width";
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

/// Pictures side by side, each with its caption.
pub fn figures(pictures: &[(String, Markup)]) -> Markup {
    html! {
        div.figures {
            @for (caption, picture) in pictures { figure { (picture) figcaption { (caption) } } }
        }
    }
}

/// Pictures to step through, once in a page. Radio buttons need no script, and take the arrow keys.
pub fn slides(pictures: &[(String, Markup)]) -> Markup {
    let last = pictures.len().saturating_sub(1);
    html! {
        div.slides role="radiogroup" aria-label="Steps" {
            @for (index, (caption, picture)) in pictures.iter().enumerate() {
                input type="radio" name="slide" id={ "slide" (index) } aria-label=(caption) checked[index == 0];
                @let steps = [("First", 0), ("Back", index.max(1) - 1), ("Next", last.min(index + 1)), ("Last", last)];
                figure {
                    figcaption {
                        @for (name, to) in steps { label for={ "slide" (to) } { (name) } }
                        p { (caption) }
                    }
                    (picture)
                }
            }
        }
    }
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
