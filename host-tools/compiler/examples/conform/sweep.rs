//! Compiling every description, with or without trials, finished or not.

use std::collections::BTreeMap;
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use pocketlud_compiler::{Settings, compile};
use pocketlud_language::{Description, Library, Report, Source, Variant};
use walkdir::WalkDir;

const PANIC: &str = "Panic";

/// Prints why each file or item of an option is refused, and says whether none caused a panic.
pub fn compile_all(
    folder: &Path,
    library: &Library,
    only: &[String],
) -> Result<bool, Box<dyn Error>> {
    let mut tally = BTreeMap::<_, usize>::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(folder)?.to_string_lossy();
        if !name.ends_with(".lud") || !crate::is_chosen(&name, only) {
            continue;
        }
        let source = Source::read(&path)?;
        for item in [None].into_iter().chain(other_items(&source, library).into_iter().map(Some)) {
            let variant = Variant { options: Vec::from_iter(item.clone()), ruleset: None };
            let settings = Settings { variant, ..Settings::default() };
            let outcome = catch_unwind(AssertUnwindSafe(|| compile(&source, library, &settings)));
            let refusal =
                |report: Report| (format!("{:?}", report.kind()), report.summary().to_owned());
            let (word, reason) = match outcome {
                Ok(Ok(_)) => ("Compiled".to_owned(), String::new()),
                Ok(Err(report)) => refusal(report),
                Err(_) => (PANIC.to_owned(), name.to_string()),
            };
            if !reason.is_empty() {
                println!("{word}\t{reason}\t{}", item.as_deref().unwrap_or_default());
            }
            *tally.entry((if item.is_some() { "options" } else { "files" }, word)).or_default() +=
                1;
        }
    }
    tally.iter().for_each(|((noun, word), count)| println!("{word}: {count} {noun}"));
    Ok(tally.keys().all(|(_, word)| word != PANIC))
}

/// The items of its options that are not the defaults.
fn other_items(source: &Source, library: &Library) -> Vec<String> {
    let description = Description::expand(source, library, &Variant::default());
    let options = description.iter().flat_map(Description::options);
    let items = options.flat_map(|option| {
        let settings = option.items.iter().map(|item| format!("{}/{}", option.name, item.name));
        settings.filter(|setting| *setting != option.setting())
    });
    items.collect()
}
