//! `pocketlud evaluate`

use anyhow::{Result, bail, ensure};
use pocketlud_agents::AgentKind;
use pocketlud_analysis::{Comparison, Effort, Error, Evaluation};
use pocketlud_catalog::{Catalog, Entry, Variant};
use serde_json::to_value;

use crate::batch::LeftOut;
use crate::flags::{AnalysisFlags, EffortFlags, load};
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game, the path of a description, or a game of your Ludii; several are compared
    #[arg(value_name = "GAME", required = true)]
    names: Vec<String>,
    /// Set side by side the games that are named, or one game's rulesets or the items of its option
    #[arg(long)]
    compare: bool,
    /// Compare the items of this option, such as "Board Size"
    #[arg(long, value_name = "OPTION", conflicts_with = "ruleset")]
    vary: Option<String>,
    #[command(flatten)]
    effort: EffortFlags,
    /// The search that plays; by default the winner of a short match of alpha-beta and grave
    #[arg(long)]
    agent: Option<AgentKind>,
    #[command(flatten)]
    shared: AnalysisFlags,
}

pub fn run(args: &Args) -> Result<()> {
    args.shared.files.check([])?;
    let mut left_out = LeftOut::default();
    let mut entries = args.entries(&args.shared.ludii.catalog()?, &mut left_out)?;
    let (agent, seed) = (args.agent, args.shared.report.seed);
    let effort = Effort { agent, ..args.effort.effort(seed) };
    if let ([(name, entry)], true) = (&entries[..], left_out.is_empty()) {
        let game = entry.compiled.game();
        let evaluation = progress::in_shares(|done| Evaluation::of(name, game, &effort, done))?;
        args.shared.files.write_html(|| evaluation.html(&entry.compiled))?;
        return args.shared.report.print(&to_value(&evaluation)?, evaluation);
    }
    // The games share their players, who are chosen again without one that breaks off.
    let comparison = loop {
        let games = entries.iter().map(|(label, entry)| (label.as_str(), entry.compiled.game()));
        let games = Vec::from_iter(games);
        match progress::in_shares(|done| Comparison::of(&games, &effort, done)) {
            Err(Error::Play { game, cause }) if entries.len() > 1 => {
                entries.retain(|(label, _)| *label != game);
                left_out.add(game, cause.into());
            }
            comparison => break comparison?,
        }
    };
    let games = Vec::from_iter(entries.iter().map(|(_, entry)| &entry.compiled));
    args.shared.files.write_html(|| comparison.html(&games))?;
    let mut json = to_value(&comparison)?;
    json["left_out"] = to_value(&left_out)?;
    args.shared.report.print(&json, format!("{left_out}{comparison}"))
}

impl Args {
    /// The rule sets to play, each with what tells it from the others.
    fn entries(&self, catalog: &Catalog, left_out: &mut LeftOut) -> Result<Vec<(String, Entry)>> {
        let (asked, is_alone) = (self.shared.variant.variant(), self.names.len() == 1);
        let named = self
            .names
            .iter()
            .map(|name| (name, load(catalog, name, &asked).map(|entry| (name.clone(), entry))));
        let mut entries = left_out.sift(named)?;
        if self.vary.is_none() && !(self.compare && is_alone) {
            if is_alone {
                entries[0].0 = entries[0].1.info.title.clone();
            }
            return Ok(entries);
        }
        let mut variants = Vec::new();
        for (name, entry) in entries {
            for (label, variant) in self.variants(&entry, &asked)? {
                let label = if is_alone { label } else { format!("{name}, {label}") };
                variants
                    .push((label.clone(), load(catalog, &name, &variant).map(|it| (label, it))));
            }
        }
        left_out.sift(variants)
    }

    fn variants(&self, entry: &Entry, asked: &Variant) -> Result<Vec<(String, Variant)>> {
        let (description, file) = (entry.compiled.description(), entry.source.name());
        // Ludii also lists rulesets that are known only by name.
        let rulesets = description.rulesets().iter().filter(|ruleset| !ruleset.options.is_empty());
        if self.vary.is_none() && rulesets.clone().count() > 1 {
            let variant = |name: &String| Variant { ruleset: Some(name.clone()), ..asked.clone() };
            let label = |name: &str| name.trim_start_matches("Ruleset/").to_owned();
            return Ok(rulesets.map(|set| (label(&set.name), variant(&set.name))).collect());
        }
        let options = description.options();
        ensure!(
            !options.is_empty(),
            "{file}: it has no variants\nhelp: name a game to compare it with"
        );
        let is_meant =
            |name: &str| self.vary.as_ref().is_none_or(|vary| vary.eq_ignore_ascii_case(name));
        let [option] = Vec::from_iter(options.iter().filter(|option| is_meant(&option.name)))[..]
        else {
            let names = Vec::from_iter(options.iter().map(|option| option.name.as_str()));
            bail!("{file}: choose the option to compare with --vary: `{}`", names.join("`, `"));
        };
        let settings = option.items.iter().map(|item| format!("{}/{}", option.name, item.name));
        let variant = |setting: String| {
            let mut variant = asked.clone();
            variant.options.push(setting.clone());
            (setting, variant)
        };
        Ok(settings.map(variant).collect())
    }
}
