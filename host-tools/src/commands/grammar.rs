//! `pocketlud grammar`

use anyhow::Result;
use serde_json::json;

use crate::flags::ReportFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let grammar = pocketlud_compiler::grammar().to_string();
    args.report.print(&json!({ "grammar": grammar }), &grammar)
}
