//! The commands, one in each file.

mod atlas;
mod awale;
mod bench;
mod check;
mod compile;
mod evaluate;
mod export;
mod firmware;
mod flash;
mod games;
mod generate;
mod ggp;
mod grammar;
mod kilothon;
mod learn;
mod matches;
mod pack;
mod perft;
mod puzzles;
mod reconstruct;
mod related;
mod saves;
mod serve;
mod sim;
mod solve;
mod tables;
mod web;

/// Declares each command once: its help, its name and its module, which has `Args` and `run`.
macro_rules! commands {
    ($($(#[$help:meta])+ $name:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($(#[$help])+ $name($module::Args),)*
        }

        impl Command {
            pub fn run(self) -> anyhow::Result<()> {
                match self {
                    $(Self::$name(args) => $module::run(&args),)*
                }
            }
        }
    };
}

impl Default for Command {
    fn default() -> Self {
        Self::Sim(sim::Args::from_environment())
    }
}

commands! {
    /// Play on the simulated handheld; this is the default
    Sim => sim,
    /// Build the web site, and serve it on this computer (in a checkout)
    Web => web,
    /// List the bundled games
    Games => games,
    /// Compile a game, and say what it needs of the handheld
    Check => check,
    /// Count the ways in which a game can begin
    Perft => perft,
    /// Time random playouts
    Bench => bench,
    /// Build the firmware and the bundled games into one UF2 (in a checkout)
    Firmware => firmware,
    /// Put games in a UF2 that replaces those on the handheld
    Pack => pack,
    /// Write a UF2 to a handheld that is in its bootloader
    Flash => flash,
    /// List the saved games of a handheld or of the simulator, and write them as records
    Saves => saves,
    /// Write a game's image, for firmware of your own
    Compile => compile,
    /// Write a Simplified Boardgame as a GDL rule sheet
    Export => export,
    /// Play one agent against another, with the seats swapped
    Match => matches,
    /// Play many games against a stand-in for Ludii's UCT, under the Kilothon's rules
    Kilothon => kilothon,
    /// Train the portfolio, or rebuild its tables from the results
    Tables => tables,
    /// Learn a game's weights and patterns by self-play
    Learn => learn,
    /// Solve a small game, or build the endgame database of a sowing game
    Solve => solve,
    /// Find positions in which just one move wins, for the handheld to set as puzzles
    Puzzles => puzzles,
    /// Train the players of a survey of Awale programs, and compare them
    Awale => awale,
    /// Play a rule set at several strengths, and name its flaws
    Evaluate => evaluate,
    /// Find the games nearest to one, or the family tree of several
    Related => related,
    /// Map where and when games, a family or a rule are attested
    Atlas => atlas,
    /// Complete a description that has holes, from the rules of known games
    Reconstruct => reconstruct,
    /// Breed new games from known ones, or mend the flaws of one
    Generate => generate,
    /// Print the language that descriptions may use, or explain one word of it
    Grammar => grammar,
    /// Let another program play, through JSON lines on standard input and output
    Serve => serve,
    /// Play GDL games in matches of General Game Playing
    Ggp => ggp,
}
