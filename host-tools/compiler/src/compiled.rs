//! A compiled game, and the stages that make it.

use pocketlud_engine::Game;
use pocketlud_engine::format::Section;
use pocketlud_ir::{Image, Limit, Planes, assemble, finish};
use pocketlud_language::{Call, Description, Error, ErrorKind, Report, Result, Source, Span, Term};

use crate::equipment::Equipment;
use crate::ludemes::{Lowered, Style, grammar, lower_whole, name_of, vocabulary};
use crate::measure::{self, Measurements};
use crate::{Settings, concepts, rule_sheet};

/// How many times the least memory an engine gets on the host, where there is plenty.
const HOST_ROOM: usize = 16;

/// A game's image, with what the compiler learnt on the way.
pub struct Compiled {
    description: Description,
    tree: Term,
    equipment: Equipment,
    warnings: Vec<Report>,
    costliest_ply: u64,
    compact: bool,
    parts: Image,
    words: Vec<u32>,
    learnt: Vec<u8>,
}

impl Compiled {
    pub(crate) fn new(
        description: Description,
        optimise: bool,
    ) -> std::result::Result<Self, Report> {
        let built = grammar().bind(description.game(), "game").and_then(|tree| {
            let built = build(&tree, optimise)?;
            Ok((tree, built))
        });
        let (tree, built) = built.map_err(|error| description.report(error))?;
        Ok(Self::of(description, tree, built))
    }

    pub(crate) fn of_rule_sheet(
        source: &Source,
        settings: &Settings,
    ) -> std::result::Result<Self, Report> {
        let sheet = pocketlud_gdl::lower(source, settings.optimise)?;
        let setting = rule_sheet::setting(source, &sheet);
        let description = Description::of_setting(source, &setting, &settings.variant)?;
        let build = || {
            let tree = grammar().bind(description.game(), "game")?;
            let (game, concepts, labels) =
                (game_of(&tree)?, rule_sheet::concepts(&sheet), sheet.labels.clone());
            let mut built = assembled(in_setting(game, sheet, settings.optimise)?, game.span)?;
            built.image.header.concepts = concepts;
            built.image.set(Section::Labels, labels.into_bytes());
            Ok((tree, built))
        };
        let (tree, built) = build().map_err(|error| description.report(error))?;
        Ok(Self::of(description, tree, built))
    }

    fn of(description: Description, tree: Term, built: Built) -> Self {
        Self {
            warnings: (description.warnings().iter().cloned().chain(built.warnings))
                .map(|warning| description.report(warning))
                .collect(),
            equipment: built.equipment,
            costliest_ply: built.measurements.costliest_ply,
            compact: built.compact,
            words: built.image.to_words(),
            parts: built.image,
            learnt: Vec::new(),
            description,
            tree,
        }
    }

    /// The name that the description gives.
    pub fn name(&self) -> &str {
        self.tree.call().map_or("", name_of)
    }

    /// The bytes of the image, which start at a multiple of four.
    pub fn image(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The image, opened.
    pub fn game(&self) -> Game<'_> {
        let game = Game::open(self.image()).expect("the image was played when it was compiled");
        game.with_learnt(&self.learnt)
    }

    /// Sets what [`game`](Self::game) has learnt. That travels beside the image, not in it.
    pub fn set_learnt(&mut self, learnt: Vec<u8>) {
        self.learnt = learnt;
    }

    /// Memory for an engine on the host, with room far beyond what the playouts needed.
    pub fn engine_memory(&self) -> Vec<u32> {
        vec![0; HOST_ROOM * self.game().engine_words()]
    }

    /// The expanded description.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The rules, without their layout, their comments and their metadata.
    pub fn rules(&self) -> String {
        let of_sheet = self.equipment.vocabulary.as_ref().map(|it| it.rules.clone());
        of_sheet.unwrap_or_else(|| self.description.game().to_string())
    }

    /// The typed tree of ludemes.
    pub fn tree(&self) -> &Term {
        &self.tree
    }

    /// The board, pieces, hands and dice.
    pub fn equipment(&self) -> &Equipment {
        &self.equipment
    }

