//! `pocketlud grammar`

use anyhow::{Result, anyhow};
use pocketlud_compiler::grammar;
use serde_json::json;

use crate::flags::ReportFlags;

#[derive(clap::Args)]
pub struct Args {
    /// Explain only this ludeme, type, keyword or label, with examples: `sow`, `move Step`, `region`
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    if args.words.is_empty() {
        return args.report.print(&json!({ "grammar": grammar().to_string() }), grammar());
    }
    let article = grammar().look_up(&args.words.join(" ")).map_err(|error| anyhow!(error))?;
    let ludemes = Vec::from_iter(article.ludemes.iter().map(|it| {
        json!({ "signature": it.signature, "type": it.yields, "doc": it.doc, "example": it.example() })
    }));
    let json =
        json!({ "grammar": article.to_string(), "takes": article.takes, "ludemes": ludemes });
    args.report.print(&json, article)
}
