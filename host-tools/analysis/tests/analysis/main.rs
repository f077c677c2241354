//! The analyses, on the games of `tests/games/` and the bundled ones.

mod evaluating;
mod grafting;
mod mapping;
mod reconstructing;
mod relating;

use std::sync::LazyLock;

use pocketlud_analysis::Known;
use pocketlud_catalog::Catalog;

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::default);
static BUNDLED: LazyLock<Known> = LazyLock::new(|| Known::read(&CATALOG));

/// A name that means something in HTML, SVG, Newick and a spreadsheet.
const AWKWARD: &str = "=1+(2,3);<script>&'x'";

fn assert_is_only_text(markup: &str) {
    assert!(markup.contains("&lt;script&gt;&amp;") && !markup.contains("<script"), "{markup}");
}
