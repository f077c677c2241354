//! `pocketlud ggp`

use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result};
use pocketlud_ggp::{Options, serve};
use serde_json::json;

use crate::flags::{ReportFlags, parse_seconds};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = 9147)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in every computer that can reach this one
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The name that the referee is told
    #[arg(long, default_value = "pocketlud", value_parser = parse_name)]
    name: String,
    /// Answer so long before a clock runs out, but use at least half of it
    #[arg(long, value_name = "SECONDS", default_value_t = 0.5, value_parser = parse_seconds)]
    margin: f64,
    /// Split each search among so many threads
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// Be ready at once, and learn nothing during the start clock
    #[arg(long)]
    no_learning: bool,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let listener = TcpListener::bind((args.host, args.port))
        .with_context(|| format!("cannot listen on port {} of {}", args.port, args.host))?;
    let address = listener.local_addr()?;
    let text = format!("waiting for matches at {address} until you press Ctrl+C");
    args.report.print(&json!({ "host": address.ip(), "port": address.port() }), text)?;
    let options = Options {
        name: args.name.clone(),
        margin: Duration::from_secs_f64(args.margin),
        threads: args.threads,
        learns: !args.no_learning,
        seed: args.report.seed,
    };
    serve(listener, options).iter().for_each(terminal::note);
    Ok(())
}

fn parse_name(name: &str) -> Result<String, &'static str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    let is_word = !name.is_empty() && name.chars().all(is_plain);
    is_word.then(|| name.into()).ok_or("give one word of letters, digits, `-`, `_` and `.`")
}
