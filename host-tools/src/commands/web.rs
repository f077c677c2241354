//! `pocketlud web`

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use crate::site::{self, Site};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// Write the site into this folder, for any static host, and serve nothing
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The port to serve on. A browser keeps saves and drafts for each port
    #[arg(long, default_value_t = 8173, conflicts_with = "output")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let say = |json, text| terminal::print(if args.json { format!("{json}") } else { text });
    if let Some(folder) = &args.output {
        site::check_destination(folder)?;
        Site::build()?.copy_to(folder)?;
        let folder = folder.display().to_string();
        return Ok(say(json!({ "folder": folder }), format!("the site is in {folder}"))?);
    }
    // Before the minutes of building.
    TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).with_context(|| {
        format!("cannot serve on port {}; choose another with --port", args.port)
    })?;
    let (site, url) = (Site::build()?, format!("http://{}:{}/", Ipv4Addr::LOCALHOST, args.port));
    say(json!({ "url": url }), format!("serving {url} until you press Ctrl+C"))?;
    site.serve(args.port)
}