    /// What the author should know, although the game compiles.
    pub fn warnings(&self) -> &[Report] {
        &self.warnings
    }

    /// The most work that listing the moves and playing one took in the seeded playouts.
    pub fn costliest_ply(&self) -> u64 {
        self.costliest_ply
    }

    /// The code, for a person to read.
    pub fn listing(&self) -> String {
        self.parts.to_string()
    }

    /// The optimised IR, for a person to read. It is not kept, so the rules are lowered again.
    pub fn ir(&self) -> String {
        let style = Style { optimise: true, compact: self.compact };
        let source = self.description.source();
        let sheet = source.is_gdl().then(|| pocketlud_gdl::lower(source, true).ok()).flatten();
        let lowered = game_of(&self.tree).and_then(|game| match sheet {
            Some(sheet) => in_setting(game, sheet, true),
            None => optimised(game, style),
        });
        lowered.map(|lowered| lowered.program.to_string()).unwrap_or_default()
    }

    /// Fills [`Section::Scene`] or [`Section::HeuristicData`].
    ///
    /// # Panics
    ///
    /// If `section` is one that the engine reads.
    pub fn attach(&mut self, section: Section, bytes: Vec<u8>) {
        assert!(
            matches!(section, Section::Scene | Section::HeuristicData),
            "{section:?} is the compiler's"
        );
        self.parts.set(section, bytes);
        self.words = self.parts.to_words();
    }
}

struct Built {
    image: Image,
    equipment: Equipment,
    warnings: Vec<Error>,
    measurements: Measurements,
    compact: bool,
}

fn game_of(tree: &Term) -> Result<&Call> {
    tree.call().ok_or_else(|| Error::invalid(tree.span, "this is not a game"))
}

fn optimised(game: &Call, style: Style) -> Result<Lowered> {
    let mut lowered = lower_whole(game, vocabulary(), style)?;
    finish(&mut lowered.program, &lowered.equipment.dimensions(lowered.planes), style.optimise);
    Ok(lowered)
}

/// Builds the quickest image, or if that is too large, a compact one.
fn build(tree: &Term, optimise: bool) -> Result<Built> {
    let game = game_of(tree)?;
    build_in(game, Style { optimise, compact: false }).or_else(|error| match error.kind {
        ErrorKind::TooLarge => build_in(game, Style { optimise, compact: true }),
        _ => Err(error),
    })
}

fn build_in(game: &Call, style: Style) -> Result<Built> {
    let lowered = optimised(game, style)?;
    let concepts = concepts::of(game, &lowered.equipment, lowered.planes);
    let mut built = Built { compact: style.compact, ..assembled(lowered, game.span)? };
    built.image.header.concepts = concepts;
    Ok(built)
}

/// A rule sheet's program, with the equipment of its `setting`.
fn in_setting(setting: &Call, sheet: pocketlud_gdl::Lowered, optimise: bool) -> Result<Lowered> {
    let mut equipment =
        lower_whole(setting, vocabulary(), Style { optimise, compact: false })?.equipment;
    rule_sheet::furnish(&mut equipment, &sheet);
    let planes = Planes { secrets: sheet.is_simultaneous, ..Planes::default() };
    let pocketlud_gdl::Lowered { mut program, warnings, .. } = sheet;
    finish(&mut program, &equipment.dimensions(planes), optimise);
    Ok(Lowered { program, equipment, planes, warnings })
}

/// The image of a finished program, with the room that playouts show it to need.
fn assembled(
    Lowered { program, equipment, planes, warnings }: Lowered,
    span: Span,
) -> Result<Built> {
    let dimensions = equipment.dimensions(planes);
    let too_large =
        |limit: Limit| Error::too_large(span, format!("the game needs more than {limit}"));

    let trial = assemble(&program, &dimensions, measure::roomy(&equipment)).map_err(too_large)?;
    let measurements = measure::play(&trial, span)?;

    let capacities = measurements.capacities(&program, &equipment, planes);
    let mut image = assemble(&program, &dimensions, capacities).map_err(too_large)?;
    image.header.typical_plies = measurements.typical_plies();
    image.header.typical_moves = measurements.typical_moves();
    Ok(Built { image, equipment, warnings, measurements, compact: false })
}
